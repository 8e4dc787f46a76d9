// boardgame.io's log and `_stateID`, and what `redo` would play, from a game's events.
export class History {
    /** The last event that it has had. */
    sequence = 0;
    /** The set-up's event, and this seat's last move or undo. */
    opening;
    lastOwn = 0;
    stateID = 0;
    log = [];
    /** This seat's moves that were undone, while nothing else has happened. The next is last. */
    undone = [];
    isRedoing = false;
    #seat;
    /** Each move that stands, if this viewer knows it, and where it was made. */
    #moves = [];
    constructor(seat) {
        this.#seat = seat;
    }
    add({ event, move, announcement }) {
        const { sequence, seat, kind } = event;
        this.sequence = sequence;
        if (kind.case === "custom")
            this.opening ??= sequence;
        if (seat === undefined || (kind.case !== "custom" && kind.case !== "takenBack"))
            return;
        const isOwn = seat === this.#seat;
        if (isOwn)
            this.lastOwn = sequence;
        if (kind.case === "takenBack") {
            const last = this.#moves.pop();
            if (isOwn && last?.move)
                this.undone.push(last.move);
            const action = { type: "UNDO", payload: { type: null, args: null, playerID: `${seat}` } };
            return this.#append([{ turn: 0, phase: null, ...last?.entry, action, _stateID: 0 }]);
        }
        const { log = [] } = (announcement ?? {});
        for (const { action } of log) {
            // An announcement is the same for everyone, and a player may see their own arguments.
            if (isOwn && action.type === "MAKE_MOVE")
                action.payload.args ??= move?.args;
        }
        this.#moves.push({ move, entry: log[0] });
        if (isOwn && this.isRedoing)
            this.undone.pop();
        else
            this.undone = [];
        this.#append(log);
    }
    #append(entries) {
        this.log = [...this.log, ...entries.map((entry) => ({ ...entry, _stateID: this.stateID }))];
        this.stateID++;
    }
}
