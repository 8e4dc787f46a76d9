// The form for a new game: its seats, its options and its seed.
/** @import { Game, Option, Request, Table } from "./types" */

import { byId, element } from "./dom.js";

const LARGEST_SEED = 2 ** 32 - 1;
/** What the form was built from. While that stays, so does what the author has typed. */
let builtFrom = "";

/** @typedef {{ label: HTMLElement, read: () => unknown }} Field */

/**
 * @param {Table} table
 * @param {Game} game
 * @param {(request: Request) => void} send
 * @returns {void}
 */
export function drawSetup(table, game, send) {
  const from = JSON.stringify([game.seats, game.options, table.seats, table.options, table.seed]);
  if (from === builtFrom) return;
  builtFrom = from;

  const form = byId("setup", HTMLFormElement);
  const [minimum, maximum] = game.seats;
  const seats = field("Seats", { type: "integer", minimum, maximum, default: table.seats });
  const seed = field("Seed", {
    type: "integer",
    minimum: 0,
    maximum: LARGEST_SEED,
    default: table.seed,
  });
  const known = Object.entries(game.options ?? {}).map(([name, option]) => {
    const shown = { ...option, default: table.options[name] ?? option.default };
    return { name, usual: option.default, ...field(option.title ?? name, shown) };
  });
  const any = game.options === null ? anyOptions(table.options) : null;
  const labels = [seats, ...known, ...(any ? [any] : []), seed].map(({ label }) => label);
  form.replaceChildren(...labels, element("button", {}, "New game"));
  form.onsubmit = (event) => {
    event.preventDefault();
    // An option at its default is left out, so that it follows an edit of that default.
    const chosen = known.filter(({ read, usual }) => read() !== usual);
    const options =
      any?.read() ?? Object.fromEntries(chosen.map(({ name, read }) => [name, read()]));
    send({ do: "start", seats: Number(seats.read()), options, seed: Number(seed.read()) });
  };
}

/**
 * An option's field, here and on the page of `serve --web`.
 * @param {string} name
 * @param {Option} option Its default is what the field holds at first.
 * @returns {Field}
 */
export function field(name, option) {
  const { default: value, enum: choices, minimum, maximum, description: title = "" } = option;
  /** @type {(control: HTMLElement, read: () => unknown) => Field} */
  const labelled = (control, read) => ({ label: element("label", { title }, name, control), read });
  if (choices) {
    const each = choices.map((it) => element("option", { selected: it === value }, String(it)));
    const select = element("select", {}, ...each);
    return labelled(select, () => choices[select.selectedIndex]);
  }
  if (typeof value === "boolean") {
    const box = element("input", { type: "checkbox", checked: value });
    return labelled(box, () => box.checked);
  }
  const input = element("input", { value: String(value) });
  if (typeof value !== "number") return labelled(input, () => input.value);
  const step = option.type === "integer" ? "1" : "any";
  Object.assign(input, {
    type: "number",
    required: true,
    step,
    min: minimum ?? "",
    max: maximum ?? "",
  });
  return labelled(input, () => input.valueAsNumber);
}

/**
 * For a game that does not declare its options.
 * @param {Record<string, unknown>} options
 * @returns {{ label: HTMLElement, read: () => Record<string, unknown> }}
 */
function anyOptions(options) {
  const input = element("input", { value: JSON.stringify(options), spellcheck: false });
  const read = () => JSON.parse(input.value.trim() || "{}");
  input.oninput = () => {
    const advice = 'Write a JSON object, such as {"size": 9}';
    try {
      input.setCustomValidity(JSON.stringify(read()).startsWith("{") ? "" : advice);
    } catch {
      input.setCustomValidity(advice);
    }
  };
  return { label: element("label", {}, "Options", input), read };
}
