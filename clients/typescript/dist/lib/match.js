// One game, kept current.
import { create } from "@bufbuild/protobuf";
import { durationFromMs, durationMs } from "@bufbuild/protobuf/wkt";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Chat } from "./chat.js";
import { HEARTBEAT, requestId } from "./connection/retries.js";
import { Game_Status, MoveSchema, Proposal_Kind, SeatSchema, } from "./messages.js";
import { position, seatsOf, seatToPlay, step, toMove } from "./position.js";
import { Presence } from "./presence.js";
import { botLevel } from "./settings.js";
import { notify, Watch } from "./store.js";
const PROPOSALS = {
    draw: Proposal_Kind.DRAW,
    abort: Proposal_Kind.ABORT,
    takeback: Proposal_Kind.TAKEBACK,
    pause: Proposal_Kind.PAUSE,
    resume: Proposal_Kind.RESUME,
};
export class Match extends Watch {
    id;
    #session;
    #options;
    #game;
    /** When `#game` came, by a clock that nobody sets. */
    #gameTime = performance.now();
    /** The last event that `onEvent` has had. */
    #heard;
    #text = "";
    #pendingMoves = 0;
    /** The position that `myTurns` has handed out, until it is moved in. */
    #turn;
    /** The last event, while it waits for the answers to calls: see `#beforeTheEnd`. */
    #ending;
    #unanswered = 0;
    #chat;
    #presence;
    /** A client makes it: see `create`, `find`, `join` and `watch` there. */
    constructor(session, game, options) {
        super(session.socket);
        this.id = game.id;
        this.#session = session;
        this.#options = options;
        const isOver = game.status === Game_Status.FINISHED;
        this.#game = options.eventsOnly && !isOver ? { ...game, state: { case: undefined } } : game;
        this.#heard = options.after ?? game.sequence;
        if (isOver && this.#heard === game.sequence)
            this.end();
        else
            this.begin();
    }
    /**
     * Plays a move, exactly once. When it resolves, the move is on disk and in the snapshot.
     * While the server is away it waits. It fails with a `Refused`.
     */
    async move(move, options = {}) {
        const request = {
            gameId: this.id,
            seat: this.#seat(options),
            move: toMove(this.#game, move),
            requestId: requestId(),
            seenSequence: options.seen ?? this.#turn ?? this.#game.sequence,
        };
        this.#pendingMoves++;
        try {
            const reply = this.#beforeTheEnd(this.#send(request));
            this.changed();
            const last = (await reply).at(-1);
            this.#turn = undefined;
            await this.#reach(last?.sequence ?? request.seenSequence + 1);
        }
        finally {
            this.#pendingMoves--;
            this.changed();
        }
    }
    /** Plays a move as a person types it, in any game. */
    moveText(text, options) {
        return this.move(create(MoveSchema, { kind: { case: "text", value: text } }), options);
    }
    /** Yields once for each position in which this player must move, until the game is over. */
    async *myTurns() {
        let offered = 0;
        for await (const game of this) {
            if (!game.myTurn || game.sequence === offered)
                continue;
            this.#turn = offered = game.sequence;
            try {
                yield game;
            }
            finally {
                this.#turn = undefined;
            }
        }
    }
    /** What a bot would play. `move` takes it. */
    async hint(options = {}) {
        return (await this.#session.games.suggestMove(this.#about(options))).move;
    }
    resign(options = {}) {
        return this.#show(this.#session.games.resign(this.#about(options)));
    }
    /** Takes the last move back, where a custom game's rules allow that. */
    undo(options = {}) {
        return this.#show(this.#session.games.undoMove(this.#about(options)));
    }
    /** A pause needs its `seconds`. */
    propose(kind, options = {}) {
        const pause = options.seconds ? durationFromMs(1000 * options.seconds) : undefined;
        const request = { ...this.#about(options), kind: PROPOSALS[kind], pause };
        return this.#show(this.#session.games.propose(request));
    }
    /** Answers the snapshot's `proposal`. */
    answer(accept, options = {}) {
        const proposalSequence = this.#game.proposal?.sequence;
        const request = { ...this.#about(options), proposalSequence, accept };
        return this.#show(this.#session.games.answerProposal(request));
    }
    /**
     * Starts a waiting game with whoever has come, for its creator. Bots of this level take the
     * other seats. With none, those are removed, and the rest are numbered anew.
     */
    async start(bot) {
        const level = botLevel(bot);
        if (bot !== undefined && !level) {
            const choices = '"random", "casual", "strong" or "expert"';
            throw new TypeError(`a bot is ${choices}, and not ${JSON.stringify(bot)}`);
        }
        await this.#show(this.#session.games.startGame({ gameId: this.id, bot: level }));
    }
    /** The game's messages. The first call starts to watch them, and later ones give the same store. */
    chat() {
        return (this.#chat ??= new Chat(this.#session, this.id, () => this.#channel()));
    }
    /** Who is at the game. The first call starts to watch that, and later ones give the same store. */
    presence() {
        return (this.#presence ??= new Presence(this.#session.socket, this.id));
    }
    /** Stops watching the game, and its chat and presence, which outlast its end. */
    close() {
        this.#showEnding();
        this.#chat?.close();
        this.#presence?.close();
        super.close();
    }
    /** Gives the seat up, before the start. */
    async leave(options = {}) {
        await this.#session.games.leaveGame(this.#about(options));
    }
    /**
     * The milliseconds that a seat has for its move, or would have. They run down by the server's
     * time, also while the connection is down. Undefined with no clock.
     */
    timeLeft(seat) {
        const { deadline, timeLeft } = this.#game.seats[seat] ?? {};
        if (deadline && this.#game.serverTime)
            return this.#timeUntil(deadline);
        const limits = [timeLeft, this.#game.settings?.clock?.perMove];
        const set = limits.filter((limit) => limit !== undefined);
        return set.length ? Math.min(...set.map(durationMs)) : undefined;
    }
    /** The same for a custom game's timed phase. */
    phaseTimeLeft() {
        const { state, serverTime } = this.#game;
        const deadline = state.case === "custom" ? state.value.phaseDeadline : undefined;
        return deadline && serverTime && this.#timeUntil(deadline);
    }
    snapshot() {
        const game = position(this.#game, this.#session.playerId());
        const pending = this.#pendingMoves > 0;
        const myTurn = game.myTurn && !pending && !this.hasEnded;
        return Object.assign(game, { myTurn, pending, text: this.#text }, this.liveness);
    }
    ask() {
        const isFull = !this.#options.eventsOnly;
        // The last event comes again, for the server's time now and the secrets of a new token.
        const afterSequence = isFull ? Math.max(0, this.#heard - 1) : this.#heard;
        const value = { gameId: this.id, afterSequence, includeGame: isFull, includeText: isFull };
        return { case: "watch", value: { ...value, heartbeat: HEARTBEAT } };
    }
    hear(answer) {
        if (answer.case !== "watched" || !answer.value.event || this.hasEnded)
            return;
        const isEnd = answer.value.event.kind.case === "finished";
        if (isEnd && this.#unanswered > 0)
            this.#ending = answer.value;
        else
            this.#take(answer.value);
    }
    end(error) {
        if (error)
            this.#showEnding();
        if (!this.#ending)
            super.end(error);
    }
    /**
     * The game's end is shown only once this call has its answer, which comes after it. A program
     * may well close the client at the end, and would fail a call that has worked.
     */
    async #beforeTheEnd(call) {
        this.#unanswered++;
        try {
            return await call;
        }
        finally {
            if (--this.#unanswered === 0)
                this.#showEnding();
        }
    }
    #showEnding() {
        const ending = this.#ending;
        this.#ending = undefined;
        if (ending)
            this.#take(ending);
    }
    #take({ event, game, text }) {
        if (!event)
            return;
        const isLatest = event.sequence >= this.#game.sequence;
        if (isLatest) {
            this.#text = text;
            if (game)
                [this.#game, this.#gameTime] = [game, performance.now()];
            else
                this.#follow(event);
            this.invalidate();
            this.#chat?.followChannel();
        }
        if (event.sequence > this.#heard) {
            this.#heard = event.sequence;
            const { onEvent } = this.#options;
            const after = onEvent && game && position(game, this.#session.playerId());
            if (onEvent)
                notify(onEvent, step(event, text, after));
        }
        if (event.kind.case === "finished")
            this.end();
        else if (isLatest)
            this.changed();
    }
    #follow({ sequence, seat, seatsToMove, kind }) {
        const game = this.#game;
        game.sequence = sequence;
        game.seatsToMove = seatsToMove;
        if (kind.case === "started")
            [game.status, game.joinCode] = [Game_Status.PLAYING, ""];
        else if (kind.case === "reseated")
            game.seats = kind.value.seats;
        else if (kind.case === "joined" || kind.case === "left") {
            const changed = create(SeatSchema);
            if (kind.case === "joined")
                changed.occupant = { case: "playerId", value: kind.value.playerId };
            game.seats = game.seats.map((it, at) => (at === seat ? changed : it));
        }
    }
    #channel() {
        if (seatsOf(this.#game, this.#session.playerId()).length === 0)
            return "spectators";
        return this.#game.status === Game_Status.FINISHED ? "both" : "players";
    }
    /** Resolves with those of the move's events that the watch may not have brought yet. */
    #send(request) {
        const { socket, games } = this.#session;
        return new Promise((resolve, reject) => {
            socket.open({
                ask: () => ({ case: "move", value: request }),
                hear: (answer) => resolve(answer.case === "moved" ? answer.value.events : []),
                end: (error) => error && reject(error),
                sendAlone: () => resolve(games.makeMove(request).then(({ events }) => events)),
            });
        });
    }
    #seat({ seat }) {
        if (seat !== undefined)
            return seat;
        const mySeats = seatsOf(this.#game, this.#session.playerId());
        return mySeats.length > 1 ? seatToPlay(this.#game, mySeats) : undefined;
    }
    #about(options) {
        return { gameId: this.id, seat: this.#seat(options) };
    }
    /** The watch is the only source of positions, so that they come in order and with their events. */
    async #show(reply) {
        await this.#reach((await this.#beforeTheEnd(reply)).game.sequence);
    }
    async #reach(sequence) {
        while (this.#game.sequence < sequence && !this.hasEnded)
            await this.nextChange();
    }
    #timeUntil(deadline) {
        const now = timestampMs(this.#game.serverTime) + performance.now() - this.#gameTime;
        return Math.max(0, timestampMs(deadline) - now);
    }
}
