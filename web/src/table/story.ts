// The last few events, in the server's own sentences.

import { html, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { badge } from "../seats";
import type { Step } from "../server/streams";

export const STORY_LINES = 5;

export function story(steps: Step[]): TemplateResult {
  const line = ({ event, text }: Step) =>
    html`<li>${event.seat === undefined ? "" : badge(event.seat)}<span>${text}</span></li>`;
  const newestFirst = steps
    .slice(-STORY_LINES)
    .filter(({ game }) => game.state.case)
    .reverse();
  return html`<section class="card story">
    <h3>Last moves</h3>
    <ol aria-live="polite">
      ${repeat(newestFirst, ({ event }) => event.sequence, line)}
    </ol>
  </section>`;
}
