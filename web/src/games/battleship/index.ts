// Battleship and Salvo. Whether a ship fits or a shot is allowed is for the server to say.

import { html } from "lit-html";
import { BattleshipRules_Variant as Variant } from "../../gen/tidelog/v1/battleship_pb";
import { BattleshipState_Phase as Phase } from "../../gen/tidelog/v1/battleship_pb";
import { BotLevel } from "../../gen/tidelog/v1/game_pb";
import { percent } from "../../words";
import type { Board, Kind, Table } from "../kind";
import { firing } from "./firing";
import { help, legend } from "./help";
import { placing } from "./placing";
import { seaOf } from "./sea";
import { waters } from "./waters";
import "./style.css";

export const battleship: Kind = {
  title: "Battleship",
  blurb: "Find and sink the hidden fleet",
  icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#1d6fa5" />
    <path d="M6 22h28l-5 8H10zM13 15h12v5H13zM17 9h3v6h-3z" fill="#fff" />
  </svg>`,
  rules: { case: "battleship", value: {} },
  seats: [2, 2],
  bots: [BotLevel.RANDOM, BotLevel.CASUAL, BotLevel.STRONG, BotLevel.EXPERT],
  board,
  help,
  values: {
    words: (chance) => `${percent(chance)} to hit`,
    caption: "Hits that the shots deserved, added up",
    addsUp: true,
    onBoard: true,
  },
};

export const salvo: Kind = {
  ...battleship,
  title: "Salvo",
  blurb: "Battleship, with a shot for each ship",
  icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#c2410c" />
    <circle cx="20" cy="20" r="9" fill="none" stroke="#fff" stroke-width="2.5" />
    <path d="M20 6v9m0 10v9M6 20h9m10 0h9" stroke="#fff" stroke-width="2.5" />
  </svg>`,
  rules: { case: "battleship", value: { variant: Variant.SALVO } },
  // The server rates whole salvos, so a cell has no odds of its own.
  values: {
    ...battleship.values,
    words: (hits) => `${hits.toFixed(1)} hits expected`,
    onBoard: false,
  },
};

function board(table: Table): Board {
  const sea = seaOf(table);
  const scores = sea.game.scores.map(({ total }) => total);
  if (sea.mySeat < 0) {
    const main = html`<div class="both">${waters(sea, 0)} ${waters(sea, 1)}</div>
      ${legend(sea)}`;
    return { prompt: "", scores, main };
  }
  const isPlacing = sea.state.phase === Phase.PLACEMENT && sea.playing;
  return { scores, ...(isPlacing ? placing(sea) : firing(sea)) };
}
