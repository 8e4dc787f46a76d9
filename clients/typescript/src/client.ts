// One player's, or one spectator's, connection to a server.

import type { JsonValue } from "@bufbuild/protobuf";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import { defaultStorage } from "#platform";
import { type CallOptions, Calls, type Service } from "./connection/calls.js";
import { Socket } from "./connection/socket.js";
import { Inbox, TournamentWatch } from "./lists.js";
import { Match, type Session, type WatchOptions } from "./match.js";
import {
  ChatService,
  GameService,
  LadderService,
  type Player,
  PlayerService,
  TournamentService,
} from "./messages.js";
import type { TokenStorage } from "./platform/browser.js";
import { isGameId } from "./position.js";
import { isRefused, Refused } from "./refused.js";
import { type GameOptions, type SeatChoice, seatRequest, settings } from "./settings.js";
import { Store } from "./store.js";

export interface ClientOptions {
  /** A token or JWT of your own. A function is asked before each call and connection. */
  token?: string | (() => string | Promise<string>);
  /** Remembers one player under this key, whatever their name. Default: one for each name. */
  profile?: string;
  /** Default: `localStorage`, or in Node a file for each token. `null` remembers nothing. */
  storage?: TokenStorage | null;
}

export interface ClientState {
  connected: boolean;
  /** Why it is not connected. */
  error?: Error;
  /** A spectator has none. */
  player?: Player;
}

export interface CreateOptions extends GameOptions {
  /** Default: `["me", "open"]`. */
  seats?: SeatChoice[];
  /** Fixes all chance, for tests. */
  seed?: number | bigint;
}

export interface FindOptions extends GameOptions {
  /** Default: 2, or the ladder's. */
  seatCount?: number;
  maxRatingGap?: number;
  /** Leaves the waiting game 10 s after the match is closed or its connection is lost. */
  whileWatching?: boolean;
}

/** The token of a player that this client signed up or remembered, and its key in the storage. */
interface OwnToken {
  key: string;
  token: string;
}

/** It is a store too, of whether it is connected and who plays. */
export class Client extends Store<ClientState> {
  readonly url: string;
  /** Every call of the API. Each gets the token, a request id and retries. */
  readonly games: Service<typeof GameService>;
  readonly players: Service<typeof PlayerService>;
  readonly tournaments: Service<typeof TournamentService>;
  readonly ladders: Service<typeof LadderService>;
  readonly chat: Service<typeof ChatService>;

  readonly #options: ClientOptions;
  readonly #calls: Calls;
  readonly #socket: Socket;
  readonly #session: Session;
  #player?: Player;
  #callFailure?: Error;
  #own?: OwnToken;
  #signingInOrOut: Promise<unknown> = Promise.resolve();

