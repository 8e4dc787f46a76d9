// One seat, or the spectator: its picture, its moves and what it was told.
/** @import { Panel, Request } from "./types" */

import { element, json } from "./dom.js";

/** A game may list thousands. The others can be typed. */
const MOST_BUTTONS = 200;

/** The seats whose view is unfolded. @type {Set<number | null>} */
const unfolded = new Set();

/**
 * @typedef {object} Controls
 * @property {(request: Request) => void} send
 * @property {(seat: number) => void} botMove
 * @property {string} whyNoBot Empty if the game has a bot.
 */

/**
 * @param {Panel} panel
 * @param {number | undefined} score
 * @param {Controls} controls
 * @returns {HTMLElement}
 */
export function drawPanel(panel, score, controls) {
  const { seat, isToMove, mayMove, isOut, svg } = panel;
  const name = seat === null ? "Spectator" : `Seat ${seat}`;
  const mover = isToMove || mayMove ? seat : null;
  const status = isToMove ? "to move" : mayMove ? "may move" : isOut ? "out" : "";
  const view = element("details", { open: unfolded.has(seat) }, element("summary", {}, "View"));
  view.append(element("pre", {}, json(panel.view)));
  view.ontoggle = () => (view.open ? unfolded.add(seat) : unfolded.delete(seat));
  return element(
    "section",
    { ariaLabel: name, className: isToMove ? "to-move" : "" },
    element(
      "h2",
      {},
      name,
      status !== "" && element("mark", {}, status),
      score !== undefined && element("small", {}, `score ${score}`),
    ),
    svg !== null &&
      drawPicture(
        svg,
        mover === null ? null : (text) => controls.send({ do: "type", seat: mover, text }),
      ),
    mover !== null && drawMoves(panel, mover, controls),
    seat !== null && drawActions(panel, seat, controls),
    element("ul", {}, ...panel.told.map((sentence) => element("li", {}, sentence))),
    view,
  );
}

/**
 * A game's SVG, which the server has cleaned, here and on the page of `serve --web`. A shadow root
 * keeps its styles and ids to itself. A page styles it through `::part(svg)` and `::part(move)`.
 * @param {string} svg
 * @param {((move: string) => void) | null} onMove Gets the `data-move` of a shape that is chosen.
 * @returns {HTMLElement}
 */
export function drawPicture(svg, onMove) {
  const frame = element("div", { className: onMove ? "picture live" : "picture" });
  const root = frame.attachShadow({ mode: "open" });
  const picture = parseInto(root, svg);
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  // Without one, it would be cut off and not scaled.
  if (!picture.hasAttribute("viewBox") && width && height) {
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
  picture.setAttribute("part", "svg");
  if (onMove) makeButtons([...picture.querySelectorAll("[data-move]")], onMove);
  return frame;
}

/**
 * A strict Content-Security-Policy refuses styles in markup, so they are applied by script. The
 * server escapes `<` and `"` in text, so only tags and attributes are renamed.
 * @param {ShadowRoot} root
 * @param {string} svg
 * @returns {Element}
 */
function parseInto(root, svg) {
  const bare = svg.replace(/<(\/?)style\b/g, "<$1metadata").replaceAll(' style="', ' data-css="');
  root.append(new DOMParser().parseFromString(bare, "image/svg+xml").documentElement);
  for (const { textContent } of root.querySelectorAll("metadata")) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(textContent ?? "");
    root.adoptedStyleSheets.push(sheet);
  }
  for (const shape of root.querySelectorAll("[data-css]")) {
    if (shape instanceof SVGElement) shape.style.cssText = shape.dataset.css ?? "";
  }
  return /** @type {Element} */ (root.firstElementChild);
}

/**
 * The shapes are one stop for the Tab key, and the arrow keys go from one to the next.
 * @param {Element[]} elements
 * @param {(move: string) => void} onMove
 * @returns {void}
 */
function makeButtons(elements, onMove) {
  const shapes = elements.filter((it) => it instanceof SVGElement);
  shapes.forEach((shape, at) => {
    const move = shape.dataset.move ?? "";
    const words = shape.textContent?.replace(/\s+/g, " ").trim();
    const ariaLabel = words && words !== move ? `${move}: ${words}` : move;
    Object.assign(shape, { role: "button", ariaLabel, tabIndex: at ? -1 : 0 });
    shape.setAttribute("part", "move");
    shape.addEventListener("focus", () => {
      for (const other of shapes) other.tabIndex = other === shape ? 0 : -1;
    });
    // A shape may lie within another.
    shape.addEventListener("click", (event) => {
      event.stopPropagation();
      onMove(move);
    });
    shape.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (event.altKey || event.metaKey || !(step || ["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
      if (step) shapes[at + step]?.focus();
      else if (!event.repeat) onMove(move);
    });
  });
}

/**
 * @param {Panel} panel
 * @param {number} seat
 * @param {Controls} controls
 * @returns {HTMLElement}
 */
function drawMoves({ moves }, seat, { send }) {
  const buttons = moves
    .slice(0, MOST_BUTTONS)
    .map(({ value, text }) =>
      element("button", { onclick: () => send({ do: "move", seat, value }) }, text),
    );
  const more = moves.length - buttons.length;
  const input = element("input", { placeholder: "Type a move", ariaLabel: "Type a move" });
  const form = element("form", {}, input);
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ do: "type", seat, text: input.value });
  };
  const listed = element("div", { className: "moves" }, ...buttons, more > 0 && `and ${more} more`);
  return element("div", {}, listed, form);
}

/**
 * @param {Panel} panel
 * @param {number} seat
 * @param {Controls} controls
 * @returns {HTMLElement}
 */
function drawActions({ isToMove, canUndo, canResign }, seat, { send, botMove, whyNoBot }) {
  const bot = { disabled: whyNoBot !== "", title: whyNoBot, onclick: () => botMove(seat) };
  return element(
    "div",
    { className: "actions" },
    isToMove && element("button", bot, "Let a bot move"),
    canUndo && element("button", { onclick: () => send({ do: "undo", seat }) }, "Undo"),
    canResign &&
      element(
        "button",
        { className: "resign", onclick: () => send({ do: "resign", seat }) },
        "Resign",
      ),
  );
}
