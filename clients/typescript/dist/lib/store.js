// Values that change, in the shape that React and Svelte take as it is.
/** Calls a program's listener. What that throws is reported as uncaught, and stops nothing here. */
export function notify(listener, value) {
    try {
        listener(value);
    }
    catch (error) {
        queueMicrotask(() => {
            throw error;
        });
    }
}
export class Store {
    #listeners = new Set();
    #snapshot;
    /** The same object until something changes, and then a new one. */
    getSnapshot = () => (this.#snapshot ??= this.snapshot());
    /** Calls the listener now and after each change. Returns the function that stops that. */
    subscribe = (listener) => {
        const own = (value) => listener(value);
        this.#listeners.add(own);
        notify(own, this.getSnapshot());
        return () => void this.#listeners.delete(own);
    };
    invalidate() {
        this.#snapshot = undefined;
    }
    changed() {
        this.invalidate();
        for (const listener of [...this.#listeners]) {
            if (this.#listeners.has(listener))
                notify(listener, this.getSnapshot());
        }
    }
}
/** A store that a watch on the socket keeps current. */
export class Watch extends Store {
    #socket;
    #waiting = new Set();
    #tag = 0;
    #hasEnded = false;
    #wasConnected = false;
    #error;
    constructor(socket) {
        super();
        this.#socket = socket;
    }
    /** Stops watching. */
    close() {
        this.#socket.unwatch(this.#tag);
        this.end();
    }
    /** The first value, from now on, that passes the test. It fails if the watch ends without one. */
    async until(test) {
        for await (const value of this)
            if (test(value))
                return value;
        throw new Error("the watch has ended");
    }
    /** Yields the value now and after each change, until the end. A slow loop skips to the latest. */
    async *[Symbol.asyncIterator]() {
        for (let last;;) {
            const value = this.getSnapshot();
            if (this.#error)
                throw this.#error;
            if (value !== last)
                yield (last = value);
            else if (this.#hasEnded)
                return;
            else
                await this.nextChange();
        }
    }
    get hasEnded() {
        return this.#hasEnded;
    }
    get liveness() {
        const connected = this.#hasEnded ? !this.#error : this.#socket.isConnected;
        return { connected, error: this.#error };
    }
    begin() {
        this.#wasConnected = this.#socket.isConnected;
        this.#tag = this.#socket.open({
            ask: () => this.ask(),
            hear: (answer) => this.hear(answer),
            end: (error) => this.end(error),
            connectionChanged: () => {
                if (this.#wasConnected === this.#socket.isConnected)
                    return;
                this.#wasConnected = this.#socket.isConnected;
                this.changed();
            },
        });
    }
    /** Asks again, in place of the watch that is open. */
    restart() {
        if (this.#hasEnded)
            return;
        this.#socket.unwatch(this.#tag);
        this.begin();
        this.changed();
    }
    end(error) {
        if (this.#hasEnded)
            return;
        this.#hasEnded = true;
        this.#error = error;
        this.changed();
    }
    nextChange() {
        return new Promise((resolve) => this.#waiting.add(resolve));
    }
    changed() {
        for (const wake of this.#waiting)
            wake();
        this.#waiting.clear();
        super.changed();
    }
}
