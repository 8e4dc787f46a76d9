// A game's options, checked and filled in as src/custom/options.rs does.
import { MAX_OPTIONS_BYTES } from "../gen/host/limits.js";
import { excess } from "./checked.js";
import { Refusal } from "./host.js";
const TYPES = {
    integer: "a whole number",
    number: "a number",
    boolean: "true or false",
    string: "a string",
};
function wanted(schema, value) {
    const { type = typeof schema.default, minimum = -Infinity, maximum = Infinity } = schema;
    const fits = type === "integer" ? Number.isInteger(value) : typeof value === type;
    if (!fits && (schema.type || !schema.enum))
        return TYPES[type];
    if (schema.enum?.includes(value) === false)
        return `one of ${JSON.stringify(schema.enum)}`;
    if (typeof value === "number" && value < minimum)
        return `at least ${minimum}`;
    if (typeof value === "number" && value > maximum)
        return `at most ${maximum}`;
}
/** The `given` options, with the defaults of the others. A game without schemas takes any. */
export function completeOptions(schemas, given) {
    const problem = excess(given, MAX_OPTIONS_BYTES);
    if (problem)
        throw new Refusal(`\`options\` ${problem}`);
    if (!schemas)
        return given;
    const options = new Map(Object.entries(schemas).map(([name, it]) => [name, it.default]));
    for (const [name, value] of Object.entries(given)) {
        if (!options.has(name)) {
            const names = [...options.keys()].map((it) => `"${it}"`).join(", ");
            throw new Refusal(`there is no option "${name}"; this game has ${names || "none"}`);
        }
        if (value === undefined)
            continue;
        const missed = wanted(schemas[name], value);
        if (missed)
            throw new Refusal(`"${name}" must be ${missed}`);
        options.set(name, value);
    }
    return Object.fromEntries(options);
}
