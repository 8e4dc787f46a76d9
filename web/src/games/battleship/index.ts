// Battleship and Salvo. Whether a ship fits or a shot is allowed is for the server to say.

import { html } from "lit-html";
import {
  type BattleshipRules,
  BattleshipRules_Naming as Naming,
  BattleshipState_Phase as Phase,
  type Settings,
} from "tidelog";
import { percent } from "../../words";
import type { Board, Kind, Table } from "../kind";
import { firing } from "./firing";
import { help, legend } from "./help";
import { forgetDraft, placing } from "./placing";
import { seaOf } from "./sea";
import { waters } from "./waters";
import "./style.css";

export const battleship: Kind = {
  name: "battleship",
  title: "Battleship",
  blurb: "Find and sink the hidden fleet.",
  icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#1d6fa5" />
    <path d="M6 22h28l-5 8H10zM13 15h12v5H13zM17 9h3v6h-3z" fill="#fff" />
  </svg>`,
  seats: [2, 2],
  bots: ["casual", "strong", "expert", "random"],
  options: {},
  facts,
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
  name: "salvo",
  title: "Salvo",
  blurb: "Battleship, with a shot for each of your ships.",
  icon: html`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#c2410c" />
    <circle cx="20" cy="20" r="9" fill="none" stroke="#fff" stroke-width="2.5" />
    <path d="M20 6v9m0 10v9M6 20h9m10 0h9" stroke="#fff" stroke-width="2.5" />
  </svg>`,
  // The server rates whole salvos, so a cell has no odds of its own.
  values: {
    ...battleship.values,
    words: (hits) => `${hits.toFixed(1)} hits expected`,
    onBoard: false,
  },
};

function facts(settings: Settings): string[] {
  const { boardSize, fleet, naming } = settings.rules.value as BattleshipRules;
  return [
    `${boardSize} by ${boardSize} cells`,
    `Ships of ${fleet.map(({ length }) => length).join(", ")}`,
    `A ship is named when it ${naming === Naming.ON_HIT ? "is hit" : "sinks"}`,
  ];
}

function board(table: Table): Board {
  const sea = seaOf(table);
  const scores = sea.game.scores.map(({ total }) => total);
  const isPlacing = sea.state.phase === Phase.PLACEMENT && sea.playing;
  if (sea.game.over || sea.state.sides[sea.mySeat]?.fleet) forgetDraft(sea);
  const shooter = sea.steps.at(-1)!.event.seat;
  // A phone has room for one grid, which must be the one that the reviewed shot fell on.
  if (sea.isReviewed && shooter !== undefined && sea.state.phase === Phase.BATTLE) {
    const side = html`${waters(sea, shooter)} ${legend(sea)}`;
    return { prompt: "", scores, main: waters(sea, 1 - shooter), side };
  }
  if (sea.mySeat < 0) {
    const main = html`<div class="both">${waters(sea, 0)} ${waters(sea, 1)}</div>
      ${legend(sea)}`;
    return { prompt: "", scores, main };
  }
  return { scores, ...(isPlacing ? placing(sea) : firing(sea)) };
}
