// Positions, events and moves, with a custom game's parts as plain JSON.
import { fromJsonString, isMessage, toJson, } from "@bufbuild/protobuf";
import { ValueSchema } from "@bufbuild/protobuf/wkt";
import { Game_Status, GameKind, MoveSchema } from "./messages.js";
const json = (value) => value && toJson(ValueSchema, value);
export const isGameId = (text) => /^[0-9a-f]{32}$/.test(text);
export function seatsOf(game, playerId) {
    const mine = [];
    if (game.imported)
        return mine;
    game.seats.forEach(({ occupant }, seat) => {
        if (occupant.case === "playerId" && occupant.value === playerId)
            mine.push(seat);
    });
    return mine;
}
export const seatToPlay = (game, mySeats) => mySeats.find((seat) => game.seatsToMove.includes(seat)) ??
    mySeats.find((seat) => game.seatsThatMayMove.includes(seat)) ??
    mySeats[0];
/** For a game from any call, such as `listGames` or `replayGame`. */
export function position(game, playerId) {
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
        view: json(custom?.view),
        moves: choices?.moves.map(({ value }) => json(value)) ?? [],
        revealed: json(custom?.state),
    };
}
export function step(event, text, game) {
    const custom = event.kind.case === "custom" ? event.kind.value : undefined;
    const move = json(custom?.move?.value);
    return { event, text, game, move, announcement: json(custom?.announcement) };
}
export function toMove(game, move) {
    if (isMessage(move, MoveSchema))
        return move;
    if (game.kind === GameKind.CUSTOM) {
        const text = JSON.stringify(move);
        if (text === undefined)
            throw new TypeError(`a move must be JSON, and not ${typeof move}`);
        return { kind: { case: "custom", value: { value: fromJsonString(ValueSchema, text) } } };
    }
    if (typeof move === "string")
        return { kind: { case: "text", value: move } };
    if (typeof move === "object" && move && "kind" in move)
        return move;
    throw new TypeError('a move in a built-in game is text, such as "B7", or a Move message');
}
