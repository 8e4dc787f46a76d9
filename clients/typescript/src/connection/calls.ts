// Every call that the socket does not carry, over the Connect protocol, with retries.

import {
  create,
  type DescMessage,
  type DescMethod,
  type DescService,
  fromBinary,
  type Message,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { PlayerService } from "../messages.js";
import { isRefused, type Reason, Refused } from "../refused.js";
import {
  closedError,
  HEARTBEAT,
  isTransient,
  pauseMs,
  requestId,
  SILENCE_SECONDS,
  unreachable,
} from "./retries.js";

export interface CallOptions {
  /** Stops the call and its retries. It may have taken effect all the same. */
  signal?: AbortSignal;
  /** Sent in place of the client's. An empty one sends none. */
  token?: string;
}

type Call<M> = M extends {
  input: infer In extends DescMessage;
  output: infer Out extends DescMessage;
  methodKind: infer Kind;
}
  ? (
      request?: MessageInitShape<In>,
      options?: CallOptions,
    ) => Kind extends "unary" ? Promise<MessageShape<Out>> : AsyncGenerator<MessageShape<Out>>
  : never;

const ON_THE_SOCKET = [
  "play",
  "watchGame",
  "watchMyGames",
  "watchTournament",
  "watchChat",
  "watchPresence",
] as const;

/** A function for each of a service's calls. */
export type Service<S extends DescService> = {
  [Name in Exclude<keyof S["method"], (typeof ON_THE_SOCKET)[number]>]: Call<S["method"][Name]>;
};

/** The fields, of any message, that this file reads or fills in. */
interface Fields extends Message {
  requestId?: string;
  heartbeat?: unknown;
  cursor?: string;
  afterSequence?: number;
  event?: { sequence: number };
}

interface ConnectError {
  code?: string;
  message?: string;
  details?: { debug?: { reason?: Reason; metadata?: Record<string, string> } }[];
}

const TRANSIENT_CODES = ["unavailable", "deadline_exceeded", "canceled"];
/** From a proxy whose server is away. */
const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];
const LAST_FRAME = 2;

/** Gives up on a step of an attempt that takes too long. */
type Patiently = <T>(step: Promise<T>) => Promise<T>;

export class Calls {
  readonly #url: string;
  readonly #token: () => Promise<string | undefined>;
  readonly #onRetry: (error: Error) => void;
  readonly #running = new Set<AbortController>();
  #isClosed = false;

  constructor(
    url: string,
    token: () => Promise<string | undefined>,
    onRetry: (error: Error) => void,
  ) {
    this.#onRetry = onRetry;
    this.#url = url;
    this.#token = token;
  }

  service<S extends DescService>(service: S): Service<S> {
    const calls: Record<string, unknown> = {};
    for (const method of service.methods) {
      if (ON_THE_SOCKET.some((name) => name === method.localName)) continue;
      calls[method.localName] = (request?: object, options?: CallOptions) =>
        method.methodKind === "unary"
          ? this.#unary(method, request, options)
          : this.#call(method, request, options);
    }
    return calls as Service<S>;
  }

