import { type JsonValue } from "@bufbuild/protobuf";
import { Chat } from "./chat.js";
import type { Service } from "./connection/calls.js";
import type { Answer, Question, Socket } from "./connection/socket.js";
import { type ChatService, type Game, type GameService, type Move as MoveMessage, Proposal_Kind } from "./messages.js";
import type { BuiltInMove, Position, Step } from "./position.js";
import { Presence } from "./presence.js";
import type { Level } from "./rules.js";
import { type Liveness, Watch } from "./store.js";
export interface WatchOptions<View = JsonValue, Move = JsonValue> {
    /** Gets each event once and in order, whatever happens to the connection. */
    onEvent?: (step: Step<View, Move>) => void;
    /** `onEvent` starts after this sequence: 0 gives the whole log. Default: the present. */
    after?: number;
    /**
     * Asks for no positions or sentences, which costs far less. Until the end, the snapshot then
     * has no state, and only `sequence`, `status`, `seatsToMove` and who sits where are kept current.
     */
    eventsOnly?: boolean;
}
export interface SeatOption {
    /** For a player who holds several seats. Default: the snapshot's `seat`. */
    seat?: number;
}
export interface MoveOptions extends SeatOption {
    /** The `sequence` of the position that the move was chosen in. Default: the latest. */
    seen?: number;
}
interface Progress {
    /** A move is on its way. `myTurn` is false meanwhile. */
    pending: boolean;
    /** The last event that has come, in an English sentence. */
    text: string;
}
export type MatchState<View = JsonValue, Move = JsonValue> = Position<View, Move> & Progress & Liveness;
/** What a match needs of its client. */
export interface Session {
    socket: Socket;
    games: Service<typeof GameService>;
    chat: Service<typeof ChatService>;
    playerId(): string | undefined;
}
declare const PROPOSALS: {
    draw: Proposal_Kind;
    abort: Proposal_Kind;
    takeback: Proposal_Kind;
    pause: Proposal_Kind;
    resume: Proposal_Kind;
};
export declare class Match<View = JsonValue, Move = JsonValue> extends Watch<Position<View, Move> & Progress> {
    #private;
    readonly id: string;
    /** A client makes it: see `create`, `find`, `join` and `watch` there. */
    constructor(session: Session, game: Game, options: WatchOptions<View, Move>);
    /**
     * Plays a move, exactly once. When it resolves, the move is on disk and in the snapshot.
     * While the server is away it waits. It fails with a `Refused`.
     */
    move(move: Move | BuiltInMove, options?: MoveOptions): Promise<void>;
    /** Plays a move as a person types it, in any game. */
    moveText(text: string, options?: MoveOptions): Promise<void>;
    /** Yields once for each position in which this player must move, until the game is over. */
    myTurns(): AsyncGenerator<MatchState<View, Move>>;
    /** What a bot would play. `move` takes it. */
    hint(options?: SeatOption): Promise<MoveMessage>;
    resign(options?: SeatOption): Promise<void>;
    /** Takes the last move back, where a custom game's rules allow that. */
    undo(options?: SeatOption): Promise<void>;
    /** A pause needs its `seconds`. */
    propose(kind: keyof typeof PROPOSALS, options?: SeatOption & {
        seconds?: number;
    }): Promise<void>;
    /** Answers the snapshot's `proposal`. */
    answer(accept: boolean, options?: SeatOption): Promise<void>;
    /**
     * Starts a waiting game with whoever has come, for its creator. Bots of this level take the
     * other seats. With none, those are removed, and the rest are numbered anew.
     */
    start(bot?: Level): Promise<void>;
    /** The game's messages. The first call starts to watch them, and later ones give the same store. */
    chat(): Chat;
    /** Who is at the game. The first call starts to watch that, and later ones give the same store. */
    presence(): Presence;
    /** Stops watching the game, and its chat and presence, which outlast its end. */
    close(): void;
    /** Gives the seat up, before the start. */
    leave(options?: SeatOption): Promise<void>;
    /**
     * The milliseconds that a seat has for its move, or would have. They run down by the server's
     * time, also while the connection is down. Undefined with no clock.
     */
    timeLeft(seat: number): number | undefined;
    /** The same for a custom game's timed phase. */
    phaseTimeLeft(): number | undefined;
    protected snapshot(): MatchState<View, Move>;
    protected ask(): Question;
    protected hear(answer: Answer): void;
    protected end(error?: Error): void;
}
export {};
