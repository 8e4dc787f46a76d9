// The kinds of game on offer.

import { BattleshipRules_Variant as Variant, type Settings } from "tidelog";
import { client } from "../client";
import { battleship, salvo } from "./battleship";
import { blueLagoon } from "./blue-lagoon";
import { custom } from "./custom";
import type { Kind } from "./kind";

export const KINDS: Kind[] = [battleship, salvo, blueLagoon];

export async function addCustomGames(): Promise<void> {
  KINDS.push(...(await client.games.listCustomGames()).games.map(custom));
}

export function kindOf({ settings }: { settings?: Settings }): Kind {
  const { case: kind, value } = settings!.rules;
  if (kind === "battleship") return value.variant === Variant.SALVO ? salvo : battleship;
  if (kind === "blueLagoon") return blueLagoon;
  const name = value!.name;
  // A game can be played to its end after the operator has stopped offering it.
  return KINDS.find((kind) => kind.name === name) ?? custom({ name });
}
