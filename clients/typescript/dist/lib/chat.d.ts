import type { Service } from "./connection/calls.js";
import type { Answer, Question, Socket } from "./connection/socket.js";
import type { ChatMessage, ChatService } from "./messages.js";
import { type Liveness, Watch } from "./store.js";
export interface ChatState extends Liveness {
    /** Those that this viewer may read, oldest first. Their text is plain, and no HTML. */
    messages: ChatMessage[];
}
/** What a viewer reads. Seated players get both channels once the game is over. */
export type Channel = "players" | "spectators" | "both";
/**
 * A stream tells of no deletion that came before it, and never goes back when the channel changes.
 * So each one starts from the first message.
 */
export declare class Chat extends Watch<ChatState> {
    #private;
    /** A match makes it: see `chat` there. */
    constructor(session: {
        socket: Socket;
        chat: Service<typeof ChatService>;
    }, gameId: string, channel: () => Channel);
    /** Posts a message, exactly once and after those sent before. The list gets it a moment later. */
    send(text: string): Promise<ChatMessage>;
    /** Erases the message with this `number`. For its author, the operator and the back-end. */
    delete(number: number): Promise<void>;
    /** For its match, whose seats or status may have changed. */
    followChannel(): void;
    protected snapshot(): ChatState;
    protected ask(): Question;
    protected hear(answer: Answer): void;
}
