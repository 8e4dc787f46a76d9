import type { JsonValue } from "@bufbuild/protobuf";
import { type CallOptions, type Service } from "./connection/calls.js";
import { Inbox, TournamentWatch } from "./lists.js";
import { Match, type WatchOptions } from "./match.js";
import { ChatService, GameService, LadderService, type Player, PlayerService, TournamentService } from "./messages.js";
import type { TokenStorage } from "./platform/browser.js";
import { type GameOptions, type SeatChoice } from "./settings.js";
import { Store } from "./store.js";
export interface ClientOptions {
    /** A token or JWT of your own. A function is asked before each call and connection. */
    token?: string | (() => string | Promise<string>);
    /** Remembers one player under this key, whatever their name. Default: one for each name. */
    profile?: string;
    /** Default: `localStorage`, or in Node a file for each token. `null` remembers nothing. */
    storage?: TokenStorage | null;
}
export interface ClientState {
    connected: boolean;
    /** Why it is not connected. */
    error?: Error;
    /** A spectator has none. */
    player?: Player;
}
export interface CreateOptions extends GameOptions {
    /** Default: `["me", "open"]`. */
    seats?: SeatChoice[];
    /** Fixes all chance, for tests. */
    seed?: number | bigint;
}
export interface FindOptions extends GameOptions {
    /** Default: 2, or the ladder's. */
    seatCount?: number;
    maxRatingGap?: number;
    /** Leaves the waiting game 10 s after the match is closed or its connection is lost. */
    whileWatching?: boolean;
}
/** It is a store too, of whether it is connected and who plays. */
export declare class Client extends Store<ClientState> {
    #private;
    readonly url: string;
    /** Every call of the API. Each gets the token, a request id and retries. */
    readonly games: Service<typeof GameService>;
    readonly players: Service<typeof PlayerService>;
    readonly tournaments: Service<typeof TournamentService>;
    readonly ladders: Service<typeof LadderService>;
    readonly chat: Service<typeof ChatService>;
    /** Unlike `connect`, it waits for nothing, and `signIn` then tries for as long as it takes. */
    constructor(url: string, options?: ClientOptions);
    get connected(): boolean;
    get player(): Player | undefined;
    /** The token of the player that this client signed up or remembered. */
    get token(): string | undefined;
    /**
     * Becomes the remembered player, or else signs up, if there is a name. With a `profile` or a
     * `token`, another name renames the player. Open watches go on as that player.
     */
    signIn(name?: string): Promise<Player | undefined>;
    /**
     * Becomes the player who made the code on another device. The token is remembered under the
     * `profile`, or else that player's name, in place of any that was there.
     */
    signInWithCode(code: string): Promise<Player>;
    /** Makes a code that signs one more device in as this player, once. */
    createSignInCode(): Promise<{
        code: string;
        expires: Date;
    }>;
    /**
     * Ends this device's token, forgets it, and goes on as a spectator. A player with no other
     * device or JWT cannot come back. With `otherDevices`, it ends all their other tokens instead.
     */
    signOut(options?: {
        otherDevices?: boolean;
    } & Pick<CallOptions, "signal">): Promise<void>;
    /** Makes the JWT's subject this player, so that a guest keeps their games. */
    linkJwt(jwt: string): Promise<void>;
    /** The two are no longer matched, and this player gets none of the other's messages. */
    block(playerId: string): Promise<void>;
    unblock(playerId: string): Promise<void>;
    /** Creates a game of "battleship", "salvo", "blue-lagoon", or the custom game of that name. */
    create<View = JsonValue, Move = JsonValue>(game: string, options?: CreateOptions & WatchOptions<View, Move>): Promise<Match<View, Move>>;
    /** Joins whoever waits for a game with these settings or on this ladder, or else starts to wait. */
    find<View = JsonValue, Move = JsonValue>(game: string | {
        ladder: string;
    }, options?: FindOptions & WatchOptions<View, Move>): Promise<Match<View, Move>>;
    /** Takes a seat in a waiting game, by its id or its join code, or goes back to one's own. */
    join<View = JsonValue, Move = JsonValue>(idOrCode: string, options?: {
        seat?: number;
    } & WatchOptions<View, Move>): Promise<Match<View, Move>>;
    /** Follows a game: as its player if this is one, and else as a spectator. */
    watch<View = JsonValue, Move = JsonValue>(gameId: string, options?: WatchOptions<View, Move>): Promise<Match<View, Move>>;
    inbox(): Promise<Inbox>;
    tournament(id: string): Promise<TournamentWatch>;
    /** Ends every watch, and fails what is unanswered. Until then, Node keeps running. */
    close(): void;
    protected snapshot(): ClientState;
}
