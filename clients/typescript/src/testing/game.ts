// One game, taken through the same steps as in src/custom/board/effects.rs.

import { MAX_ANNOUNCEMENT_BYTES, MAX_MOVE_BYTES } from "../gen/host/limits.js";
import type { Game, Phase } from "../rules.js";
import { chance } from "./chance.js";
import { CheckedRules, excess, within } from "./checked.js";
import { Refusal, RulesFault, sortedJson, type Line, type Log } from "./host.js";
import { completeOptions } from "./options.js";
import { outcome, type Ending, type Outcome } from "./outcome.js";

export interface StartOptions<State> {
  /** How many seats there are. Default: the fewest. */
  seats?: number;
  /** The seat to start. Default: 0. */
  first?: number;
  /** Fixes all chance, as `CreateGame`'s `seed` does. Default: 0. */
  seed?: number | bigint;
  options?: Record<string, unknown>;
  /** The state to start from, in place of calling `setup`. */
  state?: State;
}

/** The set-up, a move, a timeout or a departure. */
export interface GameEvent<Move> {
  /** Who moved, and how. */
  seat?: number;
  move?: Move;
  /** What `play` told everyone. */
  announcement: unknown;
  lines: Line[];
}

interface Position extends Ending {
  state: unknown;
  toMove: number[];
  mayMove: number[];
  eliminated: number[];
  phase: Phase | null;
  /** Where the last move can be undone: its seat, and the position before it. */
  undo?: { seat: number; before: Position };
}

const STOPPED = { toMove: [], mayMove: [], phase: null, undo: undefined };
const isTimed = ({ phase }: Pick<Position, "phase">): boolean => phase?.seconds !== undefined;
const hasEnded = (it: Position): boolean => it.toMove.length === 0 && !isTimed(it);
const without = (seats: number[], out: number[]): number[] =>
  seats.filter((it) => !out.includes(it));

/** Starts a game. The same seed, first seat and moves give the same game as on a server. */
export function start<State, Move, View = State>(
  rules: Game<State, Move, View>,
  options: StartOptions<NoInfer<State>> = {},
): TestGame<State, Move, View> {
  return new TestGame(rules, options);
}

/** A call that throws changes nothing. A `Refusal` is what a player would be told. */
export class TestGame<State, Move, View = State> {
  /** All that has happened, from the set-up on. */
  readonly events: GameEvent<Move>[] = [];
  readonly #rules: CheckedRules;
  readonly #seed: bigint;
  #position: Position;
  // The server derives chance from these: how often the position has changed, and each seat's moves.
  #revision = 0;
  readonly #movesMade: number[];

  constructor(rules: Game<State, Move, View>, given: StartOptions<State>) {
    const { seats, first = 0, seed = 0, options = {}, state, ...rest } = given;
    const [unknown] = Object.keys(rest);
    if (unknown)
      throw new TypeError(`start takes seats, first, seed, options and state, not ${unknown}`);
    if (!/^\d+$/.test(`${seed}`) || BigInt(seed) >= 2n ** 64n) {
      throw new RangeError(`a seed is a whole number from 0 to 2^64 - 1, not ${seed}`);
    }
    this.#seed = BigInt(seed);
    const setup = { value: () => state };
    this.#rules = new CheckedRules(
      state === undefined ? rules : Object.create(rules, { setup }),
      seats,
    );
    this.#checkSeat(first);
    this.#movesMade = this.#rules.seats.map(() => 0);

    const log = this.#log("follow-up", this.#revision);
    const filledIn = completeOptions(this.#rules.about.options, options);
    this.#rules.call("setup", [{ seats: this.#rules.seats.length, first, options: filledIn }], log);
    this.#position = this.#positionAfter("setup", log, []);
    this.#commit(this.#position, log);
  }

