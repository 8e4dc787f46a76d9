// The rules, the legend and the word at half time, for someone who has never played.

import { html, type TemplateResult } from "lit-html";
import { LagoonPhase, Piece } from "../../gen/tidelog/v1/blue_lagoon_pb";
import type { Game } from "../../gen/tidelog/v1/game_pb";
import { seatName } from "../../seats";
import { inline, ITEMS, piece, stoneCircle, tag } from "./art";
import { keepsVillages, type Lagoon } from "./lagoon";
import { scoresOf, sum } from "./scores";

export const legend = html`<ul class="legend" aria-label="Legend">
  <li>${inline(piece(Piece.SETTLER))} Settler</li>
  <li>${inline(piece(Piece.VILLAGE))} Village</li>
  <li>${inline(stoneCircle)} Stone circle</li>
  <li>${inline(tag(8))} Points for a majority</li>
  ${ITEMS.map(({ name, art }) => html`<li>${inline(art)} ${name}</li>`)}
</ul>`;

const secondPhase = (game: Game) =>
  keepsVillages(game)
    ? "Settlers leave the map and new items are dealt. Villages stay, except those on stone circles. New settlers must go next to your pieces."
    : "The map is cleared and new items are dealt. Place your pieces as before.";

export const help = (game: Game): TemplateResult =>
  html`<p><b>Score the most points over two phases, placing one piece a turn.</b></p>
    <p>
      <b>Exploration.</b> A settler goes on any water, or on land next to one of your pieces. A
      village goes on land next to one of your pieces.
    </p>
    <p>
      <b>Items.</b> A piece collects the item that it lands on. Coconuts, bamboo, water and precious
      stones are resources. A phase ends when the last resource is taken, or nobody can move.
    </p>
    <p><b>Settlement.</b> ${secondPhase(game)}</p>
    <p>Each phase is scored in five ways:</p>
    <dl>
      <dt>Islands</dt>
      <dd>10 for having pieces on 7 islands, 20 for 8 or more</dd>
      <dt>Links</dt>
      <dd>5 for each island that your best chain of pieces stands on</dd>
      <dt>Majorities</dt>
      <dd>The number on an island, for having the most pieces there. A tie splits it</dd>
      <dt>Resources</dt>
      <dd>5, 10 or 20 for two, three or four of a kind, and 10 for holding all four kinds</dd>
      <dt>Statuettes</dt>
      <dd>4 each</dd>
    </dl>
    <p>With a keyboard: Tab to the map, move with the arrows, and press Enter.</p>`;

/** Says where the pieces went, until the viewer has placed one again. */
export function halfTime(lagoon: Lagoon): TemplateResult | "" {
  const { game, state, mySeat, playing } = lagoon;
  const mine = playing ? state.tribes[mySeat] : undefined;
  const isFresh = (mine ? [mine] : state.tribes).every(({ settlers }) => !settlers.length);
  if (state.phase !== LagoonPhase.SETTLEMENT || !isFresh) return "";
  const points = scoresOf(lagoon).map((it, seat) => `${seatName(game, seat)} ${sum(it.phases[0])}`);
  const isStranded = lagoon.keepsVillages && mine?.villages.length === 0;
  return html`<p class="card half-time" role="status">
    <b>Half time: ${points.join(", ")}.</b> ${secondPhase(game)}
    ${isStranded ? "You have no village left, so your turns are skipped." : ""}
  </p>`;
}
