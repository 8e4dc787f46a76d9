// A boardgame.io game as a tidelog script.

import type { Game as Rules, Random, Say } from "../../rules.js";
import { describe, parse, tidelogName, toAction, toMove } from "../actions.js";
import { pack, unpack } from "../key-order.js";
import type { Action, BoardgameMove, BoardgameView, Game, LogEntry, Position } from "../types.js";
import { Referee, seatsOf } from "./referee.js";
import { readResult, type Result } from "./result.js";

export interface BoardgameOptions<G = unknown> {
  /** Default: the game's name, in small letters and with "-" for what a name cannot hold. */
  name?: string;
  /** The fewest and the most. Default: `minPlayers` and `maxPlayers`, or with neither, two. */
  seats?: [number, number];
  /** For a game that is created with no options. */
  setupData?: unknown;
  /** Reads a `ctx.gameover` of the game's own form. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as boardgame.io types it
  result?: (gameover: any, G: G) => Result;
  /** A list of `ai.enumerate` up to this long has its invalid moves taken out. Default: 100. */
  tryMoves?: number;
}

export interface BoardgameState<G = unknown> extends BoardgameView<G> {
  /** Set in a bot's search: before its first move, and after it. */
  search?: "root" | "playout";
}

const MOST_SEATS = 16;
const MOVE_FORM = 'a move is { "move": name, "args": [] } or { "event": name, "args": [] }';

/** A playout's state never passes through the server, so its keys are in order as they are. */
const read = (state: BoardgameState): Position =>
  state.search === "playout" ? state : unpack(state);

