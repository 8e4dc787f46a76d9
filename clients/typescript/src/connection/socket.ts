// The client's one WebSocket. It keeps each request until that is answered, and sends it again
// on each new connection.

import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { openWire } from "#platform";
import { PlayRequestSchema, type PlayResponse, PlayResponseSchema } from "../messages.js";
import type { Wire } from "../platform/browser.js";
import { isRefused, type Reason, Refused } from "../refused.js";
import { closedError, isTransient, pauseMs, SILENCE_SECONDS, unreachable } from "./retries.js";

export type Question = NonNullable<MessageInitShape<typeof PlayRequestSchema>["kind"]>;
export type Answer = PlayResponse["kind"];

/** A watch or a move. */
export interface Exchange {
  /** Called for each attempt, so that a watch can say where to resume. */
  ask(): Question;
  hear(answer: Answer): void;
  /** Nothing more will come. */
  end(error?: Error): void;
  connectionChanged?(): void;
  /** If it is set, this takes the request over from a socket that could not read some request. */
  sendAlone?(): void;
}

interface Entry {
  exchange: Exchange;
  isSent: boolean;
  /** It has had an answer, so it is a watch that the server once took. */
  wasOpen?: boolean;
  failures: number;
  retry?: ReturnType<typeof setTimeout>;
}

/** Tag 0 is the server's, for why it hangs up. */
const [LAST_WORD, TOKEN, PROBE] = [0, 1, 2];
/** Longer than a heartbeat, so that only a socket with no watch has to ask. */
const PROBE_SECONDS = 5;

export class Socket {
  isConnected = false;
  /** Why it is not connected. */
  error?: Error;

  readonly #url: string;
  readonly #getToken: () => Promise<string | undefined>;
  readonly #onChange: () => void;
  readonly #entries = new Map<number, Entry>();
  #lastTag = PROBE;
  #state: "idle" | "running" | "closed" = "idle";
  /** Counts connections, so that an abandoned one's callbacks can tell. */
  #connection = 0;
  #wire?: Wire;
  #token?: string;
  #refusedToken?: string;
  #failures = 0;
  #silentSeconds = 0;
  #watchdog?: ReturnType<typeof setInterval>;
  #reconnect?: ReturnType<typeof setTimeout>;

  constructor(url: string, token: () => Promise<string | undefined>, onChange: () => void) {
    this.#url = url;
    this.#getToken = token;
    this.#onChange = onChange;
  }

  /** Connects, unless it is at that already. */
  start(): void {
    if (this.#state !== "idle") return;
    this.#state = "running";
    this.error = this.#refusedToken = undefined;
    void this.#connect();
  }

  /** Goes on with another token, since a connection keeps the one that it began with. */
  restart(): void {
    if (this.#state !== "running") return;
    this.#hangUp();
    void this.#connect();
    this.#tell();
  }

  close(): void {
    this.#stop("closed", closedError());
  }

  /** Returns the tag for `unwatch`. */
  open(exchange: Exchange): number {
    if (this.#state === "closed") throw closedError();
    const tag = ++this.#lastTag;
    const entry = { exchange, isSent: false, failures: 0 };
    this.#entries.set(tag, entry);
    this.start();
    this.#ask(tag, entry);
    return tag;
  }

  unwatch(tag: number): void {
    if (this.#forget(tag)?.isSent) this.#send(tag, { case: "unwatch", value: true });
  }

  async #connect(): Promise<void> {
    const connection = this.#connection;
    const isCurrent = () => connection === this.#connection;
    this.#silentSeconds = 0;
    this.#watchdog = setInterval(() => this.#tick(), 1000);
    try {
      const token = await this.#getToken();
      if (!isCurrent()) return;
      if (token && token === this.#refusedToken) return this.#stop("idle", this.error!);
      this.#token = token;
      this.#wire = openWire(`${this.#url.replace("http", "ws")}/v1/play`, "tidelog.proto", {
        opened: () => {
          if (!isCurrent()) return;
          if (token) this.#send(TOKEN, { case: "token", value: token });
          else this.#ready();
        },
        received: (bytes) => isCurrent() && this.#receive(bytes),
        closed: (cause) => isCurrent() && this.#lost(unreachable(this.#url, cause)),
      });
    } catch (error) {
      if (isCurrent()) this.#lost(error as Error);
    }
  }

  /** It counts ticks and not time, so a program that was busy or asleep blames no connection. */
  #tick(): void {
    if (this.isConnected) this.#failures = 0;
    const seconds = ++this.#silentSeconds;
    if (seconds >= SILENCE_SECONDS) this.#lost(unreachable(this.#url, "it does not answer"));
    // An empty request is refused, which shows that the server is there.
    else if (seconds === PROBE_SECONDS && this.isConnected) this.#send(PROBE, { case: undefined });
  }

  #ready(): void {
    this.isConnected = true;
    this.error = this.#refusedToken = undefined;
    for (const [tag, entry] of this.#entries) this.#ask(tag, entry);
    this.#tell();
  }

  #ask(tag: number, entry: Entry): void {
    if (!this.isConnected || entry.isSent) return;
    entry.isSent = true;
    try {
      this.#send(tag, entry.exchange.ask());
    } catch (error) {
      this.#forget(tag)?.exchange.end(error as Error);
    }
  }

