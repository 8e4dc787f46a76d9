// A game's messages, kept current.

import type { Service } from "./connection/calls.js";
import { HEARTBEAT } from "./connection/retries.js";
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
export class Chat extends Watch<ChatState> {
  readonly #service: Service<typeof ChatService>;
  readonly #gameId: string;
  readonly #channel: () => Channel;
  #askedChannel?: Channel;
  #messages: ChatMessage[] = [];
  /** An earlier stream's messages. They show until this one has passed them, so nothing flickers. */
  #earlier: ChatMessage[] = [];
  #sending: Promise<unknown> = Promise.resolve();

  /** A match makes it: see `chat` there. */
  constructor(
    session: { socket: Socket; chat: Service<typeof ChatService> },
    gameId: string,
    channel: () => Channel,
  ) {
    super(session.socket);
    this.#service = session.chat;
    this.#gameId = gameId;
    this.#channel = channel;
    this.begin();
  }

  /** Posts a message, exactly once and after those sent before. The list gets it a moment later. */
  send(text: string): Promise<ChatMessage> {
    const request = { gameId: this.#gameId, text };
    const sent = this.#sending.then(() => this.#service.sendMessage(request));
    this.#sending = sent.catch(() => {});
    return sent.then(({ message }) => message!);
  }

  /** Erases the message with this `number`. For its author, the operator and the back-end. */
  async delete(number: number): Promise<void> {
    await this.#service.deleteMessage({ gameId: this.#gameId, number });
    this.#remove(number);
  }

  /** For its match, whose seats or status may have changed. */
  followChannel(): void {
    if (this.#askedChannel && this.#askedChannel !== this.#channel()) this.restart();
  }

  protected snapshot(): ChatState {
    return { messages: [...this.#messages, ...this.#earlier], ...this.liveness };
  }

  protected ask(): Question {
    const channel = this.#channel();
    const losesNone = channel === this.#askedChannel || channel === "both";
    this.#earlier = losesNone ? [...this.#messages, ...this.#earlier] : [];
    this.#messages = [];
    this.#askedChannel = channel;
    return { case: "chat", value: { gameId: this.#gameId, heartbeat: HEARTBEAT } };
  }

  protected hear(answer: Answer): void {
    if (answer.case !== "chat") return;
    const { message, deletedNumber } = answer.value;
    if (deletedNumber) return this.#remove(deletedNumber);
    if (!message && this.#earlier.length === 0) return;
    if (message) this.#messages.push(message);
    // A heartbeat shows that the stream has passed them all.
    this.#earlier = message ? this.#earlier.filter((it) => it.number > message.number) : [];
    this.changed();
  }

  #remove(number: number): void {
    this.#messages = this.#messages.filter((it) => it.number !== number);
    this.#earlier = this.#earlier.filter((it) => it.number !== number);
    this.changed();
  }
}
