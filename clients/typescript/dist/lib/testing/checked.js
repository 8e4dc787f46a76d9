// Holds each answer of the rules to its shape and its limits, as src/custom/engine/checked.rs does.
import * as limits from "../gen/host/limits.js";
import { host, RulesFault } from "./host.js";
const isList = (value) => Array.isArray(value);
const isObject = (value) => typeof value === "object" && value !== null;
const levels = (value) => isObject(value)
    ? 1 + Object.values(value).reduce((n, it) => Math.max(n, levels(it)), 0)
    : 0;
/** The end of a sentence that begins with the value's name, if it is too large. */
export function excess(value, bytes) {
    if (levels(value) > limits.MAX_JSON_DEPTH) {
        return `is nested deeper than the limit of ${limits.MAX_JSON_DEPTH} levels`;
    }
    if (Buffer.byteLength(JSON.stringify(value)) > bytes) {
        return `is larger than the limit of ${bytes} bytes of JSON`;
    }
}
export function within(part, what, value, bytes) {
    const problem = excess(value, bytes);
    if (problem)
        throw new RulesFault(part, `gave ${what} that ${problem}`);
    return value;
}
function wrongShape(part, wanted, got) {
    throw new RulesFault(part, `must return ${wanted}, not ${JSON.stringify(got).slice(0, 80)}`);
}
export class CheckedRules {
    call;
    about;
    seats;
    constructor(rules, count) {
        this.call = host(rules);
        const about = this.call("describe");
        if ("problem" in about)
            throw new TypeError(about.problem);
        const [fewest, most] = about.seats;
        if (fewest < 1 || fewest > most || most > limits.MAX_SEATS) {
            throw new RulesFault("seats", `must be the fewest and the most, from 1 to ${limits.MAX_SEATS}`);
        }
        count ??= fewest;
        if (!Number.isInteger(count) || count < fewest || count > most) {
            throw new RangeError(`${about.name} takes ${fewest} to ${most} seats, not ${count}`);
        }
        this.about = about;
        this.seats = Array.from({ length: count }, (_, seat) => seat);
    }
    #areSeats(got) {
        return isList(got) && got.every((seat) => this.seats.includes(seat));
    }
    /** The state as this part has left it. */
    stateAfter(part) {
        let state;
        try {
            state = this.call("state");
        }
        catch (error) {
            if (error instanceof RulesFault)
                error.message = error.message.replace("state", part);
            throw error;
        }
        if (!isObject(state) || isList(state))
            wrongShape(part, "the state, as an object", state);
        return within(part, "a state", state, limits.MAX_STATE_BYTES);
    }
    checkLog(part, { draws, lines }) {
        const { MAX_DRAWS, MAX_LINES, MAX_LINES_BYTES } = limits;
        const bytes = Buffer.byteLength(lines.map((line) => line.text).join(""));
        if (draws > MAX_DRAWS) {
            throw new RulesFault(part, `drew more than the limit of ${MAX_DRAWS} random numbers`);
        }
        if (lines.length > MAX_LINES || bytes > MAX_LINES_BYTES) {
            const limit = `${MAX_LINES} lines or ${MAX_LINES_BYTES} bytes`;
            throw new RulesFault(part, `said more than the limit of ${limit}`);
        }
        if (!lines.every((line) => this.#areSeats(line.to))) {
            throw new RulesFault(part, "said a line to a seat that is not there");
        }
    }
    /** In order, and `undefined` if the game lacks the part. */
    seatsFrom(part) {
        if (this.about.has[part] === false)
            return undefined;
        const got = this.call(part);
        if (this.#areSeats(got))
            return this.seats.filter((seat) => got.includes(seat));
        wrongShape(part, `a list of seats from 0 to ${this.seats.length - 1}`, got);
    }
    teams() {
        const got = this.about.has.teams ? this.call("teams") : [];
        if (isList(got) && got.every((team) => this.#areSeats(team))) {
            const [members, count] = [got.flat(), this.seats.length];
            if (members.length === 0)
                return [];
            if (members.length === count && new Set(members).size === count)
                return got;
        }
        wrongShape("teams", "lists of seats, with each seat in one", got);
    }
    phase() {
        const got = this.about.has.phase ? this.call("phase") : null;
        if (got === null)
            return null;
        const { name, seconds = null, secret = null, ...rest } = got;
        const want = (wanted) => wrongShape("phase", wanted, got);
        if (typeof name !== "string" ||
            (seconds !== null && typeof seconds !== "number") ||
            (secret !== null && typeof secret !== "boolean") ||
            Object.keys(rest).length > 0) {
            return want("null, or { name, seconds, secret }");
        }
        if (!name || [...name].length > limits.MAX_PHASE_NAME_CHARS || /\p{Cc}/u.test(name)) {
            want(`a name that is one line of 1 to ${limits.MAX_PHASE_NAME_CHARS} characters`);
        }
        if (seconds === null) {
            if (secret)
                want("`seconds` for a secret phase, or its end would tell who has moved");
            return { name };
        }
        if (seconds < 0.001 || seconds > 365 * 24 * 3600)
            want("`seconds` from 0.001 to 365 days");
        if (!this.about.has.timeout) {
            throw new RulesFault("phase", "has `seconds`, so the game needs `timeout`");
        }
        return { name, seconds, ...(secret && { secret }) };
    }
    scores() {
        const [got, count] = [this.call("scores"), this.seats.length];
        const isScore = (it) => typeof it === "number" && (it | 0) === it;
        if (isList(got) && got.length === count && got.every(isScore))
            return got;
        wrongShape("scores", `a list of ${count} whole numbers of 32 bits`, got);
    }
    /** `undefined` if the game does not list its moves. It may list only `chosen`, if that is legal. */
    moves(seat, chosen) {
        if (!this.about.has.moves)
            return undefined;
        const given = chosen === undefined ? [seat] : [seat, chosen, limits.MAX_LISTED_MOVES];
        const got = within("moves", "a list", this.call("moves", given), limits.MAX_STATE_BYTES);
        if (!isList(got))
            wrongShape("moves", "a list", got);
        if (got.length <= limits.MAX_LISTED_MOVES)
            return got;
        throw new RulesFault("moves", `lists more than the limit of ${limits.MAX_LISTED_MOVES} moves`);
    }
    view(seat) {
        if (this.about.open)
            return this.call("state");
        return within("view", "a view", this.call("view", [seat]), limits.MAX_STATE_BYTES);
    }
    text(move) {
        const [got] = this.call("text", [[move]]);
        if (typeof got === "string" && Buffer.byteLength(got) <= limits.MAX_MOVE_TEXT_BYTES)
            return got;
        wrongShape("text", `a string of up to ${limits.MAX_MOVE_TEXT_BYTES} bytes`, got);
    }
    picture(part, seat) {
        if (!this.about.has[part])
            throw new TypeError(`the rules have no \`${part}\``);
        const got = this.call(part, [this.view(seat), seat]);
        if (typeof got !== "string")
            wrongShape(part, "a string", got);
        return within(part, "a picture", got, limits.MAX_STATE_BYTES);
    }
}
