// Runs the server's own host.js in this process. It replaces globals, such as `Date` and `console`,
// so its versions are swapped in for each call, and the test runner keeps its own.

import useUtc from "../gen/host/dates.js";
import prepare from "../gen/host/host.js";
import { CONTRACT, MAX_LINES_BYTES } from "../gen/host/limits.js";
import type { Chance } from "./chance.js";

/** What the rules said. */
export interface Line {
  text: string;
  /** The seats that were told. Empty means everyone. */
  to: number[];
}

/** The chance that an event may draw from, and what it has drawn and said. */
export interface Log {
  chance: Chance;
  draws: number;
  lines: Line[];
}

/** Calls a part of the rules. */
export type Host = (part: string, given?: unknown[], log?: Log) => unknown;

/** The rules gave an answer that the server would not take. What they throw is passed on as it is. */
export class RulesFault extends Error {
  override name = "RulesFault";
  constructor(part: string, problem: string) {
    super(`\`${part}\` ${problem}`);
  }
}

const REPLACED = (
  [
    [globalThis, ["Date", "console", "performance"]],
    [Math, ["random"]],
    [Date, ["now", "parse"]],
    [Date.prototype, Object.getOwnPropertyNames(Date.prototype)],
  ] as [object, string[]][]
).flatMap(([owner, names]) => names.map((name) => [owner, name] as const));

const readGlobals = (): unknown[] => REPLACED.map((place): unknown => Reflect.get(...place));
const writeGlobals = (values: unknown[]): void =>
  REPLACED.forEach((place, at) => Reflect.set(...place, values[at]));

let current: Log | undefined;
let isInRules = false;
const printed: string[] = [];

function draw(n: number): number {
  if (!current) throw new Error("`random` works only in the call that it was given to");
  current.draws++;
  return current.chance(n);
}

function tell(text: string, to?: number[]): void {
  if (to?.length !== 0) current?.lines.push({ text, to: to?.sort((a, b) => a - b) ?? [] });
}

const ownGlobals = readGlobals();
useUtc();
const print = (line: string): number => printed.push(line);
const serve = prepare(draw, print, tell, CONTRACT, MAX_LINES_BYTES) as (exports: {
  default: unknown;
}) => (part: string, json: string) => string;
const [hostGlobals, hostRandom] = [readGlobals(), Math.random];
writeGlobals(ownGlobals);

// Libraries such as lodash keep the `Math.random` that they find as they load.
const ownRandom = Math.random;
Math.random = () => (isInRules ? hostRandom() : ownRandom());

/** The rules say no. It is also a global, as on the server. */
export const Refusal = Reflect.get(globalThis, "Refusal") as new (why: string) => Error;

/** JSON as the server writes it, which is with each object's keys in order. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== "object" || item === null || Array.isArray(item)) return item;
    const entries = Object.entries(item);
    return Object.fromEntries(
      entries.sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b))),
    );
  });
}

/** It holds one state at a time, which the part "load" gives it. */
export function host(rules: unknown): Host {
  const call = serve({ default: rules });
  return (part, given = [], log) => {
    const [json, before] = [sortedJson(given), readGlobals()];
    let answer;
    try {
      writeGlobals(hostGlobals);
      [current, isInRules] = [log, true];
      answer = call(part, json);
    } finally {
      [current, isInRules] = [undefined, false];
      writeGlobals(before);
      for (const line of printed.splice(0)) console.log(line);
    }
    if (answer.startsWith("!")) throw new Refusal(answer.slice(1));
    if (answer.startsWith("?")) throw new RulesFault(part, answer.slice(1));
    return JSON.parse(answer) as unknown;
  };
}
