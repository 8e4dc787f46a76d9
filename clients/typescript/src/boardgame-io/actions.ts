// Between tidelog's names and moves, boardgame.io's, and the text that a person types.

import type { Action, BoardgameMove } from "./types.js";

const KINDS = [
  { key: "move", type: "MAKE_MOVE", prefix: "" },
  { key: "event", type: "GAME_EVENT", prefix: "events." },
  { key: "plugin", type: "PLUGIN", prefix: "plugins." },
] as const;

export const tidelogName = (name = "default"): string =>
  name.toLowerCase().replace(/[^a-z0-9]+/g, "-");

const asList = (args: unknown): unknown[] =>
  Array.isArray(args) ? args : args === undefined ? [] : [args];

/** `undefined` for whatever else a client may send. */
export function toAction(move: unknown, playerID: string): Action | undefined {
  const { args = [], ...named } = Object(move) as Record<string, unknown>;
  const kind = KINDS.find(({ key }) => typeof named[key] === "string");
  if (!kind || Object.keys(named).length > 1 || !Array.isArray(args)) return undefined;
  return { type: kind.type, payload: { type: named[kind.key] as string, args, playerID } };
}

/** Takes an action, or an item of `ai.enumerate`. */
export function toMove(given: object): BoardgameMove {
  if (!("payload" in given))
    return { ...given, args: asList((given as BoardgameMove).args) } as never;
  const { type, payload } = given as Action;
  const key = KINDS.find((kind) => kind.type === type)?.key ?? type;
  return { [key]: payload.type, args: asList(payload.args) } as never;
}

/** As in `place(3, "red")` or `events.endTurn()`. Without arguments, only the name. */
export function describe({ type, payload }: Action): string {
  const name = `${KINDS.find((kind) => kind.type === type)?.prefix}${payload.type}`;
  if (!Array.isArray(payload.args)) return name;
  return `${name}(${payload.args.map((it) => JSON.stringify(it)).join(", ")})`;
}

export function parse(text: string): BoardgameMove {
  try {
    if (/^\s*\{/.test(text)) return toMove(JSON.parse(text) as object);
    const [, key = "move", name, args = ""] = /^(?:(event|plugin)s\.)?([^(]+)(?:\((.*)\))?$/s.exec(
      text.trim(),
    )!;
    return { [key]: name!.trim(), args: JSON.parse(`[${args}]`) as unknown[] } as never;
  } catch {
    throw new Refusal('write a move as place(3, "red"), and an event as events.endTurn()');
  }
}
