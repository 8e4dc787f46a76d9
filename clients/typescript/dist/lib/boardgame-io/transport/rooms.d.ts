import type { JsonValue } from "@bufbuild/protobuf";
import type { Client } from "../../client.js";
export interface Room {
    game: string;
    matchID: string;
    numPlayers: number;
    setupData?: JsonValue;
}
/**
 * The id of the room's game, once it has started. Players who come at the same moment each create
 * one, so everyone keeps looking, and moves to the oldest.
 */
export declare function gameInRoom(client: Client, room: Room, seat?: number): Promise<string>;
