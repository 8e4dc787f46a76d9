import type { Answer, Question, Socket } from "./connection/socket.js";
import { type Liveness, Watch } from "./store.js";
export interface PresenceState extends Liveness {
    /** Those whose player watches the game, or did within the last 5 s. And bots. */
    seats: number[];
    spectators: number;
}
/** It is not `connected` before the server has answered, so nobody is shown as away by mistake. */
export declare class Presence extends Watch<PresenceState> {
    #private;
    /** A match makes it: see `presence` there. */
    constructor(socket: Socket, gameId: string);
    protected snapshot(): PresenceState;
    protected ask(): Question;
    protected hear(answer: Answer): void;
}
