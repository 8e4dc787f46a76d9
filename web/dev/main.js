// The page of `tidelog dev`. The server holds the table, and this draws it whenever it changes.
/** @import { Game, Request, Table } from "./types" */

import { byId, element, json } from "./dom.js";
import { drawPanel } from "./panel.js";
import { drawSetup } from "./setup.js";

const RECONNECT_MS = 1000;
const LOST = { title: "No answer from tidelog dev", text: "This page goes on once it runs again." };
const level = byId("level", HTMLSelectElement);

/** @type {Table | undefined} */
let table;
/** What the server did not take, or that it is gone. @type {Table["errors"]} */
let notices = [];

/**
 * One at a time, or a double click would play two moves.
 * @param {Request} request
 * @returns {Promise<void>}
 */
async function send(request) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  try {
    const response = await fetch("table", { method: "POST", body: JSON.stringify(request) });
    notify(response.ok ? [] : [{ title: "Refused", text: await response.text() }]);
    if (response.ok) show(await response.json());
  } catch {
    notify([LOST]);
  }
  document.body.ariaBusy = "false";
}

/** @returns {Promise<never>} */
async function follow() {
  for (;;) {
    try {
      show(await (await fetch(`table?after=${table?.revision ?? 0}`)).json());
    } catch {
      notify([LOST]);
      // A server that is started again counts from 1.
      table = undefined;
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }
}

/** @type {(latest: Table["errors"]) => void} */
function notify(latest) {
  notices = latest;
  const drawn = [...notices, ...(table?.errors ?? [])].map(({ title, text }) =>
    element("div", {}, element("strong", {}, title), element("pre", {}, text)),
  );
  byId("errors", HTMLElement).replaceChildren(...drawn);
}

/** @type {(next: Table) => void} */
function show(next) {
  if (table && next.revision <= table.revision) return;
  table = next;
  notify([]);
  if (next.game) drawGame(next, next.game);
  drawSteps(next);
  const printed = next.console.flatMap(({ title, lines }) => [
    element("h3", {}, title),
    ...lines.map((line) => element("pre", {}, line)),
  ]);
  const log = byId("console", HTMLElement);
  log.replaceChildren(...printed);
  log.scrollTop = log.scrollHeight;
}

/** @type {(table: Table, game: Game) => void} */
function drawGame(table, game) {
  const { position } = table;
  document.title = `${game.title} · tidelog dev`;
  byId("title", HTMLElement).textContent = game.title;
  byId("version", HTMLElement).textContent = game.version.slice(0, 8);
  drawSetup(table, game, send);

  const chosen = level.selectedOptions[0]?.text ?? "Casual";
  const levels = game.levels.map(({ number, name }) =>
    element("option", { value: String(number), selected: name === chosen }, name),
  );
  level.replaceChildren(...levels);
  byId("bots", HTMLElement).hidden = levels.length === 0;

  byId("standing", HTMLElement).textContent = position?.standing ?? "";
  byId("phase", HTMLElement).textContent = position?.phase ? `Phase: ${position.phase}` : "";
  const timer = byId("timer", HTMLButtonElement);
  timer.hidden = !position?.seconds;
  timer.textContent = `End the timer (${position?.seconds} s)`;
  timer.onclick = () => send({ do: "timeOut" });
  byId("state", HTMLElement).textContent = position ? json(position.state) : "";

  const controls = {
    send,
    botMove: (/** @type {number} */ seat) => send({ do: "bot", seat, level: Number(level.value) }),
    whyNoBot: levels.length === 0 ? `There is no bot, since ${game.whyNoBot}` : "",
  };
  const panels = position?.panels.map((panel, at) =>
    drawPanel(panel, position.scores[at], controls),
  );
  byId("panels", HTMLElement).replaceChildren(...(panels ?? []));
}

/** @type {(table: Table) => void} */
function drawSteps({ steps, playable, at }) {
  const targets = { first: 0, back: at - 1, forward: at + 1, last: playable - 1 };
  for (const [id, to] of Object.entries(targets)) {
    const button = byId(id, HTMLButtonElement);
    button.disabled = to === at || to < 0 || to >= playable;
    button.onclick = () => send({ do: "go", to });
  }
  const items = steps.map((words, to) => {
    const properties = { disabled: to >= playable, ariaCurrent: to === at ? "step" : null };
    const button = element(
      "button",
      { ...properties, onclick: () => send({ do: "go", to }) },
      words,
    );
    return element("li", {}, button);
  });
  const list = byId("steps", HTMLElement);
  list.replaceChildren(...items);
  list.scrollTop = (items[at]?.offsetTop ?? 0) - list.clientHeight / 2;
}

addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const id = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (id && !isTyping && !altKey && !metaKey) byId(id, HTMLButtonElement).click();
});

await follow();
