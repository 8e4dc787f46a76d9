// One player's, or one spectator's, connection to a server.
import { timestampDate } from "@bufbuild/protobuf/wkt";
import { defaultStorage } from "#platform";
import { Calls } from "./connection/calls.js";
import { Socket } from "./connection/socket.js";
import { Inbox, TournamentWatch } from "./lists.js";
import { Match } from "./match.js";
import { ChatService, GameService, LadderService, PlayerService, TournamentService, } from "./messages.js";
import { isGameId } from "./position.js";
import { isRefused, Refused } from "./refused.js";
import { seatRequest, settings } from "./settings.js";
import { Store } from "./store.js";
/** It is a store too, of whether it is connected and who plays. */
export class Client extends Store {
    url;
    /** Every call of the API. Each gets the token, a request id and retries. */
    games;
    players;
    tournaments;
    ladders;
    chat;
    #options;
    #calls;
    #socket;
    #session;
    #player;
    #callFailure;
    #own;
    #signingInOrOut = Promise.resolve();
    /** Unlike `connect`, it waits for nothing, and `signIn` then tries for as long as it takes. */
    constructor(url, options = {}) {
        super();
        const { token, profile, storage, ...unknown } = options;
        for (const key in unknown)
            throw new TypeError(`there is no option "${key}"`);
        this.#options = { token, profile, storage };
        this.url = baseUrl(url);
        const getToken = () => this.#currentToken();
        this.#calls = new Calls(this.url, getToken, (error) => {
            this.#callFailure = error;
            if (!this.connected)
                this.changed();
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
    get connected() {
        return this.#socket.isConnected;
    }
    get player() {
        return this.#player;
    }
    /** The token of the player that this client signed up or remembered. */
    get token() {
        return this.#own?.token;
    }
    /**
     * Becomes the remembered player, or else signs up, if there is a name. With a `profile` or a
     * `token`, another name renames the player. Open watches go on as that player.
     */
    signIn(name) {
        return this.#inOrder(() => this.#signIn(name));
    }
    /**
     * Becomes the player who made the code on another device. The token is remembered under the
     * `profile`, or else that player's name, in place of any that was there.
     */
    signInWithCode(code) {
        return this.#inOrder(async () => {
            const { token: given, profile } = this.#options;
            if (given !== undefined)
                throw new TypeError("give a code or a token, not both");
            const { player, token } = await this.players.signIn({ code }, { token: "" });
            this.#keep(this.#key(profile ?? player.name), token, player);
            this.#goOn();
            return player;
        });
    }
    /** Makes a code that signs one more device in as this player, once. */
    async createSignInCode() {
        const { code, expireTime } = await this.players.createSignInCode();
        return { code, expires: timestampDate(expireTime) };
    }
    /**
     * Ends this device's token, forgets it, and goes on as a spectator. A player with no other
     * device or JWT cannot come back. With `otherDevices`, it ends all their other tokens instead.
     */
    signOut(options = {}) {
        const { otherDevices, signal, ...unknown } = options;
        return this.#inOrder(async () => {
            // A misspelt option would end the wrong token.
            for (const key in unknown)
                throw new TypeError(`there is no option "${key}"`);
            if (otherDevices)
                await this.players.signOut({ otherDevices }, { signal });
            else
                await this.#signOut(signal);
        });
    }
    /** Makes the JWT's subject this player, so that a guest keeps their games. */
    async linkJwt(jwt) {
        this.#update((await this.players.linkJwt({ jwt })).player);
    }
    /** The two are no longer matched, and this player gets none of the other's messages. */
    block(playerId) {
        return this.#block(playerId, false);
    }
    unblock(playerId) {
        return this.#block(playerId, true);
    }
    /** Creates a game of "battleship", "salvo", "blue-lagoon", or the custom game of that name. */
    async create(game, options = {}) {
        const { seats, seed, onEvent, after, eventsOnly, ...rest } = options;
        const reply = await this.games.createGame({
            settings: settings(game, rest),
            seats: seats?.map(seatRequest),
            seed: seed === undefined ? undefined : BigInt(seed),
        });
        return new Match(this.#session, reply.game, { onEvent, after, eventsOnly });
    }
    /** Joins whoever waits for a game with these settings or on this ladder, or else starts to wait. */
    async find(game, options = {}) {
        const { seatCount, maxRatingGap, whileWatching, onEvent, after, eventsOnly, ...rest } = options;
        const request = { settings: settings(game, rest), seatCount, maxRatingGap, whileWatching };
        const reply = await this.games.findGame(request);
        return new Match(this.#session, reply.game, { onEvent, after, eventsOnly });
    }
    /** Takes a seat in a waiting game, by its id or its join code, or goes back to one's own. */
    async join(idOrCode, options = {}) {
        const game = isGameId(idOrCode) ? { gameId: idOrCode } : { code: idOrCode };
        const reply = await this.games.joinGame({ ...game, seat: options.seat });
        return new Match(this.#session, reply.game, options);
    }
    /** Follows a game: as its player if this is one, and else as a spectator. */
    async watch(gameId, options = {}) {
        const reply = await this.games.getGame({ gameId });
        return new Match(this.#session, reply.game, options);
    }
    inbox() {
        return Inbox.open(this.#session);
    }
    tournament(id) {
        return TournamentWatch.open(this.#session, id);
    }
    /** Ends every watch, and fails what is unanswered. Until then, Node keeps running. */
    close() {
        this.#calls.close();
        this.#socket.close();
    }
    snapshot() {
        const error = this.connected ? undefined : (this.#socket.error ?? this.#callFailure);
        return { connected: this.connected, error, player: this.#player };
    }
    get #storage() {
        return this.#options.storage === undefined ? defaultStorage() : this.#options.storage;
    }
    #key(slot) {
        return `tidelog ${this.url} ${slot}`;
    }
    async #currentToken() {
        const { token } = this.#options;
        return (typeof token === "function" ? await token() : (token ?? this.#own?.token))?.trim();
    }
    /** One at a time, or a double click would make two players. */
    #inOrder(work) {
        const done = this.#signingInOrOut.then(work);
        this.#signingInOrOut = done.catch(() => { });
        return done;
    }
    async #signOut(signal) {
        const token = await this.#currentToken();
        if (!token)
            return;
        const [given, own, player] = [this.#options.token, this.#own, this.#player];
        // The socket drops the token first, or its watches would end with it.
        if (own)
            this.#storage?.removeItem(own.key);
        this.#options.token = this.#own = this.#player = undefined;
        this.#socket.restart();
        this.#goOn();
        try {
            await this.players.signOut({}, { token, signal });
        }
        catch (error) {
            // Another device has ended it, or a try whose reply was lost.
            if (isRefused(error, "INVALID_TOKEN"))
                return;
            if (error instanceof Refused) {
                if (own)
                    this.#storage?.setItem(own.key, own.token);
                [this.#options.token, this.#own, this.#player] = [given, own, player];
                this.#socket.restart();
                this.#goOn();
            }
            throw error;
        }
    }
    async #block(playerId, unblock) {
        await this.players.blockPlayer({ playerId, unblock });
        this.#update((await this.players.getPlayer()).player);
    }
    /** Somebody else may have signed in while the call was on its way. */
    #update(player) {
        if (player?.id !== this.#player?.id)
            return;
        this.#player = player;
        this.changed();
    }
    /** The socket may be idle: it has not begun, or its token was refused. */
    #goOn() {
        this.#socket.start();
        this.changed();
    }
    async #signIn(name) {
        const { token, profile } = this.#options;
        const slot = profile ?? name;
        if (token !== undefined)
            this.#player = await this.#whoHasTheToken();
        else if (slot !== undefined)
            await this.#recall(this.#key(slot), name);
        const renames = token !== undefined || profile !== undefined;
        if (renames && name !== undefined && name !== this.#player?.name) {
            this.#player = (await this.players.updatePlayer({ name })).player;
        }
        this.#goOn();
        return this.#player;
    }
    async #whoHasTheToken() {
        try {
            return (await this.players.getPlayer()).player;
        }
        catch (error) {
            // The operator's token is good, and no player's.
            if (error instanceof Refused && error.reason !== "INVALID_TOKEN")
                return undefined;
            throw error;
        }
    }
    async #recall(key, name) {
        const storage = this.#storage;
        const stored = () => storage?.getItem(key) ?? undefined;
        const known = stored() ?? (this.#own?.key === key ? this.#own.token : undefined);
        if (known) {
            try {
                const { player } = await this.players.getPlayer({}, { token: known });
                return this.#become({ key, token: known }, player);
            }
            catch (error) {
                // The player was erased, or the server has a new database.
                if (!isRefused(error, "INVALID_TOKEN"))
                    throw error;
            }
        }
        if (name === undefined)
            return this.#become();
        const { player, token } = await this.players.createPlayer({ name }, { token: "" });
        // Another tab may have been quicker, and its player may have a seat by now.
        if (stored() && stored() !== known)
            return this.#recall(key, name);
        this.#keep(key, token, player);
    }
    #keep(key, token, player) {
        this.#storage?.setItem(key, token);
        this.#become({ key, token }, player);
    }
    #become(own, player) {
        const isNew = own?.token !== this.#own?.token;
        this.#own = own;
        this.#player = player;
        if (isNew)
            this.#socket.restart();
    }
}
/** Takes "example.com:50051" too, as the terminal does. */
function baseUrl(address) {
    const text = String(address).trim();
    const full = text.includes("://") ? text.replace(/^ws/, "http") : `http://${text}`;
    try {
        const { protocol, origin, pathname } = new URL(full);
        if (address && /^https?:$/.test(protocol))
            return origin + pathname.replace(/\/+$/, "");
    }
    catch {
        // The message below names the address, and that of `URL` does not.
    }
    throw new TypeError(`"${text}" is no server's address, such as "http://127.0.0.1:50051"`);
}
