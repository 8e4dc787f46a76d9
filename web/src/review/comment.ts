// The line under the replay's slider: the verdict on the move shown, and the way to the next.

import { html, type TemplateResult } from "lit-html";
import { kindOf } from "../games/catalogue";
import type { RatedMove } from "tidelog";
import { copyButton } from "../controls";
import type { Replay } from "../table/replay";
import { inlineMark } from "./chart";
import { fault, isGood, type Review } from "./review";

export function comment(review: Review, replay: Replay): TemplateResult {
  const { state, game } = review;
  const bad = [...review.moves.values()].filter(fault);
  const next = bad.find(({ sequence }) => sequence > replay.sequence) ?? bad[0];
  const showWorst = async () => {
    const from = replay.sequence;
    if (state !== "done") await review.start();
    // Whoever has stepped elsewhere meanwhile stays there.
    if (review.state !== "done" || replay.sequence !== from) return;
    if (review.worst) replay.showEvent(review.worst.sequence);
  };
  const isIdle = state === "thinking" || (state === "done" && !review.worst);
  const worst = game.mySeats.length ? "My worst move" : "The worst move";
  const label = { unasked: "Review the game", thinking: "Reviewing…", broken: "Try again" };
  const showNext = () => next && replay.showEvent(next.sequence);
  const nextButton = html`<button class="repeats" aria-disabled=${!next} @click=${showNext}>
    Next mistake
  </button>`;
  // One button for all states, so that the keyboard keeps its place.
  return html`<div class="comment">
    <output>${words(review, replay.sequence)}</output>
    <div class="controls">
      <button aria-disabled=${isIdle} @click=${() => isIdle || showWorst()}>
        ${state === "done" ? worst : label[state]}
      </button>
      ${state === "unasked" ? "" : nextButton} ${copyButton("Link", replay.link)}
    </div>
  </div>`;
}

function words(review: Review, sequence: number): TemplateResult | string {
  const { game, state, moves, worst } = review;
  if (state === "broken") return "The review broke off before its end.";
  const judged = moves.get(sequence);
  if (!judged) {
    if (state === "unasked") return "See the worst move, and what would have been better.";
    if (state === "thinking") return "Judging each move by what its player knew then…";
    if (!moves.size) return "This game has no moves to judge.";
    const praise = game.mySeats.length ? "No mistake of yours was found." : "No mistake was found.";
    return `${worst ? "" : praise} Step to a move to see its verdict.`;
  }
  const told = ({ text, value }: RatedMove) =>
    html`<bdi>${text}</bdi> (${kindOf(game).values.words(value)})`;
  if (isGood(judged)) return html`<b>Good move:</b> ${told(judged.played!)}.`;
  if (!fault(judged)) {
    return html`${inlineMark("uncertain")} <b>Uncertain:</b> the search was too short to judge
      <bdi>${judged.played!.text}</bdi>.`;
  }
  return html`${inlineMark(fault(judged))}
    <b class="fault">${fault(judged)}:</b> ${told(judged.played!)}.
    <b class="better">Better:</b> ${told(judged.best!)}.`;
}
