// Any game that the operator has added, played with no code of its own: the server's picture, a
// button for each legal move, and a text field.

import { html, type TemplateResult } from "lit-html";
import type { CustomMove, CustomState } from "../../gen/tidelog/v1/custom_pb";
import type { CustomGame } from "../../gen/tidelog/v1/game_service_pb";
import { play } from "../../table/moves";
import { counted, percent } from "../../words";
import type { Board, Kind, Table } from "../kind";
import { picture } from "./picture";
import "./style.css";

export function custom({ name, title, minSeats, maxSeats, botLevels }: CustomGame): Kind {
  return {
    title: title || name,
    blurb: `For ${minSeats < maxSeats ? `${minSeats} to ` : ""}${counted(maxSeats, "player")}`,
    icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
      <rect width="40" height="40" rx="10" fill="#5b4fe0" />
      <rect x="9" y="9" width="22" height="22" rx="5" fill="#fff" />
      <path d="M15 15h0M20 20h0M25 25h0" stroke="#5b4fe0" stroke-width="4" stroke-linecap="round" />
    </svg>`,
    rules: { case: "custom", value: { name } },
    seats: [minSeats, maxSeats],
    bots: botLevels,
    board,
    values: {
      words: (share) => `${percent(share)} to win`,
      caption: "Chance of winning",
      tick: percent,
    },
  };
}

function board(table: Table): Board {
  const { game, mySeat, myTurn, playing } = table;
  const { choices } = game.state.value as CustomState;
  // A game with too many moves to list offers none.
  const { moves = [], texts = [] } = choices.find(({ seat }) => seat === mySeat) ?? {};
  const scores = game.scores.map(({ total }) => total);
  return {
    prompt: !myTurn ? "" : moves.length ? "Choose a move, or type one." : "Type your move.",
    // A game with secrets keeps its scores until the end.
    scores: scores.some(Boolean) ? scores : [],
    main: picture(game),
    side: playing
      ? html`<section class="card moves">
          <div class="controls" role="group" aria-label="Legal moves" tabindex="-1">
            ${moves.map((move, index) => moveButton(table, move, texts[index]!))}
          </div>
          ${moveField(table)}
        </section>`
      : "",
  };
}

function moveButton(table: Table, value: CustomMove, text: string): TemplateResult {
  const choose = (click: Event) => {
    // The button is about to go, and the keyboard's place would go with it.
    (click.target as Element).parentElement!.focus({ preventScroll: true });
    return play(table, { kind: { case: "custom", value } });
  };
  return html`<button ?disabled=${!table.myTurn} @click=${choose}>${text}</button>`;
}

function moveField(table: Table): TemplateResult {
  const send = async (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as Element).querySelector("input")!;
    const { value } = field;
    const accepted = await play(table, { kind: { case: "text", value } });
    if (accepted && field.value === value) field.value = "";
  };
  return html`<form class="controls" @submit=${send}>
    <input
      aria-label="Type a move"
      placeholder="Type a move"
      required
      autocomplete="off"
      autocapitalize="off"
    />
    <button class="primary" ?disabled=${!table.myTurn}>Play</button>
  </form>`;
}
