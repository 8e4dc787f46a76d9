// What boardgame.io's `Client({ multiplayer })` takes. It has the methods of its class `Transport`.

import type { Action, ProcessedGame, State } from "../types.js";
import { Session, type Seating, type TransportOptions } from "./session.js";

interface ClientGives extends Partial<Seating> {
  game: ProcessedGame;
  transportDataCallback: (data: { type: string; args: unknown[] }) => void;
}

/**
 * `matchID` is a game's id or a room's name, `playerID` a seat, and `credentials` a player's token.
 * The result is untyped, since boardgame.io's type admits only subclasses of its own.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function TidelogTransport(options: TransportOptions): (client: any) => any {
  const { server, name, game, setupData, storage, onError, ...rest } = options;
  for (const key in rest) throw new TypeError(`TidelogTransport has no option "${key}"`);
  if (!server) throw new TypeError('TidelogTransport needs { server: "http://127.0.0.1:50051" }');
  return (client: ClientGives) =>
    new Transport({ server, name, game, setupData, storage, onError }, client);
}

class Transport {
  isConnected = false;
  readonly #options: TransportOptions;
  readonly #client: ClientGives;
  #seating: Seating;
  #session?: Session;
  #connectionChanged = (): void => {};

  constructor(options: TransportOptions, client: ClientGives) {
    const { matchID, playerID, credentials, numPlayers } = client;
    this.#options = options;
    this.#client = client;
    this.#seating = { matchID: matchID || "default", playerID, credentials, numPlayers };
  }

  subscribeToConnectionStatus(listener: () => void): void {
    this.#connectionChanged = listener;
  }

  connect(): void {
    this.disconnect();
    const { matchID } = this.#seating;
    this.#session = new Session(this.#client.game, this.#seating, this.#options, {
      // Unlike an update, a sync may also go back, as it must after a refused move.
      show: (info) => this.#client.transportDataCallback({ type: "sync", args: [matchID, info] }),
      showConnection: (isConnected) => this.#setConnected(isConnected),
      report: (error) => this.#report(error),
    });
  }

  disconnect(): void {
    this.#session?.close();
    this.#session = undefined;
    this.#setConnected(false);
  }

  sendAction(state: State, action: Action): void {
    this.#session?.send(state, action);
  }

  sendChatMessage(): void {
    this.#report(new Error("TidelogTransport carries no chat messages"));
  }

  requestSync(): void {
    this.#session?.show();
  }

  updateMatchID(matchID: string): void {
    this.#update({ matchID });
  }

  updatePlayerID(playerID: string | null): void {
    this.#update({ playerID });
  }

  updateCredentials(credentials?: string): void {
    this.#update({ credentials });
  }

  #update(change: Partial<Seating>): void {
    this.#seating = { ...this.#seating, ...change };
    if (this.#session) this.connect();
  }

  #setConnected(isConnected: boolean): void {
    if (isConnected === this.isConnected) return;
    this.isConnected = isConnected;
    this.#connectionChanged();
  }

  #report(error: Error): void {
    (this.#options.onError ?? console.error)(error);
  }
}
