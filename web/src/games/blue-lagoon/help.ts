// The rules and the legend, for someone who has never played.

import { html, type TemplateResult } from "lit-html";
import {
  type BlueLagoonRules,
  BlueLagoonRules_Variant as Variant,
  type Game,
  Piece,
  type Settings,
} from "tidelog";
import { counted } from "../../words";
import { inline, ITEMS, piece, stoneCircle, tag } from "./art";
import { keepsVillages } from "./lagoon";

export function facts(settings: Settings): string[] {
  const { board, variant } = settings.rules.value as BlueLagoonRules;
  const map = board.case === "map" ? board.value : undefined;
  return [
    map ? `${map.rows} rows, ${counted(map.islands.length, "island")}` : "A new map for each game",
    variant === Variant.FRESH_START
      ? "The map is cleared at half time"
      : "Villages stay at half time",
  ];
}

export const legend = html`<ul class="legend" aria-label="Legend">
  <li>${inline(piece(Piece.SETTLER))} Settler</li>
  <li>${inline(piece(Piece.VILLAGE))} Village</li>
  <li>${inline(stoneCircle)} Stone circle</li>
  <li>${inline(tag(8))} Points for a majority</li>
  ${ITEMS.map(({ name, art }) => html`<li>${inline(art)} ${name}</li>`)}
</ul>`;

export const secondPhase = (game: Game): string =>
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
    <p>
      Nobody may pass, and a player with no move is skipped. Between equal points, more items in the
      second phase win.
    </p>
    <p>A cell is named by its row and then its column, as in 4,1. Columns zigzag down the map.</p>
    <p>With a keyboard: Tab to the map, move with the arrows, and press Enter.</p>`;
