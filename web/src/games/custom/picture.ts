// The server's picture of a position. It comes by a call of its own, so the page holds a position
// back until its picture is there, and the two always agree.

import { html, type TemplateResult } from "lit-html";
import { type Position, RenderGameRequest_Format as Format } from "tidelog";
import { drawPicture } from "../../../dev/panel.js";
import { client } from "../../client";
import { redraw } from "../../screen";
import { viewpointOf } from "../../table/log";
import { playText } from "../../table/moves";
import type { Table } from "../kind";

/** After this, the game goes on by buttons, beside a dimmed picture. */
const PATIENCE_MS = 1500;

/** A sign-in can change the seat while the position stays. */
type Subject = Pick<Position, "sequence" | "seat">;
const isSame = (a: Subject | undefined, b: Subject) =>
  a?.sequence === b.sequence && a.seat === b.seat;

interface Picture extends Subject {
  /** Unset if the server could not draw it. */
  frame?: HTMLElement;
  text: string;
}

let shown: Picture | undefined;
let latestTable: Table;
/** The last call, and the last to be answered. A late one is overtaken. */
let asked: { number: number; subject?: Subject; isAwaited: boolean } = {
  number: 0,
  isAwaited: false,
};
let answered = 0;
let isLate = false;

export function readyUpTo(game: Position): number {
  // One at a time, so a quick run of moves or a dragged slider skips some.
  if (!isSame(asked.subject, game) && !asked.isAwaited) void ask(game);
  if (isCurrent(game)) isLate = false;
  return isLate || !shown ? game.sequence : shown.sequence;
}

async function ask(game: Position): Promise<void> {
  const call = { number: asked.number + 1, subject: game, isAwaited: true };
  asked = call;
  const timer = setTimeout(() => {
    [call.isAwaited, isLate] = [false, true];
    redraw();
  }, PATIENCE_MS);
  const picture = await fetchPicture(game);
  clearTimeout(timer);
  call.isAwaited = false;
  if (call.number < answered) return;
  const before = shown?.frame;
  const hadFocus = before && document.activeElement?.closest(".frame");
  const move = before?.shadowRoot!.activeElement?.getAttribute("data-move");
  [answered, shown] = [call.number, picture];
  redraw();
  // The keyboard keeps its place: on the same move, or else just before the first.
  const same = shapes().find(({ dataset }) => dataset.move === move);
  if (hadFocus) (same ?? (hadFocus as HTMLElement)).focus({ preventScroll: true });
}

async function fetchPicture(game: Position): Promise<Picture> {
  const { id: gameId, sequence, seat } = game;
  // Without a viewpoint, a finished game's picture has its whole state written under it.
  const request = { gameId, atSequence: sequence, viewpoint: viewpointOf(game) };
  const render = async (format: Format) =>
    (await client.games.renderGame({ ...request, format })).content;
  try {
    const [svg, text] = await Promise.all([render(Format.SVG), render(Format.TEXT)]);
    const choose = (move: string) =>
      isCurrent(latestTable.game) && void playText(latestTable, move);
    const frame = drawPicture(svg, seat === undefined ? null : choose);
    const { width, height } = frame.shadowRoot!.querySelector("svg")!.viewBox.baseVal ?? {};
    if (width && height) frame.style.setProperty("--ratio", String(width / height));
    return { sequence, seat, frame, text };
  } catch (error) {
    return { sequence, seat, text: `This position cannot be drawn: ${(error as Error).message}` };
  }
}

const isCurrent = (game: Position) => isSame(shown, game);

const shapes = () => [
  ...(shown?.frame?.shadowRoot!.querySelectorAll<SVGElement>("[data-move]") ?? []),
];

/** The moves that a click can make. Undefined while that is about to be known. */
export function movesOnPicture(game: Position): string[] | undefined {
  if (isCurrent(game)) return shapes().map(({ dataset }) => dataset.move!);
  return isLate ? [] : undefined;
}

export function picture(table: Table): TemplateResult {
  latestTable = table;
  const { game, steps, mySeat, myTurn } = table;
  const state = !isCurrent(game) ? "stale" : myTurn ? "ready" : "";
  // Within one turn, a second click on a pile of cards is meant.
  const repeats = steps.at(-1)!.event.seat === mySeat ? "repeats" : "";
  return html`<figure class="frame ${state} ${repeats}" tabindex="-1">
    ${shown?.frame}
    <figcaption class=${shown?.frame ? "unseen" : ""}>${shown?.text ?? "Drawing…"}</figcaption>
  </figure>`;
}
