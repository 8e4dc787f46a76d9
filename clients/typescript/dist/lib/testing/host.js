// Runs the server's own host.js in this process. It replaces globals, such as `Date` and `console`,
// so its versions are swapped in for each call, and the test runner keeps its own.
import useUtc from "../gen/host/dates.js";
import prepare from "../gen/host/host.js";
import { CONTRACT, MAX_LINES_BYTES } from "../gen/host/limits.js";
/** The rules gave an answer that the server would not take. What they throw is passed on as it is. */
export class RulesFault extends Error {
    name = "RulesFault";
    constructor(part, problem) {
        super(`\`${part}\` ${problem}`);
    }
}
const REPLACED = [
    [globalThis, ["Date", "console", "performance"]],
    [Math, ["random"]],
    [Date, ["now", "parse"]],
    [Date.prototype, Object.getOwnPropertyNames(Date.prototype)],
].flatMap(([owner, names]) => names.map((name) => [owner, name]));
const readGlobals = () => REPLACED.map((place) => Reflect.get(...place));
const writeGlobals = (values) => REPLACED.forEach((place, at) => Reflect.set(...place, values[at]));
let current;
let isInRules = false;
const printed = [];
function draw(n) {
    if (!current)
        throw new Error("`random` works only in the call that it was given to");
    current.draws++;
    return current.chance(n);
}
function tell(text, to) {
    if (to?.length !== 0)
        current?.lines.push({ text, to: to?.sort((a, b) => a - b) ?? [] });
}
const ownGlobals = readGlobals();
useUtc();
const print = (line) => printed.push(line);
const serve = prepare(draw, print, tell, CONTRACT, MAX_LINES_BYTES);
const [hostGlobals, hostRandom] = [readGlobals(), Math.random];
writeGlobals(ownGlobals);
// Libraries such as lodash keep the `Math.random` that they find as they load.
const ownRandom = Math.random;
Math.random = () => (isInRules ? hostRandom() : ownRandom());
/** The rules say no. It is also a global, as on the server. */
export const Refusal = Reflect.get(globalThis, "Refusal");
/** JSON as the server writes it, which is with each object's keys in order. */
export function sortedJson(value) {
    return JSON.stringify(value, (_, item) => {
        if (typeof item !== "object" || item === null || Array.isArray(item))
            return item;
        const entries = Object.entries(item);
        return Object.fromEntries(entries.sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
    });
}
/** It holds one state at a time, which the part "load" gives it. */
export function host(rules) {
    const call = serve({ default: rules });
    return (part, given = [], log) => {
        const [json, before] = [sortedJson(given), readGlobals()];
        let answer;
        try {
            writeGlobals(hostGlobals);
            [current, isInRules] = [log, true];
            answer = call(part, json);
        }
        finally {
            [current, isInRules] = [undefined, false];
            writeGlobals(before);
            for (const line of printed.splice(0))
                console.log(line);
        }
        if (answer.startsWith("!"))
            throw new Refusal(answer.slice(1));
        if (answer.startsWith("?"))
            throw new RulesFault(part, answer.slice(1));
        return JSON.parse(answer);
    };
}