  /** A copy of the true state, with all its secrets. */
  get state(): State {
    return structuredClone(this.#position.state) as State;
  }

  get toMove(): number[] {
    return [...this.#position.toMove];
  }

  get mayMove(): number[] {
    return [...this.#position.mayMove];
  }

  get eliminated(): number[] {
    return [...this.#position.eliminated];
  }

  get phase(): Phase | null {
    return structuredClone(this.#position.phase);
  }

  get scores(): number[] {
    return [...this.#position.scores];
  }

  get isOver(): boolean {
    return hasEnded(this.#position);
  }

  /** `undefined` until the game is over. */
  get outcome(): Outcome | undefined {
    return this.isOver ? outcome(this.#rules.about, this.#position) : undefined;
  }

  /** All that the seat, or with `null` a spectator, is shown. */
  view(seat: number | null): View {
    return this.#loaded(seat).view(seat) as View;
  }

  /** What the rules' `draw` makes of that view. */
  draw(seat: number | null): string {
    return this.#loaded(seat).picture("draw", seat);
  }

  /** What the rules' `svg` makes of that view. */
  svg(seat: number | null): string {
    return this.#loaded(seat).picture("svg", seat);
  }

  /** The seat's legal moves, which are none unless it is to move or may move. */
  moves(seat: number): Move[] {
    const rules = this.#loaded(seat);
    if (!rules.about.has.moves) throw new TypeError("the rules have no `moves`");
    return this.#canMove(seat) ? (rules.moves(seat) as Move[]) : [];
  }

  play(seat: number, move: Move): GameEvent<Move> {
    const [rules, before] = [this.#running(seat), this.#position];
    if (!this.#canMove(seat)) throw new Refusal(`it is not the turn of seat ${seat}`);
    if (move === undefined) throw new TypeError("play takes a seat and a move");
    const problem = excess(move, MAX_MOVE_BYTES);
    if (problem) throw new Refusal(`the move ${problem}`);
    const [json, legal] = [sortedJson(move), rules.moves(seat, move)?.map(sortedJson)];
    if (legal?.includes(json) === false) {
      const some = legal.slice(0, 12).join(", ") + (legal.length > 12 ? " and more" : "");
      throw new Refusal(`${json} is not among your legal moves: ${some}`);
    }

    const tellsNothing = rules.about.has.undoable && rules.call("undoable", [seat, move]) === true;
    const log = this.#logFor(seat, "move");
    let announcement;
    try {
      announcement = rules.call("play", [seat, move], log);
    } catch (error) {
      if (!(error instanceof Refusal) || log.draws === 0) throw error;
      throw new RulesFault("play", `refused after a draw of chance: ${error.message}`);
    }
    within("play", "an announcement", announcement, MAX_ANNOUNCEMENT_BYTES);
    const after = this.#positionAfter("play", log, before.departed);
    rules.text(move);
    const restartsTimer = [before, after].some(isTimed) && before.phase?.name !== after.phase?.name;
    if (tellsNothing && log.draws === 0 && after.toMove.includes(seat) && !restartsTimer) {
      after.undo = { seat, before };
    }
    this.#movesMade[seat]!++;
    return this.#commit(after, log, { seat, move: JSON.parse(json) as Move, announcement });
  }

  /** Makes the move that the server's random bot would. Default: for the first seat to move. */
  playRandom(seat = this.toMove[0]): GameEvent<Move> {
    const rules = this.#running(seat ?? null);
    if (seat === undefined) throw new Refusal("nobody is to move; call timeOut()");
    if (!this.#canMove(seat)) throw new Refusal(`it is not the turn of seat ${seat}`);
    const log = this.#logFor(seat, "bot");
    if (rules.about.has.bot) {
      return this.play(seat, rules.call("bot", [rules.view(seat), seat, "random"], log) as Move);
    }
    const legal = this.moves(seat);
    if (legal.length === 0) throw new RulesFault("moves", `lists no move for seat ${seat}`);
    return this.play(seat, legal[log.chance(legal.length)] as Move);
  }

  /** Lets the phase's `seconds` run out. */
  timeOut(): GameEvent<Move> {
    const [rules, before] = [this.#running(null), this.#position];
    if (!isTimed(before)) throw new Refusal("this phase has no `seconds`");
    const log = this.#log("follow-up", this.#revision);
    rules.call("timeout", [before.toMove], log);
    const after = this.#positionAfter("timeout", log, before.departed);
    if (after.phase?.name === before.phase?.name && !hasEnded(after)) {
      throw new RulesFault("timeout", "must lead to a phase of another name, or end the game");
    }
    return this.#commit(after, log);
  }

  /** The seat leaves, as it also does when its clock runs out. */
  resign(seat: number): void {
    const [rules, before] = [this.#running(seat), this.#position];
    if (before.eliminated.includes(seat)) return;
    if (before.departed.includes(seat)) throw new Refusal(`seat ${seat} has left already`);
    const departed = [...before.departed, seat];
    if (rules.seats.length - departed.length <= 1) {
      // The last seat wins, whatever the scores are.
      this.#position = { ...before, ...STOPPED, departed, winners: undefined };
      return;
    }
    const log = this.#log("follow-up", this.#revision + 1);
    let after: Position = { ...before, ...STOPPED, departed };
    if (rules.about.has.leave) {
      rules.call("leave", [seat], log);
      after = this.#positionAfter("leave", log, departed);
    }
    this.#revision++;
    this.#commit(after, log);
  }

  /** Takes back the seat's last move, as `UndoMove` does. */
  undo(seat: number): void {
    this.#running(seat);
    const { undo } = this.#position;
    if (undo?.seat !== seat) {
      throw new Refusal(
        `seat ${seat} has no move to undo: the rules must allow that, and it must be the ` +
          "game's last, have drawn no chance, and have left the seat to move",
      );
    }
    this.#position = undo.before;
    this.#revision++;
  }

  #checkSeat(seat: number): void {
    const { seats } = this.#rules;
    if (!seats.includes(seat)) {
      throw new RangeError(`a seat is from 0 to ${seats.length - 1}, not ${JSON.stringify(seat)}`);
    }
  }

  #canMove(seat: number): boolean {
    return this.#position.toMove.includes(seat) || this.#position.mayMove.includes(seat);
  }

  #loaded(seat: number | null): CheckedRules {
    if (seat !== null) this.#checkSeat(seat);
    this.#rules.call("load", [this.#position.state]);
    return this.#rules;
  }

  #running(seat: number | null): CheckedRules {
    if (this.isOver) throw new Refusal("the game is over");
    return this.#loaded(seat);
  }

  #log(purpose: string, occasion: number): Log {
    return { chance: chance(this.#seed, purpose, occasion), draws: 0, lines: [] };
  }

  #logFor(seat: number, purpose: string): Log {
    return this.#log(purpose, this.#movesMade[seat]! * 256 + seat);
  }

  #positionAfter(part: string, log: Log, departed: number[]): Position {
    const rules = this.#rules;
    rules.checkLog(part, log);
    const state = rules.stateAfter(part);
    const eliminated = rules.seatsFrom("eliminated") ?? [];
    const [named, out] = [rules.seatsFrom("toMove") ?? [], [...departed, ...eliminated]];
    const [toMove, phase] = [without(named, out), rules.phase()];
    const isOver = toMove.length === 0 && !isTimed({ phase });
    if (isOver && named.length > 0) {
      throw new RulesFault("toMove", "names only seats that have left or are eliminated");
    }
    const mayMove = isOver ? [] : without(rules.seatsFrom("mayMove") ?? [], [...toMove, ...out]);
    const winners = isOver ? rules.seatsFrom("winners") : undefined;
    const [scores, teams] = [rules.scores(), rules.teams()];
    return { state, toMove, mayMove, eliminated, phase, scores, winners, teams, departed };
  }

  #commit(position: Position, log: Log, move?: Partial<GameEvent<Move>>): GameEvent<Move> {
    const event = { announcement: null, lines: log.lines, ...move };
    this.#position = position;
    this.#revision++;
    this.events.push(event);
    return event;
  }
}
