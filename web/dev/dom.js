// Builds elements. A string is always text, and never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

const SHORT_LINE = 44;

/**
 * Indented JSON, in which what is short stays on one line.
 * @param {unknown} value
 * @param {string} indent
 * @returns {string}
 */
export function json(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const [isList, inner] = [Array.isArray(value), `${indent}  `];
  const items = Object.entries(value).map(
    ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + json(item, inner),
  );
  const [open, close, line] = [isList ? "[" : "{", isList ? "]" : "}", items.join(", ")];
  const isFlat =
    isList && Object.values(value).every((item) => typeof item !== "object" || item === null);
  if (isFlat || line.length <= SHORT_LINE) return open + line + close;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}
