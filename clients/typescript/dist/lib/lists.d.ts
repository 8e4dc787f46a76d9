import type { Answer, Question } from "./connection/socket.js";
import type { Session } from "./match.js";
import { type Tournament } from "./messages.js";
import { type Position } from "./position.js";
import { type Liveness, Watch } from "./store.js";
export interface InboxState extends Liveness {
    /** The player's unfinished games and invitations, without their states. */
    games: Position[];
}
export declare class Inbox extends Watch<InboxState> {
    #private;
    private constructor();
    static open(session: Session): Promise<Inbox>;
    protected snapshot(): InboxState;
    protected ask(): Question;
    protected hear(answer: Answer): void;
}
export type TournamentState = Tournament & Liveness;
export declare class TournamentWatch extends Watch<Tournament> {
    #private;
    readonly id: string;
    private constructor();
    static open(session: Session, id: string): Promise<TournamentWatch>;
    protected snapshot(): TournamentState;
    protected ask(): Question;
    protected hear(answer: Answer): void;
}
