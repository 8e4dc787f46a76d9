// A custom game's picture, a button for each move that the picture lacks, and a field to type one in.

import { html, type TemplateResult } from "lit-html";
import type { CustomState } from "tidelog";
import { action } from "../../controls";
import { play, playText } from "../../table/moves";
import type { Board, Table } from "../kind";
import { movesOnPicture, picture } from "./picture";

/** A game may list thousands. The others can be typed. */
const MOST_BUTTONS = 200;

export function board(table: Table): Board {
  const { match, game, mySeat, myTurn, playing } = table;
  const { choices, canUndo } = game.state.value as CustomState;
  // A game with too many moves to list offers none.
  const texts = choices.find(({ seat }) => seat === mySeat)?.texts ?? [];
  const pictured = movesOnPicture(game);
  const others = pictured ? [...texts.keys()].filter((at) => !pictured.includes(texts[at]!)) : [];
  const isTyped = myTurn && pictured?.length === 0 && !texts.length;
  const scores = game.scores.map(({ total }) => total);

  const button = (at: number) => {
    const choose = (click: Event) => {
      // The button is about to go, and the keyboard's place would go with it.
      (click.target as Element).parentElement!.focus({ preventScroll: true });
      return play(table, game.moves[at]!);
    };
    return html`<button ?disabled=${!myTurn} @click=${choose}>${texts[at]}</button>`;
  };
  const moves = html`<div
      class="moves controls wraps"
      role="group"
      aria-label="Moves"
      tabindex="-1"
    >
      ${others.slice(0, MOST_BUTTONS).map(button)}
      ${canUndo ? action("Undo", () => match.undo({ seat: mySeat }), "repeats") : ""}
    </div>
    ${moveField(table, isTyped || others.length > MOST_BUTTONS)}`;

  const how = isTyped
    ? "Type your move."
    : pictured?.length === 0
      ? "Choose a move below the picture."
      : "Choose your move on the picture.";
  return {
    prompt: !myTurn ? "" : game.myTurn ? how : `Nobody waits for you. ${how}`,
    // A game with secrets keeps its scores until the end.
    scores: scores.some(Boolean) ? scores : [],
    main: html`${picture(table)} ${playing ? moves : ""}`,
  };
}

let hasNeededField = false;

/** It is folded away until it is the only way to make some move. */
function moveField(table: Table, isNeeded: boolean): TemplateResult {
  hasNeededField ||= isNeeded;
  const send = async (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as Element).querySelector("input")!;
    const { value } = field;
    if ((await playText(table, value)) && field.value === value) field.value = "";
  };
  return html`<details class="typing" ?open=${hasNeededField}>
    <summary>Type a move</summary>
    <form class="controls" @submit=${send}>
      <input aria-label="Your move" required autocomplete="off" autocapitalize="off" />
      <button class="primary" ?disabled=${!table.myTurn}>Play</button>
    </form>
  </details>`;
}
