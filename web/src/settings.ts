// What is fixed when a game is created, in words, for whoever thinks of playing it.

import { html, type TemplateResult } from "lit-html";
import { type Clock, Clock_OnTimeout, type Settings } from "tidelog";
import { kindOf } from "./games/catalogue";
import { duration } from "./words";

export function clockInWords(clock?: Clock): string {
  if (!clock) return "No clock";
  const { initial, increment, perMove } = clock;
  const limits = [
    initial && `${duration(initial)} each`,
    increment && `${duration(increment)} more for each move`,
    perMove && `${duration(perMove)} a move`,
  ];
  return limits.filter(Boolean).join(", ");
}

/** `more` goes at the end, where it is not empty. */
export function settingsList(settings: Settings, ...more: (string | false)[]): TemplateResult {
  const { clock, rated, ladder } = settings;
  const isForgiving = clock?.onTimeout === Clock_OnTimeout.AUTO_MOVE;
  const facts = [
    clockInWords(clock),
    clock && (isForgiving ? "A bot moves for whoever is late" : "Running out of time loses"),
    ladder ? `Rated on the ladder ${ladder}` : rated ? "Rated" : "Not rated",
    ...kindOf({ settings }).facts(settings),
    ...more,
  ];
  return html`<ul class="facts" aria-label="Settings">
    ${facts.filter(Boolean).map((fact) => html`<li>${fact}</li>`)}
  </ul>`;
}
