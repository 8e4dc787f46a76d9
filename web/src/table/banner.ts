// The lines above the board: how the game stands, and what to do now.

import { html, type TemplateResult } from "lit-html";
import { Game_Status, type Position } from "tidelog";
import type { Table } from "../games/kind";
import { seatName } from "../seats";
import { standing, verdict } from "../standing";
import { date } from "../words";
import { clock } from "./clocks";
import type { Step } from "./log";
import { isCrowd } from "./seat-cards";
import { isSearch, mayJoin, needsCode } from "./waiting";

/** Something that the players are asked, such as a draw or a rematch, with the answers to it. */
export interface Offer {
  words?: string;
  buttons: unknown;
  /** For the tab's title, if it waits for this player. */
  news?: string;
}

/** It tells of the `latest` position, wherever a replay stands. */
export function banner(latest: Position, table: Table, prompt = "", offer?: Offer): TemplateResult {
  const { outcome, seat = -1, myTurn } = latest;
  const won = outcome?.winners.includes(seat) ? "won" : "";
  const mood = outcome ? `over ${won}` : myTurn && !table.pending ? "due" : "";
  return html`<section class="card banner ${mood}">
    <div>
      <div class="controls">
        <h2 id="status" aria-live="polite">
          ${table.pending ? "Sending your move…" : standing(latest)}
        </h2>
        ${phase(latest, table)}
      </div>
      <p id="prompt" aria-live="polite">${advice(latest, table) ?? prompt}</p>
    </div>
    <div class="offer controls wraps">
      <b id="offer" role="status">${offer?.words}</b> ${offer?.buttons}
    </div>
  </section>`;
}

/** With its timer. A phase that has none shows the viewer's clock, if their seat is out of sight. */
function phase(latest: Position, { match, mySeat, playing }: Table): TemplateResult | "" {
  if (latest.over || latest.state.case !== "custom") return "";
  const showsClock = playing && isCrowd(latest);
  const left = () => match.phaseTimeLeft() ?? (showsClock ? match.timeLeft(mySeat) : undefined);
  return html`<p id="phase"><span>${latest.state.value.phase}</span> ${clock(left)}</p>`;
}

function advice(latest: Position, { steps, mySeat, playing }: Table): string | undefined {
  if (latest.outcome) return `${whoLeft(steps)} ${verdict(latest, latest.outcome)}`.trim();
  if (latest.status === Game_Status.WAITING) {
    if (mySeat >= 0 && isSearch(latest)) {
      return "Looking for others who want the same game. Keep this page open.";
    }
    if (mySeat < 0 && mayJoin(latest)) {
      return needsCode(latest) && !location.hash
        ? "You are watching. To take a seat, enter the game’s code."
        : "There is a seat for you.";
    }
    return "The game starts when every seat is taken.";
  }
  if (mySeat < 0) return "You are watching.";
  if (!playing) return "You are out of this game, and watching the rest.";
  if (latest.pausedUntil) return `The clocks are paused until ${date(latest.pausedUntil)}.`;
}

/** Who called the game off before its start. Their seat is empty since, and has no name. */
function whoLeft(steps: Step[]): string {
  const [before, left] = steps.slice(-3, -1);
  const seat = left?.event.kind.case === "left" ? left.event.seat : undefined;
  return seat === undefined ? "" : `${seatName(before!.game, seat)} left before the start.`;
}