  /** Unlike `connect`, it waits for nothing, and `signIn` then tries for as long as it takes. */
  constructor(url: string, options: ClientOptions = {}) {
    super();
    const { token, profile, storage, ...unknown } = options;
    for (const key in unknown) throw new TypeError(`there is no option "${key}"`);
    this.#options = { token, profile, storage };
    this.url = baseUrl(url);
    const getToken = () => this.#currentToken();
    this.#calls = new Calls(this.url, getToken, (error) => {
      this.#callFailure = error;
      if (!this.connected) this.changed();
    });
    this.#socket = new Socket(this.url, getToken, () => this.changed());
    this.games = this.#calls.service(GameService);
    this.tournaments = this.#calls.service(TournamentService);
    this.ladders = this.#calls.service(LadderService);
    this.chat = this.#calls.service(ChatService);
    const players = this.#calls.service(PlayerService);
    this.players = {
      ...players,
      rotateToken: async (request, options) => {
        const reply = await players.rotateToken(request, options);
        const own = this.#own;
        if (own && (options?.token ?? own.token) === own.token)
          this.#keep(own.key, reply.token, this.#player);
        return reply;
      },
    };
    this.#session = {
      socket: this.#socket,
      games: this.games,
      chat: this.chat,
      playerId: () => this.#player?.id,
    };
  }

  get connected(): boolean {
    return this.#socket.isConnected;
  }

  get player(): Player | undefined {
    return this.#player;
  }

  /** The token of the player that this client signed up or remembered. */
  get token(): string | undefined {
    return this.#own?.token;
  }

  /**
   * Becomes the remembered player, or else signs up, if there is a name. With a `profile` or a
   * `token`, another name renames the player. Open watches go on as that player.
   */
  signIn(name?: string): Promise<Player | undefined> {
    return this.#inOrder(() => this.#signIn(name));
  }

  /**
   * Becomes the player who made the code on another device. The token is remembered under the
   * `profile`, or else that player's name, in place of any that was there.
   */
  signInWithCode(code: string): Promise<Player> {
    return this.#inOrder(async () => {
      const { token: given, profile } = this.#options;
      if (given !== undefined) throw new TypeError("give a code or a token, not both");
      const { player, token } = await this.players.signIn({ code }, { token: "" });
      this.#keep(this.#key(profile ?? player!.name), token, player);
      this.#goOn();
      return player!;
    });
  }

  /** Makes a code that signs one more device in as this player, once. */
  async createSignInCode(): Promise<{ code: string; expires: Date }> {
    const { code, expireTime } = await this.players.createSignInCode();
    return { code, expires: timestampDate(expireTime!) };
  }

  /**
   * Ends this device's token, forgets it, and goes on as a spectator. A player with no other
   * device or JWT cannot come back. With `otherDevices`, it ends all their other tokens instead.
   */
  signOut(options: { otherDevices?: boolean } & Pick<CallOptions, "signal"> = {}): Promise<void> {
    const { otherDevices, signal, ...unknown } = options;
    return this.#inOrder(async () => {
      // A misspelt option would end the wrong token.
      for (const key in unknown) throw new TypeError(`there is no option "${key}"`);
      if (otherDevices) await this.players.signOut({ otherDevices }, { signal });
      else await this.#signOut(signal);
    });
  }

  /** Makes the JWT's subject this player, so that a guest keeps their games. */
  async linkJwt(jwt: string): Promise<void> {
    this.#update((await this.players.linkJwt({ jwt })).player);
  }

  /** The two are no longer matched, and this player gets none of the other's messages. */
  block(playerId: string): Promise<void> {
    return this.#block(playerId, false);
  }

  unblock(playerId: string): Promise<void> {
    return this.#block(playerId, true);
  }

  /** Creates a game of "battleship", "salvo", "blue-lagoon", or the custom game of that name. */
  async create<View = JsonValue, Move = JsonValue>(
    game: string,
    options: CreateOptions & WatchOptions<View, Move> = {},
  ): Promise<Match<View, Move>> {
    const { seats, seed, onEvent, after, eventsOnly, ...rest } = options;
    const reply = await this.games.createGame({
      settings: settings(game, rest),
      seats: seats?.map(seatRequest),
      seed: seed === undefined ? undefined : BigInt(seed),
    });
    return new Match(this.#session, reply.game!, { onEvent, after, eventsOnly });
  }

  /** Joins whoever waits for a game with these settings or on this ladder, or else starts to wait. */
  async find<View = JsonValue, Move = JsonValue>(
    game: string | { ladder: string },
    options: FindOptions & WatchOptions<View, Move> = {},
  ): Promise<Match<View, Move>> {
    const { seatCount, maxRatingGap, whileWatching, onEvent, after, eventsOnly, ...rest } = options;
    const request = { settings: settings(game, rest), seatCount, maxRatingGap, whileWatching };
    const reply = await this.games.findGame(request);
    return new Match(this.#session, reply.game!, { onEvent, after, eventsOnly });
  }

  /** Takes a seat in a waiting game, by its id or its join code, or goes back to one's own. */
  async join<View = JsonValue, Move = JsonValue>(
    idOrCode: string,
    options: { seat?: number } & WatchOptions<View, Move> = {},
  ): Promise<Match<View, Move>> {
    const game = isGameId(idOrCode) ? { gameId: idOrCode } : { code: idOrCode };
    const reply = await this.games.joinGame({ ...game, seat: options.seat });
    return new Match(this.#session, reply.game!, options);
  }

  /** Follows a game: as its player if this is one, and else as a spectator. */
  async watch<View = JsonValue, Move = JsonValue>(
    gameId: string,
    options: WatchOptions<View, Move> = {},
  ): Promise<Match<View, Move>> {
    const reply = await this.games.getGame({ gameId });
    return new Match(this.#session, reply.game!, options);
  }

  inbox(): Promise<Inbox> {
    return Inbox.open(this.#session);
  }

  tournament(id: string): Promise<TournamentWatch> {
    return TournamentWatch.open(this.#session, id);
  }

  /** Ends every watch, and fails what is unanswered. Until then, Node keeps running. */
  close(): void {
    this.#calls.close();
    this.#socket.close();
  }

  protected snapshot(): ClientState {
    const error = this.connected ? undefined : (this.#socket.error ?? this.#callFailure);
    return { connected: this.connected, error, player: this.#player };
  }

  get #storage(): TokenStorage | null {
    return this.#options.storage === undefined ? defaultStorage() : this.#options.storage;
  }

  #key(slot: string): string {
    return `tidelog ${this.url} ${slot}`;
  }

  async #currentToken(): Promise<string | undefined> {
    const { token } = this.#options;
    return (typeof token === "function" ? await token() : (token ?? this.#own?.token))?.trim();
  }

  /** One at a time, or a double click would make two players. */
  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#signingInOrOut.then(work);
    this.#signingInOrOut = done.catch(() => {});
    return done;
  }

  async #signOut(signal?: AbortSignal): Promise<void> {
    const token = await this.#currentToken();
    if (!token) return;
    const [given, own, player] = [this.#options.token, this.#own, this.#player];
    // The socket drops the token first, or its watches would end with it.
    if (own) this.#storage?.removeItem(own.key);
    this.#options.token = this.#own = this.#player = undefined;
    this.#socket.restart();
    this.#goOn();
    try {
      await this.players.signOut({}, { token, signal });
    } catch (error) {
      // Another device has ended it, or a try whose reply was lost.
      if (isRefused(error, "INVALID_TOKEN")) return;
      if (error instanceof Refused) {
        if (own) this.#storage?.setItem(own.key, own.token);
        [this.#options.token, this.#own, this.#player] = [given, own, player];
        this.#socket.restart();
        this.#goOn();
      }
      throw error;
    }
  }

  async #block(playerId: string, unblock: boolean): Promise<void> {
    await this.players.blockPlayer({ playerId, unblock });
    this.#update((await this.players.getPlayer()).player);
  }

  /** Somebody else may have signed in while the call was on its way. */
  #update(player?: Player): void {
    if (player?.id !== this.#player?.id) return;
    this.#player = player;
    this.changed();
  }

  /** The socket may be idle: it has not begun, or its token was refused. */
  #goOn(): void {
    this.#socket.start();
    this.changed();
  }

  async #signIn(name?: string): Promise<Player | undefined> {
    const { token, profile } = this.#options;
    const slot = profile ?? name;
    if (token !== undefined) this.#player = await this.#whoHasTheToken();
    else if (slot !== undefined) await this.#recall(this.#key(slot), name);

    const renames = token !== undefined || profile !== undefined;
    if (renames && name !== undefined && name !== this.#player?.name) {
      this.#player = (await this.players.updatePlayer({ name })).player;
    }
    this.#goOn();
    return this.#player;
  }

  async #whoHasTheToken(): Promise<Player | undefined> {
    try {
      return (await this.players.getPlayer()).player;
    } catch (error) {
      // The operator's token is good, and no player's.
      if (error instanceof Refused && error.reason !== "INVALID_TOKEN") return undefined;
      throw error;
    }
  }

  async #recall(key: string, name?: string): Promise<void> {
    const storage = this.#storage;
    const stored = () => storage?.getItem(key) ?? undefined;
    const known = stored() ?? (this.#own?.key === key ? this.#own.token : undefined);
    if (known) {
      try {
        const { player } = await this.players.getPlayer({}, { token: known });
        return this.#become({ key, token: known }, player);
      } catch (error) {
        // The player was erased, or the server has a new database.
        if (!isRefused(error, "INVALID_TOKEN")) throw error;
      }
    }
    if (name === undefined) return this.#become();
    const { player, token } = await this.players.createPlayer({ name }, { token: "" });
    // Another tab may have been quicker, and its player may have a seat by now.
    if (stored() && stored() !== known) return this.#recall(key, name);
    this.#keep(key, token, player);
  }

  #keep(key: string, token: string, player?: Player): void {
    this.#storage?.setItem(key, token);
    this.#become({ key, token }, player);
  }

  #become(own?: OwnToken, player?: Player): void {
    const isNew = own?.token !== this.#own?.token;
    this.#own = own;
    this.#player = player;
    if (isNew) this.#socket.restart();
  }
}

/** Takes "example.com:50051" too, as the terminal does. */
function baseUrl(address: string): string {
  const text = String(address).trim();
  const full = text.includes("://") ? text.replace(/^ws/, "http") : `http://${text}`;
  try {
    const { protocol, origin, pathname } = new URL(full);
    if (address && /^https?:$/.test(protocol)) return origin + pathname.replace(/\/+$/, "");
  } catch {
    // The message below names the address, and that of `URL` does not.
  }
  throw new TypeError(`"${text}" is no server's address, such as "http://127.0.0.1:50051"`);
}
