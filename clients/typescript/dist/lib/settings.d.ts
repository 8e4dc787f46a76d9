import { type JsonObject, type MessageInitShape } from "@bufbuild/protobuf";
import { BotLevel, type SeatRequestSchema, type Settings } from "./messages.js";
import type { Level } from "./rules.js";
export interface GameOptions {
    /** A custom game's options, or a built-in game's rules as JSON, such as `{ boardSize: 8 }`. */
    options?: JsonObject;
    /** In seconds. */
    clock?: {
        initial?: number;
        increment?: number;
        perMove?: number;
        onTimeout?: "forfeit" | "auto-move";
    };
    visibility?: "unlisted" | "public" | "private";
    rated?: boolean;
    firstSeat?: number;
    labels?: Record<string, string>;
    /** An open seat needs the game's `joinCode`, so its id only lets people watch. */
    joinByCode?: boolean;
}
/** This player, anyone, a bot of that level, or the invited player with that id. */
export type SeatChoice = "me" | "open" | Level | {
    invite: string;
};
/** Also for calls such as `createTournament`. An unknown option is an error. */
export declare function settings(game: string | {
    ladder: string;
}, chosen?: GameOptions): Settings;
export declare function botLevel(name: unknown): BotLevel | undefined;
export declare function seatRequest(seat: SeatChoice): MessageInitShape<typeof SeatRequestSchema>;
