// Does what boardgame.io's `Master` does with an action, around the game's own reducer.

import {
  CreateGameReducer,
  getFilterPlayerView,
  InitializeGame,
  ProcessGameConfig,
} from "#boardgame.io";
import type { Random } from "../../rules.js";
import { asJson } from "../key-order.js";
import type { Action, Ctx, Game, Position, ProcessedGame, State } from "../types.js";

export const seatsOf = ({ numPlayers }: Ctx): number[] => [...Array(numPlayers).keys()];

/** What came of an action: the state after it, or else why it is refused. */
export type Verdict =
  { after: State; refusal?: undefined } | { after?: undefined; refusal: string };

const newSeed = (random: Random): string => [0, 1, 2, 3].map(() => random.int(0xffffffff)).join();

const SILENT = new Proxy({} as Console, { get: () => (): void => {} });

/** boardgame.io logs an error for each action that it refuses. */
function silently<T>(work: () => T): T {
  const own = console;
  globalThis.console = SILENT;
  try {
    return work();
  } finally {
    globalThis.console = own;
  }
}

/** Whether the event only gives up the sender's own turn or stage. `pass` ignores `minMoves`. */
function isHarmless({ ctx }: Position, { payload }: Action): boolean {
  if (Array.isArray(payload.args) && payload.args.some((it) => it != null)) return false;
  if (payload.type === "endTurn") return payload.playerID === ctx.currentPlayer;
  return payload.type === "endStage";
}

export class Referee {
  readonly hasSecrets: boolean;
  readonly #game: ProcessedGame;
  /** As the game's author wrote them. */
  readonly #events: Record<string, unknown>;
  readonly #reduce: (state: State, action: Action) => State;
  readonly #filter: ReturnType<typeof getFilterPlayerView>;

  constructor(game: Game) {
    this.hasSecrets = [game, ...(game.plugins ?? [])].some((it) => it.playerView !== undefined);
    this.#events = { ...game.events };
    // Copies, since boardgame.io writes its defaults into them.
    this.#game = ProcessGameConfig({ ...game, events: { ...game.events } });
    this.#reduce = CreateGameReducer({ game: this.#game });
    this.#filter = getFilterPlayerView(this.#game);
  }

  setUp(numPlayers: number, setupData: unknown, random: Random): Position {
    const refusal = this.#game.validateSetupData?.(setupData, numPlayers);
    if (refusal !== undefined) throw new Refusal(refusal);
    const game = { ...this.#game, seed: this.#game.seed ?? newSeed(random) };
    return this.toKeep(InitializeGame({ game, numPlayers, setupData }));
  }

  /** Each action gets a new seed, so none is kept, unless the game has fixed its own. */
  toKeep({ G, ctx, plugins }: State): Position {
    const kept = Object.entries(plugins)
      .filter(([name]) => name !== "random" || this.#game.seed !== undefined)
      .map(([name, { data }]) => [name, { data }] as const);
    return { G, ctx, plugins: Object.fromEntries(kept) };
  }

  view(position: Position, seat: number | null): Position {
    const state = { ...position, _stateID: 0, _undo: [], _redo: [] };
    return this.#filter(seat === null ? null : `${seat}`, { type: "update", args: ["", state] })
      .args[1];
  }

  activeSeats({ ctx }: Position): number[] {
    if (ctx.gameover !== undefined) return [];
    return seatsOf(ctx).filter((seat) => this.#game.flow.isPlayerActive(null, ctx, `${seat}`));
  }

  /** False for a player whose stage has no moves, such as one in which they only wait. */
  hasMoves({ ctx }: Position, seat: number): boolean {
    return this.#game.moveNames.some((name) => this.#game.flow.getMove(ctx, name, `${seat}`));
  }

  /** The move's definition, for an action that is one. */
  moveOf({ ctx }: Position, { type, payload }: Action): object | null {
    // Without the list, a name such as "constructor" would be found too.
    const isKnown = type === "MAKE_MOVE" && this.#game.moveNames.includes(payload.type!);
    return isKnown ? this.#game.flow.getMove(ctx, payload.type!, payload.playerID) : null;
  }

  /** Why an active player may not send this, whatever `G` holds. */
  objection(position: Position, action: Action): string | undefined {
    const name = action.payload.type!;
    if (action.type === "GAME_EVENT") {
      // boardgame.io's server takes disabled events too, though its client cannot send them.
      if (!this.#game.flow.enabledEventNames.includes(name)) return `there is no event "${name}"`;
      // It also takes any that the game does not mention, so a player could name the winner.
      if (this.#events[name] !== true && !isHarmless(position, action)) {
        return `a player may send this only if the game has events: { ${name}: true }`;
      }
    } else if (action.type === "PLUGIN") {
      if (!this.#game.pluginNames.includes(name)) return `there is no plugin "${name}"`;
    } else if (!this.moveOf(position, action)) {
      return `there is no move "${name}" at this point`;
    }
  }

  /** It draws from `random` only if the game uses chance, since such a move cannot be undone. */
  judge(position: Position, action: Action, random: Random): Verdict {
    const objection = this.objection(position, action);
    if (objection) return { refusal: objection };

    // The reducer changes these two in place.
    const { ctx, plugins } = asJson({ ctx: position.ctx, plugins: position.plugins });
    const fixed = plugins.random?.data;
    let seed: string | undefined;
    const lazy = {
      get seed(): string {
        return (seed ??= newSeed(random));
      },
    };
    plugins.random = { data: fixed ?? lazy };
    const before = { G: position.G, ctx, plugins };
    const after = this.#reduce({ ...before, _stateID: 0, _undo: [before], _redo: [] }, action);
    if (fixed && after.plugins.random?.data !== fixed) random.int(1);

    if (after.transients?.error)
      return { refusal: `the rules refuse this "${action.payload.type}"` };
    if (after.ctx.gameover === undefined && this.activeSeats(after).length === 0) {
      return { refusal: "that would leave no player to move" };
    }
    return { after };
  }

  /** The same with stand-ins for chance and the console. `undefined` if the game throws. */
  trial(position: Position, action: Action): (Verdict & { usesChance: boolean }) | undefined {
    let [number, usesChance] = [1 + position.ctx.turn * 1000 + (position.ctx.numMoves ?? 0), false];
    const fraction = (): number => {
      usesChance = true;
      return (number = (number * 48271) % 0x7fffffff) / 0x7fffffff;
    };
    const random = { int: (n: number) => Math.floor(fraction() * n) } as Random;
    const ownRandom = Math.random;
    Math.random = fraction;
    try {
      return { ...silently(() => this.judge(position, asJson(action), random)), usesChance };
    } catch {
      return undefined;
    } finally {
      Math.random = ownRandom;
    }
  }

  /** As boardgame.io's server decides it, but a game with secrets must allow it for each move. */
  canUndo(position: Position, action: Action): boolean {
    // Or a player could draw a card, look at it and put it back.
    if (this.hasSecrets && !("undoable" in (this.moveOf(position, action) ?? {}))) return false;
    const after = this.trial(position, action)?.after;
    const { playerID } = action.payload;
    if (!after || after._undo.length < 2 || this.activeSeats(after).join() !== playerID)
      return false;
    const undo = { type: "UNDO", payload: { type: null, playerID } };
    return !silently(() => this.#reduce(after, undo)).transients;
  }
}
