// The client's one WebSocket. It keeps each request until that is answered, and sends it again
// on each new connection.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { openWire } from "#platform";
import { PlayRequestSchema, PlayResponseSchema } from "../messages.js";
import { isRefused, Refused } from "../refused.js";
import { closedError, isTransient, pauseMs, SILENCE_SECONDS, unreachable } from "./retries.js";
/** Tag 0 is the server's, for why it hangs up. */
const [LAST_WORD, TOKEN, PROBE] = [0, 1, 2];
/** Longer than a heartbeat, so that only a socket with no watch has to ask. */
const PROBE_SECONDS = 5;
export class Socket {
    isConnected = false;
    /** Why it is not connected. */
    error;
    #url;
    #getToken;
    #onChange;
    #entries = new Map();
    #lastTag = PROBE;
    #state = "idle";
    /** Counts connections, so that an abandoned one's callbacks can tell. */
    #connection = 0;
    #wire;
    #token;
    #refusedToken;
    #failures = 0;
    #silentSeconds = 0;
    #watchdog;
    #reconnect;
    constructor(url, token, onChange) {
        this.#url = url;
        this.#getToken = token;
        this.#onChange = onChange;
    }
    /** Connects, unless it is at that already. */
    start() {
        if (this.#state !== "idle")
            return;
        this.#state = "running";
        this.error = this.#refusedToken = undefined;
        void this.#connect();
    }
    /** Goes on with another token, since a connection keeps the one that it began with. */
    restart() {
        if (this.#state !== "running")
            return;
        this.#hangUp();
        void this.#connect();
        this.#tell();
    }
    close() {
        this.#stop("closed", closedError());
    }
    /** Returns the tag for `unwatch`. */
    open(exchange) {
        if (this.#state === "closed")
            throw closedError();
        const tag = ++this.#lastTag;
        const entry = { exchange, isSent: false, failures: 0 };
        this.#entries.set(tag, entry);
        this.start();
        this.#ask(tag, entry);
        return tag;
    }
    unwatch(tag) {
        if (this.#forget(tag)?.isSent)
            this.#send(tag, { case: "unwatch", value: true });
    }
    async #connect() {
        const connection = this.#connection;
        const isCurrent = () => connection === this.#connection;
        this.#silentSeconds = 0;
        this.#watchdog = setInterval(() => this.#tick(), 1000);
        try {
            const token = await this.#getToken();
            if (!isCurrent())
                return;
            if (token && token === this.#refusedToken)
                return this.#stop("idle", this.error);
            this.#token = token;
            this.#wire = openWire(`${this.#url.replace("http", "ws")}/v1/play`, "tidelog.proto", {
                opened: () => {
                    if (!isCurrent())
                        return;
                    if (token)
                        this.#send(TOKEN, { case: "token", value: token });
                    else
                        this.#ready();
                },
                received: (bytes) => isCurrent() && this.#receive(bytes),
                closed: (cause) => isCurrent() && this.#lost(unreachable(this.#url, cause)),
            });
        }
        catch (error) {
            if (isCurrent())
                this.#lost(error);
        }
    }
    /** It counts ticks and not time, so a program that was busy or asleep blames no connection. */
    #tick() {
        if (this.isConnected)
            this.#failures = 0;
        const seconds = ++this.#silentSeconds;
        if (seconds >= SILENCE_SECONDS)
            this.#lost(unreachable(this.#url, "it does not answer"));
        // An empty request is refused, which shows that the server is there.
        else if (seconds === PROBE_SECONDS && this.isConnected)
            this.#send(PROBE, { case: undefined });
    }
    #ready() {
        this.isConnected = true;
        this.error = this.#refusedToken = undefined;
        for (const [tag, entry] of this.#entries)
            this.#ask(tag, entry);
        this.#tell();
    }
    #ask(tag, entry) {
        if (!this.isConnected || entry.isSent)
            return;
        entry.isSent = true;
        try {
            this.#send(tag, entry.exchange.ask());
        }
        catch (error) {
            this.#forget(tag)?.exchange.end(error);
        }
    }
    #send(tag, kind) {
        this.#wire?.send(toBinary(PlayRequestSchema, create(PlayRequestSchema, { tag, kind })));
    }
    #receive(bytes) {
        this.#silentSeconds = 0;
        let response;
        try {
            response = fromBinary(PlayResponseSchema, bytes);
        }
        catch (error) {
            return this.#lost(error);
        }
        const { tag, kind } = response;
        if (kind.case === "refused") {
            const { reason, message, metadata } = kind.value;
            return this.#refused(tag, new Refused(reason, message, metadata));
        }
        if (tag === TOKEN)
            return this.#ready();
        const entry = this.#entries.get(tag);
        if (!entry)
            return;
        [entry.failures, entry.wasOpen] = [0, true];
        if (kind.case !== "done")
            entry.exchange.hear(kind);
        if (kind.case === "done" || kind.case === "moved")
            this.#forget(tag)?.exchange.end();
    }
    #refused(tag, refused) {
        const entry = this.#entries.get(tag);
        // The server counts the watches of a silent connection until it has noticed that too.
        const waitsForQuota = entry?.wasOpen && isRefused(refused, "LIMIT_REACHED");
        if (refused.reason === "INVALID_TOKEN" && this.#token) {
            // The next connection asks for the token again, and gives up if that is still the same.
            this.#refusedToken = this.#token;
            this.#lost(refused);
        }
        else if (tag === LAST_WORD || tag === TOKEN) {
            if (!isTransient(refused))
                this.#isolateMoves();
            this.#lost(refused);
        }
        else if (entry && (waitsForQuota || isTransient(refused))) {
            entry.isSent = false;
            clearTimeout(entry.retry);
            entry.retry = setTimeout(() => this.#ask(tag, entry), pauseMs(entry.failures++, refused));
        }
        else {
            this.#forget(tag)?.exchange.end(refused);
        }
    }
    /** A move that is too large or too deep would end every new connection as well. */
    #isolateMoves() {
        for (const [tag, { exchange, isSent }] of this.#entries) {
            if (isSent && exchange.sendAlone)
                this.#forget(tag)?.exchange.sendAlone?.();
        }
    }
    #forget(tag) {
        const entry = this.#entries.get(tag);
        this.#entries.delete(tag);
        clearTimeout(entry?.retry);
        return entry;
    }
    #lost(error) {
        this.#hangUp();
        this.error = error;
        this.#reconnect = setTimeout(() => void this.#connect(), pauseMs(this.#failures++, error));
        this.#tell();
    }
    #stop(state, error) {
        this.#hangUp();
        this.#state = state;
        this.error = error;
        for (const tag of [...this.#entries.keys()])
            this.#forget(tag)?.exchange.end(error);
        this.#onChange();
    }
    #hangUp() {
        this.#connection++;
        clearInterval(this.#watchdog);
        clearTimeout(this.#reconnect);
        this.#wire?.close();
        this.#wire = undefined;
        this.isConnected = false;
        for (const entry of this.#entries.values())
            entry.isSent = false;
    }
    #tell() {
        this.#onChange();
        for (const { exchange } of this.#entries.values())
            exchange.connectionChanged?.();
    }
}
