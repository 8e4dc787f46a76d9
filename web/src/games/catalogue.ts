// The kinds of game on offer.

import { create } from "@bufbuild/protobuf";
import { BattleshipRules_Variant as Variant } from "../gen/tidelog/v1/battleship_pb";
import type { Game } from "../gen/tidelog/v1/game_pb";
import { CustomGameSchema } from "../gen/tidelog/v1/game_service_pb";
import { games } from "../server/client";
import { battleship, salvo } from "./battleship";
import { blueLagoon } from "./blue-lagoon";
import { custom } from "./custom";
import type { Kind } from "./kind";

export const KINDS: Kind[] = [battleship, salvo, blueLagoon];

export async function addCustomGames(): Promise<void> {
  KINDS.push(...(await games.listCustomGames({})).games.map(custom));
}

export function kindOf({ settings }: Pick<Game, "settings">): Kind {
  const { case: kind, value } = settings!.rules;
  if (kind === "battleship") return value.variant === Variant.SALVO ? salvo : battleship;
  if (kind === "blueLagoon") return blueLagoon;
  const name = value?.name;
  const offered = KINDS.find(({ rules }) => rules?.case === "custom" && rules.value.name === name);
  // A game can be played to its end after the operator has stopped offering it.
  return offered ?? custom(create(CustomGameSchema, { name }));
}
