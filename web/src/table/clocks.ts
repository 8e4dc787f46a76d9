// A clock that runs down by itself, so that the page need not be drawn again for each second.

import { html, type TemplateResult } from "lit-html";

/** In milliseconds. Undefined with no clock. */
type TimeLeft = () => number | undefined;

const HURRY_SECONDS = 10;

class Countdown extends HTMLElement {
  #left: TimeLeft = () => undefined;
  #ticker?: ReturnType<typeof setInterval>;

  set left(left: TimeLeft) {
    this.#left = left;
    this.#tick();
  }

  connectedCallback(): void {
    this.#ticker = setInterval(() => this.#tick(), 250);
  }

  disconnectedCallback(): void {
    clearInterval(this.#ticker);
  }

  #tick(): void {
    const seconds = Math.ceil((this.#left() ?? NaN) / 1000);
    const text = Number.isNaN(seconds) ? "" : inFigures(seconds);
    if (text !== this.textContent) this.textContent = text;
    this.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }
}
customElements.define("count-down", Countdown);

export const clock = (left: TimeLeft): TemplateResult =>
  html`<count-down role="timer" .left=${left}></count-down>`;

function inFigures(seconds: number): string {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