/** The result is a script's default export. Spread it to add parts, such as `svg`. */
export function fromBoardgameIO<G>(
  game: Game<G>,
  options: BoardgameOptions<G> = {},
): Rules<BoardgameState<G>, BoardgameMove, BoardgameView<G>> {
  if (!["setup", "moves", "phases", "turn"].some((part) => part in Object(game))) {
    throw new TypeError("fromBoardgameIO takes a game, as in { name, setup, moves }");
  }
  const { name, seats, setupData, result, tryMoves = 100, ...rest } = options;
  for (const key in rest) throw new TypeError(`fromBoardgameIO has no option "${key}"`);
  const referee = new Referee(game);
  const { minPlayers, maxPlayers = minPlayers ? MOST_SEATS : 2 } = game;

  function outcome(state: BoardgameState): ReturnType<typeof readResult> {
    const { gameover } = state.ctx;
    const isOwn = result && gameover !== undefined;
    return readResult(isOwn ? result(gameover, read(state).G as G) : gameover, seatsOf(state.ctx));
  }

  function awaited(state: BoardgameState): number[] {
    const active = referee.activeSeats(state);
    if (active.length === 0 && state.ctx.gameover === undefined) {
      throw new Error("no player is active, and the game is not over");
    }
    const movers = active.length > 1 ? active.filter((it) => referee.hasMoves(state, it)) : [];
    return movers.length > 0 ? movers : active;
  }

  /** The seat is shown this list, so it is made from the seat's view alone. */
  function enumerate(state: BoardgameState, seat: number): BoardgameMove[] {
    const seen = referee.hasSecrets ? referee.view(read(state), seat) : read(state);
    const listed = game.ai!.enumerate!(seen.G as G, seen.ctx, `${seat}`).map(toMove);
    if (listed.length > tryMoves || state.search === "playout") return listed;
    // boardgame.io's bots may try an invalid move. Here that would abort the game.
    const actionOf = (move: BoardgameMove): Action => toAction(move, `${seat}`)!;
    const allowed = listed.filter((it) => actionOf(it) && !referee.objection(seen, actionOf(it)));
    const valid = allowed.filter((it) => !referee.trial(seen, actionOf(it))?.refusal);
    // A move may only look invalid for want of a secret.
    return valid.length > 0 || !referee.hasSecrets ? valid : allowed;
  }

  function moves(state: BoardgameState, seat: number): BoardgameMove[] {
    if (state.search) return enumerate(state, seat);
    let listed: BoardgameMove[] = [];
    try {
      listed = enumerate(state, seat);
    } catch (error) {
      // People can play on without the list.
      console.error("ai.enumerate threw on a player's view:", error);
    }
    // `enumerate` is for bots, and a person may make moves that it leaves out. host.js asks the
    // list whether it includes the move that was sent.
    const includes = (move: unknown): boolean => {
      const action = toAction(move, `${seat}`);
      if (!action || referee.objection(state, action)) return false;
      return referee.hasSecrets || !referee.trial(read(state), action)?.refusal;
    };
    return Object.assign(listed, { includes });
  }

  /** boardgame.io shows everyone a move's arguments unless it is told not to. They may be secret. */
  function redacted(position: Position, entry: LogEntry, action: Action): LogEntry {
    if (entry.action.type !== "MAKE_MOVE") return entry;
    const { redact, ...shown } = entry;
    const move = referee.moveOf(position, action) as { redact?: unknown };
    if (!redact && !(referee.hasSecrets && move.redact === undefined)) return shown;
    return { ...shown, action: { ...action, payload: { ...action.payload, args: null } } };
  }

  function play(
    state: BoardgameState,
    seat: number,
    move: unknown,
    random: Random,
    say: Say,
  ): unknown {
    const [position, action] = [read(state), toAction(move, `${seat}`)];
    if (!action) throw new Refusal(MOVE_FORM);
    if (state.search) {
      // As for boardgame.io's own search, an invalid move changes nothing.
      const { after } = referee.judge(position, action, random);
      Object.assign(state, after ? referee.toKeep(after) : position, { search: "playout" });
      delete state.keyOrder;
      return;
    }
    // A refusal must come before any draw, and a move may roll first and check afterwards.
    const tried = referee.trial(read(state), action);
    if (tried?.refusal && tried.usesChance) throw new Refusal(tried.refusal);
    const { after, refusal } = referee.judge(position, action, random);
    if (!after) throw new Refusal(refusal);

    const log = (after.deltalog ?? []).map((entry) => redacted(position, entry, action));
    const told = log.find((entry) => entry.action.type === "MAKE_MOVE")?.action;
    say(`{${seat}}: ${describe(told ?? { ...action, payload: { type: action.payload.type } })}`);
    Object.assign(state, { keyOrder: undefined }, pack(referee.toKeep(after)));
    return { log };
  }

  const rules: Rules<BoardgameState, BoardgameMove, BoardgameView> = {
    name: name ?? tidelogName(game.name),
    title: game.name ?? name,
    seats: seats ?? [minPlayers ?? Math.min(2, maxPlayers), Math.min(maxPlayers, MOST_SEATS)],
    setup({ seats, options: chosen, random }) {
      // Options are an object, so any other `setupData` comes under that key.
      const keys = Object.keys(chosen).join();
      const data = keys === "" ? setupData : keys === "setupData" ? chosen.setupData : chosen;
      return pack(referee.setUp(seats, structuredClone(data), random));
    },
    toMove: awaited,
    mayMove: (state) => referee.activeSeats(state),
    // So that a turn of several moves has one increment and one time limit.
    phase: ({ ctx }) => ({ name: `${ctx.phase?.slice(0, 40).concat(", ") ?? ""}turn ${ctx.turn}` }),
    play,
    scores: (state) => outcome(state).scores,
    winners: (state) => outcome(state).winners,
    view: (state, seat) => pack(referee.view(read(state), seat)),
    text: (move) => {
      const action = toAction(move, "");
      return action ? describe(action) : JSON.stringify(move);
    },
    parse,
  };
  if (!game.disableUndo) {
    rules.undoable = (state, seat, move) => {
      const action = toAction(move, `${seat}`);
      return action !== undefined && referee.canUndo(read(state), action);
    };
  }
  // `tidelog check` tells authors to add this to "the game".
  if ("meant" in game) Object.assign(rules, { meant: game.meant });
  if (game.ai?.enumerate) rules.moves = moves;
  if (rules.moves && !referee.hasSecrets) rules.guess = (view) => ({ ...view, search: "root" });
  return rules as Rules<BoardgameState<G>, BoardgameMove, BoardgameView<G>>;
}
