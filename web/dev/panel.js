// One seat, or the spectator: its picture, its moves and what it was told.
/** @import { Panel, Request } from "./types" */

import { element, json } from "./dom.js";

/** A game may list thousands. The others can be typed. */
const MOST_BUTTONS = 200;
const PICTURE_STYLE = `
  :host > svg { display: block; margin: auto; max-width: 100%; height: auto; max-height: 60vh }
  :host(.live) [data-move] { cursor: pointer }`;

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
    svg !== null && drawPicture(svg, mover, controls),
    mover !== null && drawMoves(panel, mover, controls),
    seat !== null && drawActions(panel, seat, controls),
    element("ul", {}, ...panel.told.map((sentence) => element("li", {}, sentence))),
    view,
  );
}

/**
 * The server has cleaned the SVG. A shadow root keeps its styles and ids from the other seats'.
 * @param {string} svg
 * @param {number | null} seat Set if it can move.
 * @param {Controls} controls
 * @returns {HTMLElement}
 */
function drawPicture(svg, seat, { send }) {
  const frame = element("div", { className: seat === null ? "picture" : "picture live" });
  const root = frame.attachShadow({ mode: "open" });
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  // Without one, it would be cut off and not scaled.
  if (!picture.hasAttribute("viewBox") && width && height) {
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
  root.append(element("style", {}, PICTURE_STYLE), picture);
  root.addEventListener("click", ({ target }) => {
    const text =
      target instanceof Element && target.closest("[data-move]")?.getAttribute("data-move");
    if (seat !== null && typeof text === "string") send({ do: "type", seat, text });
  });
  return frame;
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
