// The review's card: each seat's accuracy, the chart, and the moves that cost most.

import { html, type TemplateResult } from "lit-html";
import { badge, seatName } from "../seats";
import type { Replay } from "../table/replay";
import { SIGNED } from "../words";
import { chart, inlineMark } from "./chart";
import { fault, isGood, isUncertain, type Judged, type Review } from "./review";
import "./style.css";

const COSTLIEST = 4;
const FAULTS = { inaccuracies: "inaccuracy", mistakes: "mistake", blunders: "blunder" } as const;

export function report(review: Review, replay: Replay): TemplateResult | "" {
  if (!review.moves.size) return "";
  return html`<section class="card review" aria-label="Review">
    ${review.summaries.length ? accuracies(review) : html`<h3>The review so far</h3>`}
    ${chart(review, replay)} ${review.state === "done" ? costliest(review, replay) : ""}
  </section>`;
}

function accuracies({ game, summaries, moves }: Review): TemplateResult {
  const uncertain = [...moves.values()].filter(isUncertain).length;
  const hasLuck = summaries.some(({ luck }) => luck !== undefined);
  const faults = Object.entries(FAULTS) as [keyof typeof FAULTS, string][];
  return html`<table>
      <tr>
        <th>Review</th>
        <th class="wide">Accuracy</th>
        ${faults.map(([name, one]) => html`<th title=${name} aria-label=${name}>${inlineMark(one)}</th>`)}
        ${hasLuck ? html`<th class="luck" title="Hits scored, less hits expected">Luck</th>` : ""}
      </tr>
      ${summaries.map(
        (summary, seat) =>
          html`<tr>
            <th scope="row">${badge(game, seat)} <bdi>${seatName(game, seat)}</bdi></th>
            <td><b>${summary.judgedMoves ? `${Math.round(summary.accuracy)}%` : "–"}</b></td>
            ${faults.map(([name]) => html`<td>${summary[name]}</td>`)}
            ${hasLuck ? html`<td>${SIGNED.format(summary.luck ?? 0)}</td>` : ""}
          </tr>`,
      )}
    </table>
    <ul class="legend">
      ${faults.map(([, one]) => html`<li>${inlineMark(one)} <span class="fault">${one}</span></li>`)}
      ${uncertain ? html`<li>${inlineMark("uncertain")} ${uncertain} uncertain, and not counted</li>` : ""}
    </ul>`;
}

function costliest({ game, moves, faults }: Review, replay: Replay): TemplateResult {
  const worst = faults.slice(0, COSTLIEST);
  if ([...moves.values()].every(isGood)) return html`<p>Every move was good.</p>`;
  if (!worst.length) return html`<p>No mistake was found, but some moves could not be judged.</p>`;
  const row = (judged: Judged) =>
    html`<button
      aria-current=${judged.sequence === replay.sequence}
      title="${seatName(game, judged.seat)}: ${fault(judged)}"
      @click=${() => replay.showEvent(judged.sequence)}
    >
      ${badge(game, judged.seat)} <span>${judged.played!.text}</span> ${inlineMark(fault(judged))}
      <small>Better: ${judged.best!.text}</small>
    </button>`;
  return html`<div class="costliest" role="group" aria-label="Costliest moves">
    <small>The moves that cost most</small> ${worst.map(row)}
  </div>`;
}
