// Items and pieces, each drawn within 13 units of the origin.

import { html, svg, type TemplateResult } from "lit-html";
import { Item, Piece } from "tidelog";
import { SHAPES } from "../../seats";

export const ITEMS = [
  {
    item: Item.COCONUT,
    name: "Coconut",
    art: svg`<circle r="9.5" fill="#7a4a21" />
      <path d="M-3-3h0M3-3h0M0 2h0" stroke="#f5e3c3" stroke-width="3.4" stroke-linecap="round" />`,
  },
  {
    item: Item.BAMBOO,
    name: "Bamboo",
    art: svg`<path d="M-4-10v20M3-8v18" stroke="#2f8a34" stroke-width="5" stroke-dasharray="6 1" />
      <path d="M5-2q1-7 7-7q0 6-7 7" fill="#2f8a34" />`,
  },
  {
    item: Item.WATER,
    name: "Water",
    art: svg`<path d="M0-12Q8-2 8 3A8 8 0 0 1-8 3Q-8-2 0-12" fill="#1c7fd6" />`,
  },
  {
    item: Item.PRECIOUS_STONE,
    name: "Precious stone",
    art: svg`<path d="M-6-8H6l5 6L0 11-11-2z" fill="#d0267d" />
      <path d="M-11-2h22M-4-2L0 11 4-2 0-8z" fill="none" stroke="#ffc4e1" />`,
  },
  {
    item: Item.STATUETTE,
    name: "Statuette",
    art: svg`<path d="M-5-11H5L7 6 9 11H-9L-7 6z" fill="#636d78" />
      <path d="M-4-5h8M0-5v6M-3 5h6" stroke="#fff" stroke-width="1.6" />`,
  },
];

export const stoneCircle = svg`<circle class="stones" r="15" />`;

export const tag = (points: number): TemplateResult =>
  svg`<g class="worth"><circle r="9.5" /><text>${points}</text></g>`;

/** Without a seat, it is the piece as the legend shows it. */
export const piece = (kind: Piece, seat?: number): TemplateResult =>
  svg`<g class="piece seat${seat}">
    ${kind === Piece.VILLAGE ? svg`<path d="M0-12 15 1H10V11H-10V1H-15Z" />` : svg`<circle r="12" />`}
    <text y=${kind === Piece.VILLAGE ? 2 : -0.5}>${seat === undefined ? "" : SHAPES[seat]}</text>
  </g>`;

/** Any of the above, in a line of text. */
export const inline = (art: TemplateResult): TemplateResult =>
  html`<svg class="art" viewBox="-17 -17 34 34" aria-hidden="true">${art}</svg>`;
