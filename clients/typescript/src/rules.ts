// Types for a tidelog game. Put this above a script's `export default` to have an editor check it:
//
//   /** @type {import("./tidelog").Game<State, Move, View>} */
//
// States, moves, views, options and announcements are JSON. Seats count from 0.
// Dates are in UTC. `structuredClone`, `TextEncoder`, `TextDecoder`, `atob` and `btoa` exist.

/** The only source of chance. `Math.random()` draws from it where it is given, and throws elsewhere. */
export interface Random {
  /** A whole number from 0 to n − 1. */
  int(n: number): number;
  /** Shuffles in place, and returns the array. */
  shuffle<T>(array: T[]): T[];
}

/**
 * Adds a line to the event, for everyone or for the seats in `to`, who see who else was told.
 * `{2}` stands for the name of seat 2.
 */
export type Say = (text: string, audience?: { to?: number[] }) => void;

/** An option's JSON Schema. */
export type Option = { title?: string; description?: string } & (
  | { type: "integer" | "number"; default: number; minimum?: number; maximum?: number; enum?: number[] }
  | { type: "boolean"; default: boolean }
  | { type: "string"; default: string; enum?: string[] }
);

export interface Phase {
  /** Public. While it stays the same, a seat that stays to move has one turn, however many moves it makes. */
  name: string;
  /** Counted from when the name changed, while the seats' clocks stand still. It needs `timeout`. */
  seconds?: number;
  /** Only a seat itself learns that it is to move, or has moved. It needs `seconds`. */
  secret?: boolean;
}

export interface Start {
  /** How many seats there are. */
  seats: number;
  /** The seat to start. */
  first: number;
  /** The creator's options, with the defaults of `options` filled in. */
  options: Record<string, unknown>;
  random: Random;
  say: Say;
}

export type Level = "random" | "casual" | "strong" | "expert";

export interface Rules<State, Move, View> {
  /** Up to 40 of a-z, 0-9 and -. */
  name: string;
  /** For people. Default: the name. */
  title?: string;
  /** The goal and how to play, as up to 4,000 characters of plain text. */
  about?: string;
  /** The fewest and the most, within 1 to 16. */
  seats: [number, number];
  /** What the creator may choose. Other names and values are refused. A rated game takes the defaults. */
  options?: Record<string, Option>;
  /** All seats play together, and only `winners` makes anyone a winner. Never rated. */
  cooperative?: boolean;
  /** The warnings of `tidelog check` that are meant, by the names that it gives them. */
  meant?: string[];

  /** The first state, an object. Throw a `Refusal` to refuse the options. */
  setup(start: Start): State;
  /** The seats that are waited for. With none, the game is over, unless its phase has `seconds`. */
  toMove(state: State): number[];
  /** Every legal move of a seat in `toMove` or `mayMove`. No other reaches `play`. Bots need it. */
  moves?(state: State, seat: number): Move[];
  /**
   * Changes the state in place. What it returns is announced to everyone.
   * Throw a `Refusal`, before any draw of chance, to refuse the move.
   */
  play(state: State, seat: number, move: Move, random: Random, say: Say): unknown;
  /** A whole number for each seat. At the end the highest wins, and equals share a rank. */
  scores(state: State): number[];
  /** Takes a seat out, so that the others play on. Without it, a departure ends the game. */
  leave?(state: State, seat: number, random: Random, say: Say): void;

  /** The seats that won, which may be none, when the rules end the game. Default: the highest scores. */
  winners?(state: State): number[];
  /** Lists of seats, with each seat in one. It must answer in any position, and is secret until the end. */
  teams?(state: State): number[][];
  /** The seats that the rules have put out. This is public. They lose nothing by leaving. */
  eliminated?(state: State): number[];

  /** Seats that may move though nobody waits for them: to react, trade or change a choice. */
  mayMove?(state: State): number[];
  /** The part of the game that is being played. */
  phase?(state: State): Phase | null;
  /** The phase's `seconds` are up, and `seats` were still to move. Start another phase, or end the game. */
  timeout?(state: State, seats: number[], random: Random, say: Say): void;
  /** Asked before `play`. `true` says that the move shows nobody anything new, so its seat may undo it. */
  undoable?(state: State, seat: number, move: Move): boolean;
  /** Changes the state of an older version's game in place, for `UpgradeGames`. */
  upgrade?(state: State): void;

  /** The move that a person typed. Default: the legal move with that `text`. */
  parse?(text: string, view: View, seat: number): Move | Refusal | undefined;
  /** A move as a person types it. Default: a string as it is, and otherwise its JSON. */
  text?(move: Move): string;
  /** The position as plain text, in which `{2}` is the name of seat 2. Default: the view as indented JSON. */
  draw?(view: View, seat: number | null): string;
  /**
   * The position as SVG. A click on a shape with `data-move="TEXT"` plays the move of that text,
   * and `{2}` is the name of seat 2. Default: the plain text, set in SVG.
   */
  svg?(view: View, seat: number | null): string;

  /** A whole state that agrees with the view, so that bots can search a game with secrets. */
  guess?(view: View, seat: number, random: Random): State;
  /** A move. It replaces the general bots. */
  bot?(view: View, seat: number, level: Level, random: Random): Move;
}

export interface Open {
  /** Nothing is secret: everyone sees the state, each move and the legal moves. */
  open: true;
  view?: undefined;
}

export interface Secret<State, View> {
  open?: false;
  /** All that the seat, or with `null` a spectator, may know. */
  view(state: State, seat: number | null): View;
}

export type Game<State, Move, View = State> = Rules<State, Move, View> &
  (Open | Secret<State, View>);

declare global {
  /** The rules say no. The caller reads why. */
  class Refusal extends Error {
    constructor(why: string);
  }
}
