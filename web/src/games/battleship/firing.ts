// The battle. A click fires at once, except in Salvo, where the targets are gathered first.

import { html } from "lit-html";
import { BattleshipRules_Variant as Variant } from "tidelog";
import { redraw } from "../../screen";
import { play } from "../../table/moves";
import { counted } from "../../words";
import { among, type Cell, same } from "../cells";
import type { Board } from "../kind";
import { legend } from "./help";
import type { Sea } from "./sea";
import { waters } from "./waters";

/** The targets chosen, and in which turn. A later one starts with none. */
let aim = { targets: [] as Cell[], turn: "" };

export function firing(sea: Sea): Omit<Board, "scores"> {
  const { shots, shotsPerTurn: due, afloat } = sea.state.sides[sea.mySeat]!;
  const isSalvo = sea.rules.variant === Variant.SALVO;
  const turn = `${sea.mySeat} ${shots.length}`;
  const targets = sea.playing && aim.turn === turn ? aim.targets : [];

  const choose = (targets: Cell[]) => (aim = { targets, turn });
  const fire = () => {
    const action = { case: "fire", value: { targets: aim.targets } } as const;
    return play(sea, { kind: { case: "battleship", value: { action } } });
  };
  const shoot = (cell: Cell) => {
    choose([cell]);
    return fire();
  };
  const toggle = (cell: Cell) => {
    if (among(targets, cell)) choose(targets.filter((target) => !same(target, cell)));
    else if (targets.length < due) choose([...targets, cell]);
    redraw();
  };

  const controls = html`<div class="controls">
    <h3>${targets.length} of ${counted(due, "target")} chosen</h3>
    <button class="primary" ?disabled=${!sea.myTurn || targets.length < due} @click=${fire}>
      Fire
    </button>
  </div>`;
  const theirs = waters(sea, 1 - sea.mySeat, {
    controls: isSalvo && sea.playing ? controls : undefined,
    aimed: isSalvo || sea.pending ? targets : [],
    onClick: !sea.myTurn ? undefined : isSalvo ? toggle : shoot,
  });
  const ration = `You have ${counted(afloat.length, "ship")} afloat, so ${counted(due, "shot")} a turn.`;
  return {
    prompt: isSalvo
      ? `${ration} ${!sea.myTurn ? "" : targets.length < due ? "Choose targets." : "Press Fire."}`
      : sea.myTurn
        ? "Choose a cell to fire at."
        : "Their shot will show on your fleet.",
    main: theirs,
    side: html`${waters(sea, sea.mySeat)} ${legend(sea)}`,
  };
}
