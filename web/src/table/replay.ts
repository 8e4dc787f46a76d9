// Stepping through a finished game. The address follows, so that it is a link to the step shown.

import { html, type TemplateResult } from "lit-html";
import { redraw } from "../screen";
import type { Step } from "./log";

export class Replay {
  /** Every event from the first that has a board. */
  readonly steps: Step[];
  /** The index of the step that is shown. */
  private at: number;

  constructor(log: Step[]) {
    this.steps = log.filter(({ game }) => game.state.case);
    this.at = this.steps.length - 1;
  }

  get sequence(): number {
    return this.steps[this.at]!.event.sequence;
  }

  get link(): string {
    return new URL(`?game=${this.steps[0]!.game.id}&at=${this.sequence}`, location.href).href;
  }

  stepsSoFar(): Step[] {
    return this.steps.slice(0, this.at + 1);
  }

  /** Goes to the nearest step, if the event is not among them, and brings the board into view. */
  showEvent(sequence: number): void {
    const at = this.steps.findLastIndex(({ event }) => event.sequence <= sequence);
    this.go(Math.max(0, at));
    // The verdict is above the board, which wins if the window has no room for both.
    for (const part of [".replay", ".board :is(.grid, .map, .frame)"]) {
      document.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }

  private go(to: number): void {
    if (this.steps[to]) this.at = to;
    redraw();
    history.replaceState(null, "", this.link);
  }

  controls(comment: TemplateResult): TemplateResult {
    const value = (event: Event) => (event.target as HTMLInputElement).valueAsNumber;
    // Browsers limit how often the address may change, so it waits for the end of a drag.
    const drag = (event: Event) => {
      this.at = value(event);
      redraw();
    };
    return html`<section class="card replay">
      <div class="controls">
        <button class="repeats" aria-label="Back" @click=${() => this.go(this.at - 1)}>‹</button>
        <input
          type="range"
          aria-label="Replay"
          max=${this.steps.length - 1}
          .valueAsNumber=${this.at}
          @input=${drag}
          @change=${(event: Event) => this.go(value(event))}
        />
        <button class="repeats" aria-label="Forward" @click=${() => this.go(this.at + 1)}>›</button>
      </div>
      <p><b>Step ${this.at + 1} of ${this.steps.length}</b> ${this.steps[this.at]!.text}</p>
      ${comment}
    </section>`;
  }
}
