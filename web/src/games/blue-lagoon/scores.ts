// The score sheet, and what each seat holds.

import { html, type TemplateResult } from "lit-html";
import { type BlueLagoonScore, type PhaseScore, Piece } from "tidelog";
import { badge, seatName } from "../../seats";
import { inline, ITEMS, piece } from "./art";
import type { Lagoon } from "./lagoon";

const PHASES = ["Exploration", "Settlement"];
const PARTS = ["islands", "links", "majorities", "resources", "statuettes"] as const;

export const sum = (score?: PhaseScore): number =>
  PARTS.reduce((sum, part) => sum + (score?.[part] ?? 0), 0);

export const scoresOf = ({ game }: Lagoon): BlueLagoonScore[] =>
  game.scores.map(({ detail }) => detail.value as BlueLagoonScore);

/** `Score.total` leaves the running phase out, and so stays at 0 for half of the game. */
export const totals = (lagoon: Lagoon): number[] =>
  scoresOf(lagoon).map(({ current }, seat) => lagoon.game.scores[seat]!.total + sum(current));

const seatHeading = ({ game }: Lagoon, seat: number) =>
  html`<th title=${seatName(game, seat)} aria-label=${seatName(game, seat)}>
    ${badge(game, seat)}
  </th>`;

const row = (style: string, name: string, values: number[]) =>
  html`<tr class=${style}>
    <th>${name}</th>
    ${values.map((value) => html`<td>${value}</td>`)}
  </tr>`;

export function scoreSheet(lagoon: Lagoon): TemplateResult {
  const scores = scoresOf(lagoon);
  const phase = (name: string, index: number) => {
    const isRunning = index === scores[0]!.phases.length;
    const points = scores.map(({ phases, current }) => (isRunning ? current : phases[index]));
    if (!points[0]) return "";
    const part = (part: (typeof PARTS)[number]) => {
      const values = points.map((score) => score?.[part] ?? 0);
      return row("part", part, values);
    };
    // While a phase runs, the one before it takes a single line.
    const parts = isRunning || !scores[0]!.current ? PARTS.map(part) : [];
    return [row("sum", isRunning ? `${name} so far` : name, points.map(sum)), ...parts];
  };
  return html`<table class="card scores">
    <tr>
      <th>Points</th>
      ${scores.map((_, seat) => seatHeading(lagoon, seat))}
    </tr>
    ${PHASES.map(phase)} ${row("sum total", "Total", totals(lagoon))}
  </table>`;
}

export function supplies(lagoon: Lagoon): TemplateResult {
  const columns = [
    { name: "Settlers left", art: piece(Piece.SETTLER) },
    { name: "Villages left", art: piece(Piece.VILLAGE) },
    ...ITEMS,
  ];
  return html`<table class="card supplies">
    <tr>
      <th>Holds</th>
      ${columns.map(({ name, art }) => html`<th title=${name} aria-label=${name}>${inline(art)}</th>`)}
    </tr>
    ${lagoon.state.tribes.map(({ settlersLeft, villagesLeft, items }, seat) => {
      const held = ITEMS.map(({ item }) => items.filter((it) => it === item).length);
      return html`<tr>
        ${seatHeading(lagoon, seat)}
        ${[settlersLeft, villagesLeft, ...held].map((count) => html`<td>${count || "–"}</td>`)}
      </tr>`;
    })}
  </table>`;
}
