// The line under the replay's slider: the verdict on the move shown, and the way to the next.

import { html, type TemplateResult } from "lit-html";
import { kindOf } from "../games/catalogue";
import type { RatedMove } from "../gen/tidelog/v1/review_pb";
import type { Replay } from "../table/replay";
import { inlineMark } from "./chart";
import { fault, isGood, type Review } from "./review";

export function comment(review: Review, replay: Replay): TemplateResult {
  const isUnasked = review.state === "unasked";
  const bad = [...review.moves.values()].filter(fault);
  const next = bad.find(({ sequence }) => sequence > replay.sequence) ?? bad[0];
  // One button for both, so that the keyboard keeps its place.
  const act = () => (isUnasked ? review.start() : next && replay.goToEvent(next.sequence));
  return html`<div class="comment">
    <output>${words(review, replay.sequence)}</output>
    <div class="controls">
      <button class="repeats" aria-disabled=${!isUnasked && !next} @click=${act}>
        ${isUnasked ? "Review the game" : "Next mistake"}
      </button>
      ${replay.link()}
    </div>
  </div>`;
}

function words({ game, state, moves }: Review, sequence: number): TemplateResult | string {
  const judged = moves.get(sequence);
  if (!judged) {
    if (state === "unasked") return "See which moves were good, and what would have been better.";
    if (state === "thinking") return "Judging each move by what its player knew then…";
    return moves.size ? "Step to a move to see its verdict." : "This game has no moves to judge.";
  }
  const told = ({ text, value }: RatedMove) =>
    html`<bdi>${text}</bdi> (${kindOf(game).values.words(value)})`;
  if (isGood(judged)) return html`<b>Good move:</b> ${told(judged.played!)}.`;
  if (!fault(judged)) return html`<b>Not judged:</b> <bdi>${judged.played!.text}</bdi>.`;
  return html`${inlineMark(fault(judged))}
    <b class="fault">${fault(judged)}:</b> ${told(judged.played!)}.
    <b class="better">Better:</b> ${told(judged.best!)}.`;
}
