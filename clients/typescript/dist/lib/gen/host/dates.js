// @ts-nocheck
export default 
// Makes UTC the local time zone. QuickJS would ask the system for it.
() => {
    const { prototype, parse, UTC } = Date;
    const { getTime, getUTCFullYear, setUTCFullYear, toUTCString } = prototype;
    for (const field of "FullYear Month Date Day Hours Minutes Seconds Milliseconds".split(" ")) {
        prototype[`get${field}`] = prototype[`getUTC${field}`];
        if (field !== "Day")
            prototype[`set${field}`] = prototype[`setUTC${field}`];
    }
    // From "Thu, 01 Jan 1970 00:00:00 GMT" to the formats that QuickJS has.
    const format = (write) => function () {
        const words = toUTCString.call(this).split(/,? /);
        return words.length > 2 ? write(...words) : "Invalid Date";
    };
    const two = (n) => `${n}`.padStart(2, "0");
    const localeDate = (_, day, month, year) => `${two("JanFebMarAprMayJunJulAugSepOctNovDec".indexOf(month) / 3 + 1)}/${day}/${year}`;
    const localeTime = (...words) => {
        const hour = +words[4].slice(0, 2);
        return `${two(hour % 12 || 12)}${words[4].slice(2)} ${hour < 12 ? "AM" : "PM"}`;
    };
    Object.assign(prototype, {
        toString: format((name, day, month, year, time) => `${name} ${month} ${day} ${year} ${time} GMT+0000`),
        toDateString: format((name, day, month, year) => `${name} ${month} ${day} ${year}`),
        toTimeString: format((...words) => `${words[4]} GMT+0000`),
        toLocaleString: format((...words) => `${localeDate(...words)}, ${localeTime(...words)}`),
        toLocaleDateString: format(localeDate),
        toLocaleTimeString: format(localeTime),
        getTimezoneOffset() {
            return isNaN(getTime.call(this)) ? NaN : 0;
        },
        getYear() {
            return getUTCFullYear.call(this) - 1900;
        },
        setYear(year) {
            year = Math.trunc(year);
            return setUTCFullYear.call(this, year >= 0 && year < 100 ? year + 1900 : year);
        },
    });
    // Every text gets a zone. Outside the ISO format, a later zone overrides the "Z" in front.
    const parseInUtc = (text) => {
        text = `${text}`;
        const iso = /^(?:\d{4}|[+-]\d{6})(?:-(?!00)\d\d){0,2}(T[\d:.,]{5,30}(Z|[+-][\d:]+)?)?$/.exec(text);
        return parse(!iso ? `Z ${text}` : iso[1] && !iso[2] ? `${text}Z` : text);
    };
    const primitive = (value) => {
        if (Object(value) !== value)
            return value;
        if (value instanceof Date)
            return getTime.call(value);
        // Date's own conversion works on any object. With "number" it asks `valueOf` first.
        const own = value[Symbol.toPrimitive];
        return own ? own.call(value, "default") : prototype[Symbol.toPrimitive].call(value, "number");
    };
    Date.parse = parseInUtc;
    globalThis.Date = prototype.constructor = new Proxy(Date, {
        construct(date, parts, kind) {
            if (!parts.length)
                return Reflect.construct(date, parts, kind);
            const time = parts.length > 1 ? UTC(...parts) : primitive(parts[0]);
            return Reflect.construct(date, [typeof time === "string" ? parseInUtc(time) : time], kind);
        },
    });
};
