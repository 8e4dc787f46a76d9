// One board's connection to one game, as one seat or as a spectator.
import { Client } from "../../client.js";
import { Outcome_Reason } from "../../messages.js";
import { isGameId, position, seatsOf, step } from "../../position.js";
import { tidelogName, toMove } from "../actions.js";
import { unpack } from "../key-order.js";
import { History } from "./history.js";
import { gameInRoom } from "./rooms.js";
export class Session {
    #rules;
    #board;
    #client;
    #seat;
    #history;
    #match;
    #initialState;
    #isClosed = false;
    /** Actions and showings go one at a time, in order. */
    #queue = Promise.resolve();
    #unanswered = 0;
    /** The position that the board has, and the `_stateID` that its next action must start from. */
    #shown = 0;
    #nextStateID = 0;
    #isGuessing = false;
    constructor(rules, seating, options, board) {
        const { playerID, credentials } = seating;
        const seat = playerID == null || playerID === "" ? undefined : Number(playerID);
        // A player for each seat, so that two boards on one page are two players.
        const profile = seat === undefined ? undefined : `boardgame.io ${seat}`;
        const identity = credentials ? { token: credentials } : { profile, storage: options.storage };
        this.#rules = rules;
        this.#board = board;
        this.#seat = seat;
        this.#history = new History(seat);
        this.#client = new Client(options.server, identity);
        // Later, since React may close this session at once, and nobody should be signed up for it.
        this.#enqueue(() => this.#open(seating, options));
    }
    close() {
        this.#isClosed = true;
        this.#client.close();
    }
    /** `before` is the board's state, before its own guess at what the action does. */
    send(before, action) {
        this.#unanswered++;
        this.#isGuessing = true;
        this.#enqueue(async () => {
            try {
                await this.#play(before, action);
            }
            finally {
                this.#unanswered--;
                this.show();
            }
        });
    }
    /** Gives the board the server's position, unless it has it, or waits for an answer. */
    show() {
        this.#enqueue(async () => {
            const { sequence, stateID, log, opening } = this.#history;
            const game = this.#match?.getSnapshot();
            if (!game || !opening || game.sequence !== sequence || this.#unanswered > 0)
                return;
            if (sequence === this.#shown && !this.#isGuessing)
                return;
            this.#initialState ??= this.#stateOf(await this.#gameAt(opening), 0);
            // A player who holds several seats is sent the view of only one.
            const isOurs = game.state.case === "custom" && game.state.value.seat === this.#seat;
            const state = this.#stateOf(isOurs ? game : await this.#gameAt(sequence), stateID);
            if (this.#isClosed || this.#unanswered > 0)
                return;
            [this.#shown, this.#nextStateID, this.#isGuessing] = [sequence, stateID, false];
            const filteredMetadata = game.seats.map(({ name }, id) => ({ id, name }));
            this.#board.show({ state, log, filteredMetadata, initialState: this.#initialState });
        });
    }
    #enqueue(work) {
        this.#queue = this.#queue
            .then(() => (this.#isClosed ? undefined : work()))
            .catch((error) => void (this.#isClosed || this.#board.report(error)));
    }
    async #open(seating, options) {
        const { matchID, playerID, credentials, numPlayers = 2 } = seating;
        const [client, seat] = [this.#client, this.#seat];
        if (seat !== undefined && !/^\d{1,2}$/.test(`${playerID}`)) {
            throw new TypeError(`a playerID is a seat's number, such as "0", and not "${playerID}"`);
        }
        const signsUp = seat !== undefined && !credentials;
        await client.signIn(signsUp ? (options.name ?? `Player ${seat}`) : undefined);
        const game = options.game ?? tidelogName(this.#rules.name);
        const room = { game, matchID, numPlayers, setupData: options.setupData };
        const gameId = isGameId(matchID) ? matchID : await gameInRoom(client, room, seat);
        const found = (await client.games.getGame({ gameId })).game;
        if (seat !== undefined && !seatsOf(found, client.player?.id).includes(seat)) {
            await client.games.joinGame({ gameId, seat });
        }
        for await (const { event } of client.games.replayGame({ gameId, eventsOnly: true })) {
            if (event)
                this.#history.add(step(event, ""));
        }
        this.#match = await client.watch(gameId, {
            after: this.#history.sequence,
            onEvent: (it) => this.#history.add(it),
        });
        this.#match.subscribe(({ connected, error, over }) => {
            if (this.#isClosed)
                return;
            if (error)
                this.#board.report(error);
            if (over && !this.#history.opening) {
                this.#board.report(new Error(`game ${gameId} was called off before it started`));
            }
            this.#board.showConnection(connected);
            this.show();
        });
    }
    async #play(before, action) {
        const [match, seat, history] = [this.#match, this.#seat, this.#history];
        if (seat === undefined)
            throw new Error("a client without a playerID cannot move");
        if (!match || !before || !this.#shown)
            throw new Error("the game has not started");
        const { type, payload } = action;
        const move = type === "MAKE_MOVE" && this.#rules.flow.getMove(before.ctx, payload.type, `${seat}`);
        const mayBeStale = move && move.ignoreStaleStateID;
        // As boardgame.io's server does, which stops a double click. Other seats' moves are left to `seen`.
        if (before._stateID !== this.#nextStateID && !mayBeStale) {
            throw new Error(`"${payload.type ?? type}" was sent before the last action had an answer`);
        }
        const seen = mayBeStale ? history.sequence : Math.max(this.#shown, history.lastOwn);
        if (type === "UNDO") {
            await match.undo({ seat });
        }
        else {
            const chosen = type === "REDO" ? history.undone.at(-1) : toMove(action);
            if (!chosen)
                throw new Error("there is no move to redo");
            history.isRedoing = type === "REDO";
            await match.move(chosen, { seat, seen }).finally(() => (history.isRedoing = false));
        }
        if (type !== "PLUGIN")
            this.#nextStateID++;
    }
    async #gameAt(atSequence) {
        const kind = this.#seat === undefined
            ? { case: "spectator", value: true }
            : { case: "seat", value: this.#seat };
        const request = { gameId: this.#match.id, atSequence, viewpoint: { kind } };
        return (await this.#client.games.getGame(request)).game;
    }
    #stateOf(game, _stateID) {
        const { view } = position(game);
        if (!view?.ctx)
            throw new Error(`game ${game.id} has no view from fromBoardgameIO`);
        const state = { ...unpack(view), _stateID, _undo: [], _redo: [] };
        if (!game.outcome || state.ctx.gameover !== undefined)
            return state;
        // The game has ended without its rules, as by a resignation or a clock.
        const winners = game.outcome.winners.map(String);
        const reason = Outcome_Reason[game.outcome.reason]?.toLowerCase();
        const result = winners.length === 0 ? { draw: true } : { winner: winners[0], winners };
        return { ...state, ctx: { ...state.ctx, gameover: { ...result, reason } } };
    }
}
