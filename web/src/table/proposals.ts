// Draws, takebacks and pauses, which need everyone's consent, and the other ways out of a game.

import { html, type TemplateResult } from "lit-html";
import { GameKind, type Proposal, Proposal_Kind as Kind } from "tidelog";
import { action } from "../controls";
import { kindOf } from "../games/catalogue";
import type { Table } from "../games/kind";
import { seatName } from "../seats";
import { duration } from "../words";
import type { Offer } from "./banner";

const PAUSE_SECONDS = 300;

function wish({ kind, pause }: Proposal): string {
  if (kind === Kind.DRAW) return "a draw";
  if (kind === Kind.TAKEBACK) return "a takeback";
  if (kind === Kind.PAUSE) return `a pause of ${duration(pause!)}`;
  return kind === Kind.RESUME ? "to end the pause" : "to call the game off";
}

/** The open proposal, or the refusal of the last one, until the game goes on. */
export function proposalOffer({ match, game, steps, mySeat, playing }: Table): Offer | undefined {
  const { proposal } = game;
  if (!proposal) {
    const { kind, seat } = steps.at(-1)!.event;
    if (kind.case !== "answered" || kind.value.accepted) return;
    return { words: `${seat === mySeat ? "You" : seatName(game, seat!)} declined.`, buttons: "" };
  }
  const proposer = proposal.agreed[0]!;
  const who = proposer === mySeat ? "You propose" : `${seatName(game, proposer)} proposes`;
  const words = `${who} ${wish(proposal)}.`;
  if (!playing || proposal.agreed.includes(mySeat)) {
    return { words: `${words} Waiting for an answer.`, buttons: "" };
  }
  const buttons = [
    action("Accept", () => match.answer(true), "primary"),
    action("Decline", () => match.answer(false)),
  ];
  return { words, buttons, news: words };
}

/** Only those that this game can have. The server says why, if one is not possible just now. */
export function proposalButtons({ match, game, mySeat, playing }: Table): TemplateResult | "" {
  if (!playing) return "";
  const { kind, settings, state, tournamentId, pausedUntil, proposal } = game;
  const isTimed = settings!.clock || (state.case === "custom" && state.value.phaseDeadline);
  const mayTakeBack = kind !== GameKind.BATTLESHIP && !settings!.rated && !tournamentId;
  const pause = () => match.propose("pause", { seconds: PAUSE_SECONDS });
  const buttons = [
    !kindOf(game).isCooperative && action("Offer a draw", () => match.propose("draw")),
    mayTakeBack && action("Take back", () => match.propose("takeback")),
    isTimed && !tournamentId && !pausedUntil && action("Pause", pause),
    pausedUntil && action("End the pause", () => match.propose("resume")),
    !tournamentId && action("Call off", () => match.propose("abort")),
  ];
  const resign = async () => confirm("Give up this game?") && match.resign({ seat: mySeat });
  return html`<div class="controls wraps ways-out">
    ${proposal ? "" : buttons.filter(Boolean)} ${action("Resign", resign)}
  </div>`;
}
