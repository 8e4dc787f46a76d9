// The two lines above the board: how the game stands, and what to do now.

import { html, type TemplateResult } from "lit-html";
import type { Table } from "../games/kind";
import { type Game, Game_Status } from "../gen/tidelog/v1/game_pb";
import { mySeat } from "../seats";
import { standing, verdict } from "../words";
import { nextGameButtons } from "./next-game";
import { mayJoin } from "./waiting";

/** It tells of the `latest` position, wherever a replay stands. */
export function banner(latest: Game, table: Table, prompt = ""): TemplateResult {
  const won = latest.outcome?.winners.includes(mySeat(latest));
  const mood = latest.outcome ? `over ${won ? "won" : ""}` : table.myTurn ? "due" : "";
  return html`<section class="card banner ${mood}">
    <div aria-live="polite">
      <h2 id="status">${table.pending ? "Sending your move…" : standing(latest)}</h2>
      <p id="prompt">${advice(latest, table) ?? prompt}</p>
    </div>
    ${latest.outcome ? html`<div class="controls">${nextGameButtons(latest)}</div>` : ""}
  </section>`;
}

function advice(latest: Game, table: Table): string | undefined {
  if (latest.outcome) {
    const sentence = verdict(latest, latest.outcome);
    return sentence === `${standing(latest)}.` ? "" : sentence;
  }
  if (table.mySeat < 0) {
    return mayJoin(latest) ? "There is a seat for you." : "All seats are taken. You are watching.";
  }
  if (latest.status === Game_Status.WAITING) return "The game starts when every seat is taken.";
  if (!table.playing) return "You are out of this game, and watching the rest.";
}
