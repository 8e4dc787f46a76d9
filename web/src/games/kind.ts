// What the lobby and the table need from a kind of game, and what they give it.

import type { TemplateResult } from "lit-html";
import type { Game, Level, Match, Move, Option, Position, RatedMove, Settings } from "tidelog";
import type { Step } from "../table/log";

export interface Kind {
  /** As the client knows it. */
  name: string;
  title: string;
  /** A few words for the lobby. */
  blurb: string;
  icon: TemplateResult;
  seats: [fewest: number, most: number];
  /** The lobby's default comes first. */
  bots: Level[];
  options: Record<string, Option>;
  isCooperative?: boolean;
  /** The settings that only this kind of game has, in words. */
  facts(settings: Settings): string[];
  /** Called only for a position that has its `state`. */
  board(table: Table): Board;
  /** For a board that has to be fetched: the latest sequence that it can show yet. */
  readyUpTo?(game: Position): number;
  help(game: Game): TemplateResult | "";
  /** What decided a finished game between equal scores. */
  tieBreak?(game: Game): string;
  values: Values;
}

/** What the values of a review mean in this game. */
export interface Values {
  words: (value: number) => string;
  /** Of the chart. */
  caption: string;
  /** Labels the chart's axis, where a plain number will not do. */
  tick?: (value: number) => string;
  /** The chart shows each seat's running sum. */
  addsUp?: boolean;
  /** The board wants a `Lesson`'s odds. */
  onBoard?: boolean;
}

/** What a review says of the move that led to a position. */
export interface Lesson {
  seat: number;
  /** Unset if the move was good. */
  better?: Move;
  /** Every move that the seat could have made. */
  odds: RatedMove[];
}

/** A position, and this viewer's part in it. */
export interface Table {
  match: Match;
  game: Position;
  /** Some of the events that led here, oldest first. */
  steps: Step[];
  /** -1 for a spectator. */
  mySeat: number;
  /** We are in a game that is under way. */
  playing: boolean;
  /** We may move now, whether or not the game waits for that. */
  myTurn: boolean;
  /** Our move is on its way. */
  pending: boolean;
  isReviewed: boolean;
  lesson?: Lesson;
}

export interface Board {
  /** What the player is to do now, in two lines on a phone at most. */
  prompt: string;
  /** To show by the names. */
  scores: number[];
  main: unknown;
  side?: unknown;
}
