// A game's name and plain options, as the API's messages.
import { fromJson } from "@bufbuild/protobuf";
import { BotLevel, SettingsSchema } from "./messages.js";
const constant = (word) => word.toUpperCase().replace("-", "_");
const duration = (seconds) => seconds === undefined ? undefined : `${Number(seconds).toFixed(3)}s`;
function rules(game, options = {}) {
    if (typeof game === "object") {
        if (!game.ladder)
            throw new TypeError("a game is a name, or { ladder: name }");
        if (Object.keys(options).length > 0)
            throw new TypeError("a ladder has its own options");
        return { ladder: game.ladder };
    }
    if (game === "battleship")
        return { battleship: options };
    if (game === "salvo")
        return { battleship: { variant: "VARIANT_SALVO", ...options } };
    if (game === "blue-lagoon")
        return { blueLagoon: options };
    return { custom: { name: game, ...(Object.keys(options).length > 0 && { options }) } };
}
/** Also for calls such as `createTournament`. An unknown option is an error. */
export function settings(game, chosen = {}) {
    const { options, clock, visibility, ...rest } = chosen;
    const json = {
        ...rest,
        ...rules(game, options),
        visibility: visibility && `VISIBILITY_${constant(visibility)}`,
        clock: clock && {
            ...clock,
            initial: duration(clock.initial),
            increment: duration(clock.increment),
            perMove: duration(clock.perMove),
            onTimeout: clock.onTimeout && `ON_TIMEOUT_${constant(clock.onTimeout)}`,
        },
    };
    // The round trip drops what is undefined.
    return fromJson(SettingsSchema, JSON.parse(JSON.stringify(json)));
}
export function botLevel(name) {
    const level = typeof name === "string" && BotLevel[constant(name)];
    return typeof level === "number" && level ? level : undefined;
}
export function seatRequest(seat) {
    if (seat === "open")
        return {};
    if (seat === "me")
        return { occupant: { case: "caller", value: true } };
    if (typeof seat === "object" && seat.invite) {
        return { occupant: { case: "invitedPlayerId", value: seat.invite } };
    }
    const level = botLevel(seat);
    if (level)
        return { occupant: { case: "bot", value: level } };
    const choices = '"me", "open", "random", "casual", "strong", "expert" or { invite: playerId }';
    throw new TypeError(`a seat is ${choices}, and not ${JSON.stringify(seat)}`);
}