  #send(tag: number, kind: Question): void {
    this.#wire?.send(toBinary(PlayRequestSchema, create(PlayRequestSchema, { tag, kind })));
  }

  #receive(bytes: Uint8Array): void {
    this.#silentSeconds = 0;
    let response: PlayResponse;
    try {
      response = fromBinary(PlayResponseSchema, bytes);
    } catch (error) {
      return this.#lost(error as Error);
    }
    const { tag, kind } = response;
    if (kind.case === "refused") {
      const { reason, message, metadata } = kind.value;
      return this.#refused(tag, new Refused(reason as Reason, message, metadata));
    }
    if (tag === TOKEN) return this.#ready();
    const entry = this.#entries.get(tag);
    if (!entry) return;
    [entry.failures, entry.wasOpen] = [0, true];
    if (kind.case !== "done") entry.exchange.hear(kind);
    if (kind.case === "done" || kind.case === "moved") this.#forget(tag)?.exchange.end();
  }

  #refused(tag: number, refused: Refused): void {
    const entry = this.#entries.get(tag);
    // The server counts the watches of a silent connection until it has noticed that too.
    const waitsForQuota = entry?.wasOpen && isRefused(refused, "LIMIT_REACHED");
    if (refused.reason === "INVALID_TOKEN" && this.#token) {
      // The next connection asks for the token again, and gives up if that is still the same.
      this.#refusedToken = this.#token;
      this.#lost(refused);
    } else if (tag === LAST_WORD || tag === TOKEN) {
      if (!isTransient(refused)) this.#isolateMoves();
      this.#lost(refused);
    } else if (entry && (waitsForQuota || isTransient(refused))) {
      entry.isSent = false;
      clearTimeout(entry.retry);
      entry.retry = setTimeout(() => this.#ask(tag, entry), pauseMs(entry.failures++, refused));
    } else {
      this.#forget(tag)?.exchange.end(refused);
    }
  }

  /** A move that is too large or too deep would end every new connection as well. */
  #isolateMoves(): void {
    for (const [tag, { exchange, isSent }] of this.#entries) {
      if (isSent && exchange.sendAlone) this.#forget(tag)?.exchange.sendAlone?.();
    }
  }

  #forget(tag: number): Entry | undefined {
    const entry = this.#entries.get(tag);
    this.#entries.delete(tag);
    clearTimeout(entry?.retry);
    return entry;
  }

  #lost(error: Error): void {
    this.#hangUp();
    this.error = error;
    this.#reconnect = setTimeout(() => void this.#connect(), pauseMs(this.#failures++, error));
    this.#tell();
  }

  #stop(state: "idle" | "closed", error: Error): void {
    this.#hangUp();
    this.#state = state;
    this.error = error;
    for (const tag of [...this.#entries.keys()]) this.#forget(tag)?.exchange.end(error);
    this.#onChange();
  }

  #hangUp(): void {
    this.#connection++;
    clearInterval(this.#watchdog);
    clearTimeout(this.#reconnect);
    this.#wire?.close();
    this.#wire = undefined;
    this.isConnected = false;
    for (const entry of this.#entries.values()) entry.isSent = false;
  }

  #tell(): void {
    this.#onChange();
    for (const { exchange } of this.#entries.values()) exchange.connectionChanged?.();
  }
}
