// @ts-nocheck
export default 
// Runs in each interpreter before the script. It sets up the script's globals, and returns a
// function that takes the script's exports and returns the one function that Rust calls.
// Under contract 0, a script gets what release 0.2.0 gave it, and nothing more.
(draw, log, tell, contract, longestLine) => {
    const { parse, stringify } = JSON;
    const { isArray } = Array;
    const { getPrototypeOf, keys, freeze } = Object;
    const { isFinite, isInteger } = Number;
    class Refusal extends Error {
        name = "Refusal";
    }
    // A result of the wrong shape.
    class Flaw extends Error {
    }
    const random = freeze({
        int(n, most) {
            if (most !== undefined)
                throw new TypeError("random.int takes one number; write a + random.int(n)");
            if (!isInteger(n) || n < 1 || n > 0xffffffff) {
                throw new RangeError(`random.int takes a whole number from 1 to 2^32 - 1, not ${n}`);
            }
            return draw(n);
        },
        // Stored games hold these draws, so their number and order can never change.
        shuffle(array) {
            if (!isArray(array))
                throw new TypeError("random.shuffle takes an array");
            for (let last = array.length - 1; last > 0; last--) {
                const other = draw(last + 1);
                const item = array[last];
                array[last] = array[other];
                array[other] = item;
            }
            return array;
        },
    });
    const say = (text, options = {}) => {
        if (typeof text !== "string")
            throw new TypeError("say takes a string");
        const isSeat = (seat) => isInteger(seat) && seat >= 0 && seat < 1e9;
        // A mistake here must not tell everyone.
        const isFitting = (key) => key === "to" && isArray(options.to) && [...options.to].every(isSeat);
        if (typeof options !== "object" || isArray(options) || !keys(options).every(isFitting)) {
            throw new TypeError("say takes its seats as a list; write say(text, { to: [seat] })");
        }
        tell(text.slice(0, longestLine + 1).toWellFormed(), options.to && [...new Set(options.to)].slice(0, 99));
    };
    // Bundled libraries ask for the time and for chance as they load. They get the same each time.
    let isLoading = contract > 0;
    let fixed = 1;
    let mayDraw = false;
    const noTime = () => {
        if (isLoading)
            return 0;
        throw new Error("rules cannot read the time; count turns in the state, or use a clock");
    };
    Math.random = () => {
        if (isLoading)
            return (fixed = (fixed * 48271) % 0x7fffffff) / 0x7fffffff;
        if (mayDraw)
            return draw(0xffffffff) / 0xffffffff;
        if (contract > 0)
            throw new Error("Math.random() cannot be replayed here; it works only where `random` is given");
        throw new Error("Math.random() cannot be replayed; use random.int(n) or random.shuffle(array)");
    };
    Date.now = noTime;
    globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
        apply: (date) => String(new date(noTime())),
        construct: (date, parts, kind) => Reflect.construct(date, parts.length ? parts : [noTime()], kind),
    });
    globalThis.performance = { now: noTime };
    globalThis.Refusal = Refusal;
    const shown = (value) => {
        try {
            return (typeof value === "object" && !(value instanceof Error) && stringify(value)) || String(value);
        }
        catch {
            return typeof value;
        }
    };
    const print = (...values) => log(values.map(shown).join(" ").toWellFormed());
    const kin = "log debug info warn error trace dir table group groupEnd count time timeEnd";
    globalThis.console = Object.fromEntries(kin.split(" ").map((name) => [name, print]));
    console.assert = (holds, ...values) => holds || print("Assertion failed", ...values);
    // Where the value holds what would not come back from JSON as it is, or else "".
    const flawIn = (value, depth) => {
        if (typeof value !== "object") {
            if (typeof value === "number")
                return isFinite(value) ? "" : ` is ${value}`;
            if (typeof value === "string" || typeof value === "boolean")
                return "";
            return value === undefined ? " is undefined; use null" : ` is a ${typeof value}`;
        }
        if (value === null)
            return "";
        if (depth > 100)
            return " holds itself, or is nested too deep";
        if (isArray(value)) {
            for (let at = 0; at < value.length; at++) {
                const item = value[at];
                const flaw = isFinite(item) || typeof item === "string" ? "" : flawIn(item, depth + 1);
                if (flaw)
                    return `[${at}]${flaw}`;
            }
            return "";
        }
        const prototype = getPrototypeOf(value);
        if (prototype !== Object.prototype && prototype !== null) {
            return ` is a ${prototype.constructor?.name}; use plain objects and arrays`;
        }
        for (const key of keys(value)) {
            // A key that is left out still reads as undefined.
            const flaw = value[key] === undefined ? "" : flawIn(value[key], depth + 1);
            if (flaw)
                return `.${key}${flaw}`;
        }
        return "";
    };
    // A bit for each of the seats, or -1 if they are no list of seats.
    const bitsOf = (seats) => {
        if (!isArray(seats))
            return -1;
        let bits = 0;
        for (let at = seats.length; at-- > 0;)
            bits |= (seats[at] & 15) === seats[at] ? 1 << seats[at] : -1;
        return bits;
    };
    const NEEDED = {
        setup: "setup: ({ seats, first, options, random }) => ({ turn: first })",
        toMove: "toMove: (state) => [state.turn]",
        play: "play(state, seat, move, random) { … }",
        scores: "scores: (state) => [0, 0]",
    };
    const OPTIONAL = ["view", "moves", "leave", "parse", "text", "draw", "svg", "guess", "bot"];
    if (contract > 0)
        OPTIONAL.push("mayMove", "phase", "timeout", "undoable", "eliminated", "winners", "teams", "upgrade");
    const describe = (game) => {
        const flawed = (part, problem) => ({ part, problem });
        if (typeof game !== "object" || game === null) {
            return flawed("", "the script exports no game; write export default { name: \"my-game\", … }");
        }
        const { name, title = name, seats, open = false } = game;
        if (typeof name !== "string")
            return flawed("name", 'the game needs a `name`; write name: "my-game"');
        if (typeof title !== "string")
            return flawed("title", "`title` must be a string");
        if (!isArray(seats) || seats.length !== 2 || !seats.every((n) => isInteger(n) && n >= 0 && n < 1e9)) {
            return flawed("seats", "the game needs `seats`, the fewest and the most; write seats: [2, 4]");
        }
        for (const [part, example] of Object.entries(NEEDED)) {
            if (typeof game[part] !== "function")
                return flawed(part, `the game needs \`${part}\`; write ${example}`);
        }
        const has = { names: contract > 0 };
        for (const part of OPTIONAL) {
            has[part] = typeof game[part] === "function";
            if (!has[part] && game[part] !== undefined)
                return flawed(part, `\`${part}\` must be a function`);
        }
        if (typeof open !== "boolean")
            return flawed("open", "`open` must be true or false");
        if (open === has.view) {
            const either = "write open: true if nothing is secret, or else view: (state, seat) => …";
            return flawed("open", `the game needs exactly one of \`open\` and \`view\`; ${either}`);
        }
        const { about = "", options = null, cooperative = false } = contract > 0 ? game : {};
        if (typeof about !== "string")
            return flawed("about", "`about` must be a string");
        if (typeof cooperative !== "boolean")
            return flawed("cooperative", "`cooperative` must be true or false");
        const flaw = flawIn(options, 0);
        if (flaw)
            return flawed("options", `\`options\` must be JSON, but options${flaw}`);
        // Only `check` reads it, and goes on warning if it is no list of names.
        const meant = contract > 0 && isArray(game.meant) ? game.meant.filter((name) => typeof name === "string") : [];
        return { name, title, seats, open, has, about, options, cooperative, meant };
    };
    return ({ default: game }) => {
        isLoading = false;
        let state;
        const answer = (value) => {
            if (value instanceof Refusal)
                throw value;
            if (value instanceof Promise)
                throw new Flaw("must not be async");
            return value;
        };
        const parts = {
            describe: () => describe(game),
            setup: (start) => void (state = answer(game.setup({ ...start, random, ...(contract > 0 && { say }) }))),
            guess: (view, seat) => void (state = answer(game.guess(view, seat, random))),
            load: (stored) => void (state = stored),
            state() {
                const flaw = state === undefined ? "" : flawIn(state, 0);
                if (flaw)
                    throw new Flaw(`left a state that is not JSON: state${flaw}`);
                return state;
            },
            toMove: () => game.toMove(state),
            moves(seat, chosen, most) {
                const moves = game.moves(state, seat);
                return isArray(moves) && moves.length <= most && moves.includes(chosen) ? [chosen] : moves;
            },
            play: (seat, move) => answer(contract > 0 ? game.play(state, seat, move, random, say) : game.play(state, seat, move, random)),
            scores: () => game.scores(state),
            mayMove: () => game.mayMove(state),
            phase: () => game.phase(state),
            eliminated: () => game.eliminated(state),
            winners: () => game.winners(state),
            teams: () => game.teams(state),
            undoable: (seat, move) => game.undoable(state, seat, move),
            leave: (seat) => void answer(contract > 0 ? game.leave(state, seat, random, say) : game.leave(state, seat)),
            timeout: (seats) => void answer(game.timeout(state, seats, random, say)),
            upgrade: () => void answer(game.upgrade?.(state)),
            view: (seat) => game.view(state, seat),
            parse(text, view, seat) {
                const move = answer(game.parse(text, view, seat));
                // As Number("four") gives, or a search that finds nothing.
                if (move === undefined || Number.isNaN(move))
                    throw new Refusal("that cannot be read as a move");
                return move;
            },
            text: (moves) => moves.map((move) => (game.text ? game.text(move) : typeof move === "string" ? move : stringify(move))),
            draw: (view, seat) => game.draw(view, seat),
            svg: (view, seat) => game.svg(view, seat),
            bot: (view, seat, level) => game.bot(view, seat, level, random),
        };
        const mayRefuse = ["setup", "play", "parse"];
        const drawing = contract > 0 ? ["setup", "guess", "play", "leave", "timeout", "bot"] : [];
        // What a search calls for each move. A string is a complaint, as from any part.
        let listed;
        const silence = () => { };
        const shortcuts = {
            list(seat, most) {
                mayDraw = false;
                listed = game.moves(state, seat);
                return isArray(listed) && listed.length <= most ? listed : `?must return a list of up to ${most} moves`;
            },
            // Returns a bit for each seat that is then to move, or -1 for an answer that needs a closer look.
            play(seat, at) {
                let move = listed[at];
                if (move === undefined)
                    return "?was given a move that `moves` listed only once for one state";
                // A listed move may be part of the state, and `play` is promised a copy.
                if (typeof move === "object")
                    move = parse(stringify(move));
                mayDraw = contract > 0;
                try {
                    const told = mayDraw ? game.play(state, seat, move, random, silence) : game.play(state, seat, move, random);
                    if (told !== undefined)
                        answer(told);
                }
                catch (error) {
                    if (error instanceof Flaw)
                        return `?${error.message}`.toWellFormed();
                    if (error instanceof Refusal)
                        return `!${error.message}`.toWellFormed();
                    throw error;
                }
                mayDraw = false;
                const named = bitsOf(game.toMove(state));
                if (contract === 0 || !game.eliminated)
                    return named;
                const eliminated = bitsOf(game.eliminated(state));
                return named < 0 || eliminated < 0 || (named && !(named & ~eliminated)) ? -1 : named & ~eliminated;
            },
            save: () => stringify(state),
        };
        return (part, json) => {
            if (part === "the state itself")
                return state;
            if (part === "the shortcuts")
                return shortcuts;
            mayDraw = drawing.includes(part);
            try {
                // Spreading the arguments is slow. No part takes more than three.
                const given = parse(json);
                return stringify(answer(parts[part](given[0], given[1], given[2]))) ?? "null";
            }
            catch (error) {
                if (error instanceof Flaw)
                    return `?${error.message}`.toWellFormed();
                if (error instanceof Refusal && mayRefuse.includes(part))
                    return `!${error.message}`.toWellFormed();
                throw error;
            }
        };
    };
};
