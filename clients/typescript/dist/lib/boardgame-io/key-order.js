// The server sorts the keys of every object, and a boardgame.io game may depend on their order, as
// in `Object.keys(G.bids)[0]`. So the order is kept beside the value.
const isObject = (value) => typeof value === "object" && value !== null;
export const asJson = (value) => JSON.parse(JSON.stringify(value));
/** The position as JSON. Each object has an entry: where its keys would be if sorted, or "". */
export function pack({ G, ctx, plugins }) {
    const json = asJson({ G, ctx, plugins });
    const keyOrder = [];
    const visit = (value) => {
        if (Array.isArray(value))
            return value.forEach(visit);
        if (!isObject(value))
            return;
        const keys = Object.keys(value);
        const sorted = [...keys].sort();
        const isSorted = keys.every((key, at) => key === sorted[at]);
        const places = isSorted ? undefined : new Map(sorted.map((key, at) => [key, at]));
        keyOrder.push(places ? keys.map((key) => places.get(key)).join() : "");
        for (const key of keys)
            visit(value[key]);
    };
    visit([json.G, json.plugins]);
    while (keyOrder.at(-1) === "")
        keyOrder.pop();
    return keyOrder.length > 0 ? { ...json, keyOrder } : json;
}
export function unpack({ G, ctx, plugins, keyOrder = [] }) {
    let next = 0;
    const rebuild = (value) => {
        if (Array.isArray(value))
            return value.map(rebuild);
        if (!isObject(value))
            return value;
        const [sorted, order] = [Object.keys(value).sort(), keyOrder[next++]];
        const places = order ? order.split(",") : [];
        // An upgrade or a test may have changed the keys since.
        const keys = places.length === sorted.length ? places.map((at) => sorted[+at]) : sorted;
        return Object.fromEntries(keys.map((key) => [key, rebuild(value[key])]));
    };
    return { G: rebuild(G), ctx, plugins: rebuild(plugins) };
}
