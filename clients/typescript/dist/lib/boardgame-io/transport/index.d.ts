import { type TransportOptions } from "./session.js";
/**
 * `matchID` is a game's id or a room's name, `playerID` a seat, and `credentials` a player's token.
 * The result is untyped, since boardgame.io's type admits only subclasses of its own.
 */
export declare function TidelogTransport(options: TransportOptions): (client: any) => any;
