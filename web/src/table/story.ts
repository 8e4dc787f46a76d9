// What has happened, in the server's sentences, or in those that a custom game's rules say.

import { html, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { badge } from "../seats";
import type { Step } from "./log";

const MOST_LINES = 50;

export function story(steps: Step[]): TemplateResult {
  const line = ({ event, text, game }: Step) =>
    html`<li>${event.seat === undefined ? "" : badge(game, event.seat)}<span>${text}</span></li>`;
  const newestFirst = steps
    .slice(-MOST_LINES)
    .filter(({ game, text }) => game.state.case && text)
    .reverse();
  return html`<section class="card story">
    <h3>Last moves</h3>
    <ol aria-live="polite" aria-label="Last moves" tabindex="0">
      ${repeat(newestFirst, ({ event }) => event.sequence, line)}
    </ol>
  </section>`;
}
