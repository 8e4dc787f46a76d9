// What `tidelog dev` sends and takes. src/custom/dev has the other side.

export type Request =
  | { do: "start"; seats: number; options: Record<string, unknown>; seed: number }
  | { do: "go"; to: number }
  | { do: "move"; seat: number; value: unknown }
  | { do: "type"; seat: number; text: string }
  | { do: "bot"; seat: number; level: number }
  | { do: "undo" | "resign"; seat: number }
  | { do: "timeOut" };

export interface Table {
  revision: number;
  /** The last version that loaded. */
  game: Game | null;
  seats: number;
  /** Those that differ from their defaults. */
  options: Record<string, unknown>;
  seed: number;
  /** The set-up and each act, in words. The first `playable` of them work, and `at` is shown. */
  steps: string[];
  playable: number;
  at: number;
  position: Position | null;
  console: { title: string; lines: string[] }[];
  errors: { title: string; text: string }[];
}

export interface Game {
  title: string;
  version: string;
  seats: [number, number];
  /** Null where `setup` takes any. */
  options: Record<string, Option> | null;
  levels: { number: number; name: string }[];
  whyNoBot: string;
}

export interface Option {
  default: unknown;
  type?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  title?: string;
  description?: string;
}

export interface Position {
  standing: string;
  phase: string;
  /** Set in a phase with a timer. */
  seconds: number | null;
  scores: number[];
  state: unknown;
  panels: Panel[];
}

/** What one seat sees, or with `null` a spectator. */
export interface Panel {
  seat: number | null;
  isToMove: boolean;
  mayMove: boolean;
  isOut: boolean;
  canUndo: boolean;
  canResign: boolean;
  svg: string | null;
  view: unknown;
  moves: { value: unknown; text: string }[];
  /** The sentences of the last few acts. */
  told: string[];
}
