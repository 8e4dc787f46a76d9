// The course of the game: a line for each seat, and a dot on each bad or uncertain move.

import { html, svg, type TemplateResult } from "lit-html";
import { kindOf } from "../games/catalogue";
import { colour, mark as seatMark } from "../seats";
import type { Replay } from "../table/replay";
import { fault, isUncertain, type Judged, type Review } from "./review";

const [WIDTH, HEIGHT] = [320, 120];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, WIDTH - 20, 8, HEIGHT - 8];

interface Point {
  judged: Judged;
  value: number;
}

export function chart({ game, moves }: Review, replay: Replay): TemplateResult {
  const { caption, addsUp, tick } = kindOf(game).values;
  const lines = game.seats.map((): Point[] => []);
  for (const judged of moves.values()) {
    const line = lines[judged.seat]!;
    const before = (addsUp && line.at(-1)?.value) || 0;
    line.push({ judged, value: before + judged.played!.value });
  }
  const values = lines.flat().map(({ value }) => value);
  const [low, high] = [Math.floor(Math.min(0, ...values)), Math.ceil(Math.max(1, ...values))];
  const first = replay.steps[0]!.event.sequence;
  const span = game.sequence - first;
  const x = (sequence: number) => LEFT + ((sequence - first) / span) * (RIGHT - LEFT);
  const y = (value: number) => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);

  const rule = (value: number) =>
    svg`<path class="rule" d="M${LEFT} ${y(value)}H${RIGHT}" />
      <text x=${LEFT - 4} y=${y(value)} text-anchor="end">${tick?.(value) ?? value}</text>`;
  const curve = (line: Point[], seat: number) => {
    const end = line.at(-1);
    if (!end) return "";
    const points = line.map(({ judged, value }) => `${x(judged.sequence)},${y(value)}`);
    return svg`<g class=${colour(seat)}><polyline points=${points.join(" ")} />
      <g class="end" transform="translate(${x(end.judged.sequence) + 12} ${y(end.value)})">
        <circle r="6.5" /><text>${seatMark(game, seat)}</text>
      </g></g>`;
  };
  const dot = ({ judged, value }: Point) => {
    const verdict = isUncertain(judged) ? "uncertain" : fault(judged);
    return (
      verdict &&
      svg`<g transform="translate(${x(judged.sequence)} ${y(value)})">${mark(verdict)}</g>`
    );
  };
  const seek = (click: MouseEvent) => {
    const share = (click.offsetX / (click.currentTarget as Element).clientWidth) * WIDTH - LEFT;
    replay.showEvent(first + Math.round((share / (RIGHT - LEFT)) * span));
  };

  // Zero gets no rule where its label would run into another.
  const hasZero = Math.min(y(low) - y(0), y(0) - y(high)) > 10;
  return html`<figure class="chart">
    <figcaption><small>${caption}</small></figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${caption} @click=${seek}>
      ${(hasZero ? [low, 0, high] : [low, high]).map(rule)}
      <path class="now" d="M${x(replay.sequence)} 0V${HEIGHT}" />
      ${lines.map(curve)} ${lines.flat().map(dot)}
    </svg>
  </figure>`;
}

const RADII: Record<string, number> = { inaccuracy: 2, mistake: 3, blunder: 4 };

/** A worse move has a larger dot, so that colour is not all that tells them apart. */
const mark = (verdict: string) =>
  verdict === "uncertain"
    ? svg`<text class="uncertain">?</text>`
    : svg`<circle class="dot ${verdict}" r=${RADII[verdict]!} />`;

/** The same dot, in a line of text. */
export const inlineMark = (verdict: string): TemplateResult =>
  html`<svg class="inline-dot" viewBox="-4.5 -4.5 9 9" aria-hidden="true">${mark(verdict)}</svg>`;
