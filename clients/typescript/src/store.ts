// Values that change, in the shape that React and Svelte take as it is.

import type { Answer, Question, Socket } from "./connection/socket.js";

/** Calls a program's listener. What that throws is reported as uncaught, and stops nothing here. */
export function notify<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

export abstract class Store<T> {
  readonly #listeners = new Set<(value: T) => void>();
  #snapshot?: T;

  /** The same object until something changes, and then a new one. */
  readonly getSnapshot = (): T => (this.#snapshot ??= this.snapshot());

  /** Calls the listener now and after each change. Returns the function that stops that. */
  readonly subscribe = (listener: (value: T) => void): (() => void) => {
    const own = (value: T) => listener(value);
    this.#listeners.add(own);
    notify(own, this.getSnapshot());
    return () => void this.#listeners.delete(own);
  };

  /** Made only when somebody looks. */
  protected abstract snapshot(): T;

  protected invalidate(): void {
    this.#snapshot = undefined;
  }

  protected changed(): void {
    this.invalidate();
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) notify(listener, this.getSnapshot());
    }
  }
}

export interface Liveness {
  /** False while the rest may be out of date. */
  connected: boolean;
  /** Why the watch has ended early, such as a `Refused` with GAME_NOT_FOUND. */
  error?: Error;
}

/** A store that a watch on the socket keeps current. */
export abstract class Watch<T> extends Store<T & Liveness> {
  readonly #socket: Socket;
  readonly #waiting = new Set<() => void>();
  #tag = 0;
  #hasEnded = false;
  #wasConnected = false;
  #error?: Error;

  constructor(socket: Socket) {
    super();
    this.#socket = socket;
  }

  /** Stops watching. */
  close(): void {
    this.#socket.unwatch(this.#tag);
    this.end();
  }

  /** The first value, from now on, that passes the test. It fails if the watch ends without one. */
  async until(test: (value: T & Liveness) => boolean): Promise<T & Liveness> {
    for await (const value of this) if (test(value)) return value;
    throw new Error("the watch has ended");
  }

  /** Yields the value now and after each change, until the end. A slow loop skips to the latest. */
  async *[Symbol.asyncIterator](): AsyncGenerator<T & Liveness> {
    for (let last; ;) {
      const value = this.getSnapshot();
      if (this.#error) throw this.#error;
      if (value !== last) yield (last = value);
      else if (this.#hasEnded) return;
      else await this.nextChange();
    }
  }

  protected abstract ask(): Question;
  protected abstract hear(answer: Answer): void;

  protected get hasEnded(): boolean {
    return this.#hasEnded;
  }

  protected get liveness(): Liveness {
    const connected = this.#hasEnded ? !this.#error : this.#socket.isConnected;
    return { connected, error: this.#error };
  }

  protected begin(): void {
    this.#wasConnected = this.#socket.isConnected;
    this.#tag = this.#socket.open({
      ask: () => this.ask(),
      hear: (answer) => this.hear(answer),
      end: (error) => this.end(error),
      connectionChanged: () => {
        if (this.#wasConnected === this.#socket.isConnected) return;
        this.#wasConnected = this.#socket.isConnected;
        this.changed();
      },
    });
  }

  /** Asks again, in place of the watch that is open. */
  protected restart(): void {
    if (this.#hasEnded) return;
    this.#socket.unwatch(this.#tag);
    this.begin();
    this.changed();
  }

  protected end(error?: Error): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#error = error;
    this.changed();
  }

  protected nextChange(): Promise<void> {
    return new Promise((resolve) => this.#waiting.add(resolve));
  }

  protected override changed(): void {
    for (const wake of this.#waiting) wake();
    this.#waiting.clear();
    super.changed();
  }
}
