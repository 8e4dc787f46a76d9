// What the lobby and the table need from a kind of game, and what they give it.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { TemplateResult } from "lit-html";
import type { BotLevel, Game, SettingsSchema } from "../gen/tidelog/v1/game_pb";
import type { Move } from "../gen/tidelog/v1/move_pb";
import type { RatedMove } from "../gen/tidelog/v1/review_pb";
import type { Step } from "../server/streams";

export interface Kind {
  title: string;
  /** One line for the lobby. */
  blurb: string;
  icon: TemplateResult;
  rules: MessageInitShape<typeof SettingsSchema>["rules"];
  seats: [fewest: number, most: number];
  bots: BotLevel[];
  /** Called only for a position that has its `state`. */
  board(table: Table): Board;
  help?(game: Game): TemplateResult;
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
  game: Game;
  /** Some of the events that led here, oldest first. */
  steps: Step[];
  /** -1 for a spectator. */
  mySeat: number;
  /** We are in a game that is under way. */
  playing: boolean;
  /** We may move now. */
  myTurn: boolean;
  /** Our move, while it is on its way. */
  pending?: Move;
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
