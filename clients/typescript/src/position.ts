// Positions, events and moves, with a custom game's parts as plain JSON.

import {
  fromJsonString,
  isMessage,
  type JsonValue,
  type MessageInitShape,
  toJson,
} from "@bufbuild/protobuf";
import { type Value, ValueSchema } from "@bufbuild/protobuf/wkt";
import { type Event, type Game, Game_Status, GameKind, MoveSchema } from "./messages.js";

/** A built-in game's move: text such as "B7", or the fields of the `Move` message. */
export type BuiltInMove = string | MessageInitShape<typeof MoveSchema>;

/** The `Game` message, and what a front-end would work out from it. */
export interface Position<View = JsonValue, Move = JsonValue> extends Game {
  /** The seats that this player holds. */
  mySeats: number[];
  /** The first of them that is to move, else the first. A spectator has none. */
  seat?: number;
  /** The game waits for this player. */
  myTurn: boolean;
  over: boolean;
  /** A custom game as `seat` sees it, once it has started. */
  view?: View;
  /** The legal moves of `seat` in a custom game. */
  moves: Move[];
  /** The whole state of a custom game with secrets, once it is over. */
  revealed?: JsonValue;
}

/** One event of a game. */
export interface Step<View = JsonValue, Move = JsonValue> {
  event: Event;
  /** The event in an English sentence. */
  text: string;
  /** The position after it. */
  game?: Position<View, Move>;
  /** A custom game's move, unless it is secret, and what its rules announced. */
  move?: Move;
  announcement?: JsonValue;
}

const json = (value?: Value): JsonValue | undefined => value && toJson(ValueSchema, value);

export const isGameId = (text: string): boolean => /^[0-9a-f]{32}$/.test(text);

export function seatsOf(game: Game, playerId?: string): number[] {
  const mine: number[] = [];
  if (game.imported) return mine;
  game.seats.forEach(({ occupant }, seat) => {
    if (occupant.case === "playerId" && occupant.value === playerId) mine.push(seat);
  });
  return mine;
}

export const seatToPlay = (game: Game, mySeats: number[]): number | undefined =>
  mySeats.find((seat) => game.seatsToMove.includes(seat)) ??
  mySeats.find((seat) => game.seatsThatMayMove.includes(seat)) ??
  mySeats[0];

/** For a game from any call, such as `listGames` or `replayGame`. */
export function position<View = JsonValue, Move = JsonValue>(
  game: Game,
  playerId?: string,
): Position<View, Move> {
  const mySeats = seatsOf(game, playerId);
  const seat = seatToPlay(game, mySeats);
  const custom = game.state.case === "custom" ? game.state.value : undefined;
  const choices = custom?.choices.find((choices) => choices.seat === seat);
  return {
    ...game,
    mySeats,
    seat,
    myTurn: seat !== undefined && game.seatsToMove.includes(seat),
    over: game.status === Game_Status.FINISHED,
    view: json(custom?.view) as View | undefined,
    moves: choices?.moves.map(({ value }) => json(value) as Move) ?? [],
    revealed: json(custom?.state),
  };
}

export function step<View, Move>(
  event: Event,
  text: string,
  game?: Position<View, Move>,
): Step<View, Move> {
  const custom = event.kind.case === "custom" ? event.kind.value : undefined;
  const move = json(custom?.move?.value) as Move | undefined;
  return { event, text, game, move, announcement: json(custom?.announcement) };
}

export function toMove(game: Game, move: unknown): MessageInitShape<typeof MoveSchema> {
  if (isMessage(move, MoveSchema)) return move;
  if (game.kind === GameKind.CUSTOM) {
    const text = JSON.stringify(move) as string | undefined;
    if (text === undefined) throw new TypeError(`a move must be JSON, and not ${typeof move}`);
    return { kind: { case: "custom", value: { value: fromJsonString(ValueSchema, text) } } };
  }
  if (typeof move === "string") return { kind: { case: "text", value: move } };
  if (typeof move === "object" && move && "kind" in move) return move as { kind: never };
  throw new TypeError('a move in a built-in game is text, such as "B7", or a Move message');
}
