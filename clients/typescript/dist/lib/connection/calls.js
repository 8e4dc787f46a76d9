// Every call that the socket does not carry, over the Connect protocol, with retries.
import { create, fromBinary, toBinary, } from "@bufbuild/protobuf";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { PlayerService } from "../messages.js";
import { isRefused, Refused } from "../refused.js";
import { closedError, HEARTBEAT, isTransient, pauseMs, requestId, SILENCE_SECONDS, unreachable, } from "./retries.js";
const ON_THE_SOCKET = [
    "play",
    "watchGame",
    "watchMyGames",
    "watchTournament",
    "watchChat",
    "watchPresence",
];
const TRANSIENT_CODES = ["unavailable", "deadline_exceeded", "canceled"];
/** From a proxy whose server is away. */
const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];
const LAST_FRAME = 2;
export class Calls {
    #url;
    #token;
    #onRetry;
    #running = new Set();
    #isClosed = false;
    constructor(url, token, onRetry) {
        this.#onRetry = onRetry;
        this.#url = url;
        this.#token = token;
    }
    service(service) {
        const calls = {};
        for (const method of service.methods) {
            if (ON_THE_SOCKET.some((name) => name === method.localName))
                continue;
            calls[method.localName] = (request, options) => method.methodKind === "unary"
                ? this.#unary(method, request, options)
                : this.#call(method, request, options);
        }
        return calls;
    }
    close() {
        this.#isClosed = true;
        for (const attempt of this.#running)
            attempt.abort(closedError());
    }
    async #unary(method, init, options) {
        for await (const reply of this.#call(method, init, options))
            return reply;
    }
    async *#call(method, init = {}, options) {
        const request = { ...create(method.input, init) };
        if (request.requestId === "")
            request.requestId = requestId();
        if (method.input.field.heartbeat)
            request.heartbeat ??= create(DurationSchema, HEARTBEAT);
        const signal = options?.signal;
        let failures = 0;
        let timeouts = 0;
        let canResume = true;
        let pause = 0;
        let mayHaveHappened = false;
        for (;;) {
            if (this.#isClosed)
                throw closedError();
            signal?.throwIfAborted();
            const attempt = new AbortController();
            const stop = () => attempt.abort(signal?.reason);
            signal?.addEventListener("abort", stop);
            this.#running.add(attempt);
            const giveUp = () => {
                timeouts++;
                attempt.abort(unreachable(this.#url, "it does not answer"));
            };
            const patiently = async (step) => {
                // A call that is only slow, such as an import, gets longer each time. One that cannot
                // be resumed, a review, gets longer at once.
                const seconds = canResume ? SILENCE_SECONDS * (1 + timeouts) : 120;
                const timer = setTimeout(giveUp, 1000 * seconds);
                try {
                    return await step;
                }
                catch (error) {
                    attempt.signal.throwIfAborted();
                    throw unreachable(this.#url, error.cause);
                }
                finally {
                    clearTimeout(timer);
                }
            };
            try {
                if (pause)
                    await sleep(pause, attempt.signal);
                const token = options?.token ?? (await this.#token());
                for await (const bytes of this.#post(method, request, token, attempt.signal, patiently)) {
                    const reply = fromBinary(method.output, bytes);
                    failures = timeouts = 0;
                    canResume = advance(request, reply);
                    yield reply;
                }
                return;
            }
            catch (error) {
                if (mayHaveHappened && method === PlayerService.method.signIn)
                    explainLostSignIn(error);
                if (!isTransient(error) || !canResume)
                    throw error;
                mayHaveHappened ||= !isRefused(error, "LIMIT_REACHED");
                this.#onRetry(error);
                pause = pauseMs(failures++, error);
            }
            finally {
                signal?.removeEventListener("abort", stop);
                this.#running.delete(attempt);
                if (method.methodKind !== "unary")
                    attempt.abort();
            }
        }
    }
    async *#post(method, request, token, signal, patiently) {
        const isUnary = method.methodKind === "unary";
        const type = isUnary ? "application/proto" : "application/connect+proto";
        const headers = new Headers({ "content-type": type });
        if (token)
            headers.set("authorization", `Bearer ${token}`);
        const message = toBinary(method.input, request);
        const body = isUnary ? message : framed(message);
        const url = `${this.#url}/${method.parent.typeName}/${method.name}`;
        const response = await patiently(fetch(url, { method: "POST", headers, body, signal }));
        if (!response.ok || response.headers.get("content-type") !== type) {
            throw this.#failure(response.status, await patiently(response.text()));
        }
        const reader = response.body?.getReader();
        const read = async () => reader && (await patiently(reader.read())).value;
        if (isUnary)
            yield await readAll(read);
        else
            yield* this.#frames(read);
    }
    async *#frames(read) {
        let buffer = new Uint8Array();
        const take = async (length) => {
            while (buffer.length < length) {
                const chunk = await read();
                if (!chunk)
                    throw unreachable(this.#url, "the stream broke off");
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
            const { error } = JSON.parse(new TextDecoder().decode(frame));
            if (error)
                throw refusal(error);
            return;
        }
    }
    #failure(status, text) {
        try {
            const error = JSON.parse(text);
            if (typeof error.code === "string")
                return refusal(error);
        }
        catch {
            // It is some other server's page.
        }
        return TRANSIENT_STATUSES.includes(status)
            ? unreachable(this.#url, `HTTP ${status}`)
            : new Error(`${this.#url} does not answer as tidelog does: HTTP ${status}`);
    }
}
/** Moves a stream's request past a reply. False if it has no way to say where to go on. */
function advance(request, reply) {
    if (reply.cursor)
        Object.assign(request, { cursor: reply.cursor, fromNow: false });
    else if ("afterSequence" in request && reply.event)
        request.afterSequence = reply.event.sequence;
    else
        return false;
    return true;
}
/** A sign-in code works once, so a retry is refused if the try before it got through. */
function explainLostSignIn(error) {
    if (!isRefused(error, "INVALID_FIELD"))
        return;
    const message = "the code is wrong, or a try whose reply was lost has used it up: make a new one";
    throw new Refused(error.reason, message, error.metadata);
}
function refusal({ code = "", message = code, details }) {
    const { reason, metadata } = details?.[0]?.debug ?? {};
    const unnamed = TRANSIENT_CODES.includes(code) ? "TRY_AGAIN" : "UNSPECIFIED";
    return new Refused(reason ?? unnamed, message, metadata);
}
function framed(message) {
    const frame = joined([new Uint8Array(5), message]);
    new DataView(frame.buffer).setUint32(1, message.length);
    return frame;
}
async function readAll(read) {
    const chunks = [];
    for (let chunk; (chunk = await read());)
        chunks.push(chunk);
    return joined(chunks);
}
function joined(chunks) {
    const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
    return whole;
}
const sleep = (ms, signal) => new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    signal.onabort = () => {
        clearTimeout(timer);
        reject(signal.reason);
    };
});
