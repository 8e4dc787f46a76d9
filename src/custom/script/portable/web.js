// Globals of browsers and Node that QuickJS lacks. The two functions are from mod.rs.
(encodingName, newDecoder) => {
  const fail = (name, message) => {
    throw Object.assign(new Error(message), { name });
  };
  const bytesOf = (latin1) => Uint8Array.from(latin1, (letter) => letter.charCodeAt(0));
  const ERRORS = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

  const clone = (value, copies) => {
    if (typeof value === "function" || typeof value === "symbol") {
      fail("DataCloneError", `a ${typeof value} cannot be cloned`);
    }
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const kind = Array.isArray(value) ? "Array" : Object.prototype.toString.call(value).slice(8, -1);
    const copy = shell(value, kind, copies);
    copies.set(value, copy);
    if (kind === "Map") {
      for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    } else if (kind === "Set") {
      for (const item of value) copy.add(clone(item, copies));
    } else if (kind === "Error") {
      if ("cause" in value) copy.cause = clone(value.cause, copies);
    } else if (kind === "Array" || kind === "Object") {
      for (const key of Object.keys(value)) {
        const item = clone(value[key], copies);
        if (key !== "__proto__") copy[key] = item;
        else Object.defineProperty(copy, key, { value: item, writable: true, enumerable: true, configurable: true });
      }
    }
    return copy;
  };
  // A copy without the members, which may lead back to the value.
  const shell = (value, kind, copies) => {
    if (kind === "Object") return {};
    if (kind === "Array") return new Array(value.length);
    if (kind === "Map" || kind === "Set") return new globalThis[kind]();
    if (kind === "Date" || kind === "RegExp") return new globalThis[kind](value);
    if (kind === "ArrayBuffer") return value.slice(0);
    if (kind === "Error") return new (ERRORS[value.name] ?? Error)(value.message);
    if (["Boolean", "Number", "String", "BigInt"].includes(kind)) return Object(value.valueOf());
    if (!ArrayBuffer.isView(value)) fail("DataCloneError", `a ${kind} cannot be cloned`);
    return new globalThis[kind](clone(value.buffer, copies), value.byteOffset, value.length ?? value.byteLength);
  };

  class TextEncoder {
    encoding = "utf-8";
    encode(text = "") {
      return bytesOf(unescape(encodeURIComponent(`${text}`.toWellFormed())));
    }
    encodeInto(text, target) {
      const bytes = this.encode(text);
      let written = Math.min(bytes.length, target.length);
      // Never half a character.
      while (bytes[written] >> 6 === 2) written--;
      const whole = bytes.subarray(0, written);
      target.set(whole);
      return { read: new TextDecoder("utf-8", { ignoreBOM: true }).decode(whole).length, written };
    }
  }

  class TextDecoder {
    #stream;
    constructor(label = "utf-8", options) {
      this.encoding = encodingName(`${label}`);
      if (!this.encoding) throw new RangeError(`there is no encoding "${label}"`);
      this.fatal = !!options?.fatal;
      this.ignoreBOM = !!options?.ignoreBOM;
    }
    decode(input = new ArrayBuffer(0), options) {
      const view = ArrayBuffer.isView(input) ? input : new DataView(input);
      const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
      const decode = this.#stream ?? newDecoder(this.encoding, this.ignoreBOM);
      this.#stream = options?.stream ? decode : undefined;
      const [text, hadErrors] = decode(Array.from(bytes), !options?.stream);
      if (hadErrors && this.fatal) throw new TypeError(`the data is not valid ${this.encoding}`);
      return text;
    }
  }

  return {
    TextEncoder,
    TextDecoder,
    structuredClone: (value) => clone(value, new Map()),
    btoa(text) {
      if (/[^\0-\xff]/.test(text)) fail("InvalidCharacterError", "btoa takes only Latin-1 characters");
      return bytesOf(`${text}`).toBase64();
    },
    atob(text) {
      try {
        return Array.from(Uint8Array.fromBase64(`${text}`), (byte) => String.fromCharCode(byte)).join("");
      } catch (error) {
        if (error instanceof SyntaxError) fail("InvalidCharacterError", "atob takes only Base64");
        throw error;
      }
    },
  };
};