  close(): void {
    this.#isClosed = true;
    for (const attempt of this.#running) attempt.abort(closedError());
  }

  async #unary(method: DescMethod, init?: object, options?: CallOptions): Promise<unknown> {
    for await (const reply of this.#call(method, init, options)) return reply;
  }

  async *#call(method: DescMethod, init = {}, options?: CallOptions): AsyncGenerator<Message> {
    const request: Fields = { ...create(method.input, init) };
    if (request.requestId === "") request.requestId = requestId();
    if (method.input.field.heartbeat) request.heartbeat ??= create(DurationSchema, HEARTBEAT);
    const signal = options?.signal;
    let failures = 0;
    let timeouts = 0;
    let canResume = true;
    let pause = 0;
    let mayHaveHappened = false;

    for (;;) {
      if (this.#isClosed) throw closedError();
      signal?.throwIfAborted();
      const attempt = new AbortController();
      const stop = () => attempt.abort(signal?.reason);
      signal?.addEventListener("abort", stop);
      this.#running.add(attempt);
      const giveUp = () => {
        timeouts++;
        attempt.abort(unreachable(this.#url, "it does not answer"));
      };
      const patiently: Patiently = async (step) => {
        // A call that is only slow, such as an import, gets longer each time. One that cannot
        // be resumed, a review, gets longer at once.
        const seconds = canResume ? SILENCE_SECONDS * (1 + timeouts) : 120;
        const timer = setTimeout(giveUp, 1000 * seconds);
        try {
          return await step;
        } catch (error) {
          attempt.signal.throwIfAborted();
          throw unreachable(this.#url, (error as Error).cause as Error | undefined);
        } finally {
          clearTimeout(timer);
        }
      };
      try {
        if (pause) await sleep(pause, attempt.signal);
        const token = options?.token ?? (await this.#token());
        for await (const bytes of this.#post(method, request, token, attempt.signal, patiently)) {
          const reply = fromBinary(method.output, bytes);
          failures = timeouts = 0;
          canResume = advance(request, reply);
          yield reply;
        }
        return;
      } catch (error) {
        if (mayHaveHappened && method === PlayerService.method.signIn) explainLostSignIn(error);
        if (!isTransient(error) || !canResume) throw error;
        mayHaveHappened ||= !isRefused(error, "LIMIT_REACHED");
        this.#onRetry(error);
        pause = pauseMs(failures++, error);
      } finally {
        signal?.removeEventListener("abort", stop);
        this.#running.delete(attempt);
        if (method.methodKind !== "unary") attempt.abort();
      }
    }
  }

  async *#post(
    method: DescMethod,
    request: Message,
    token: string | undefined,
    signal: AbortSignal,
    patiently: Patiently,
  ): AsyncGenerator<Uint8Array> {
    const isUnary = method.methodKind === "unary";
    const type = isUnary ? "application/proto" : "application/connect+proto";
    const headers = new Headers({ "content-type": type });
    if (token) headers.set("authorization", `Bearer ${token}`);
    const message = toBinary(method.input, request);
    const body = isUnary ? message : framed(message);
    const url = `${this.#url}/${method.parent.typeName}/${method.name}`;

    const response = await patiently(fetch(url, { method: "POST", headers, body, signal }));
    if (!response.ok || response.headers.get("content-type") !== type) {
      throw this.#failure(response.status, await patiently(response.text()));
    }
    const reader = response.body?.getReader();
    const read = async () => reader && (await patiently(reader.read())).value;
    if (isUnary) yield await readAll(read);
    else yield* this.#frames(read);
  }

  async *#frames(read: () => Promise<Uint8Array | undefined>): AsyncGenerator<Uint8Array> {
    let buffer: Uint8Array = new Uint8Array();
    const take = async (length: number) => {
      while (buffer.length < length) {
        const chunk = await read();
        if (!chunk) throw unreachable(this.#url, "the stream broke off");
        buffer = joined([buffer, chunk]);
      }
      const taken = buffer.slice(0, length);
      buffer = buffer.subarray(length);
      return taken;
    };
    for (;;) {
      const header = new DataView((await take(5)).buffer);
      const frame = await take(header.getUint32(1));
      if (header.getUint8(0) !== LAST_FRAME) {
        yield frame;
        continue;
      }
      const { error } = JSON.parse(new TextDecoder().decode(frame)) as { error?: ConnectError };
      if (error) throw refusal(error);
      return;
    }
  }

  #failure(status: number, text: string): Error {
    try {
      const error = JSON.parse(text) as ConnectError;
      if (typeof error.code === "string") return refusal(error);
    } catch {
      // It is some other server's page.
    }
    return TRANSIENT_STATUSES.includes(status)
      ? unreachable(this.#url, `HTTP ${status}`)
      : new Error(`${this.#url} does not answer as tidelog does: HTTP ${status}`);
  }
}

/** Moves a stream's request past a reply. False if it has no way to say where to go on. */
function advance(request: Fields, reply: Fields): boolean {
  if (reply.cursor) Object.assign(request, { cursor: reply.cursor, fromNow: false });
  else if ("afterSequence" in request && reply.event) request.afterSequence = reply.event.sequence;
  else return false;
  return true;
}

/** A sign-in code works once, so a retry is refused if the try before it got through. */
function explainLostSignIn(error: unknown): void {
  if (!isRefused(error, "INVALID_FIELD")) return;
  const message = "the code is wrong, or a try whose reply was lost has used it up: make a new one";
  throw new Refused(error.reason, message, error.metadata);
}

function refusal({ code = "", message = code, details }: ConnectError): Refused {
  const { reason, metadata } = details?.[0]?.debug ?? {};
  const unnamed = TRANSIENT_CODES.includes(code) ? "TRY_AGAIN" : "UNSPECIFIED";
  return new Refused(reason ?? unnamed, message, metadata);
}

function framed(message: Uint8Array): Uint8Array<ArrayBuffer> {
  const frame = joined([new Uint8Array(5), message]);
  new DataView(frame.buffer).setUint32(1, message.length);
  return frame;
}

async function readAll(read: () => Promise<Uint8Array | undefined>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for (let chunk; (chunk = await read());) chunks.push(chunk);
  return joined(chunks);
}

function joined(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

const sleep = (ms: number, signal: AbortSignal): Promise<void> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    signal.onabort = () => {
      clearTimeout(timer);
      reject(signal.reason as Error);
    };
  });
