// Stepping through a finished game.

import { html, type TemplateResult } from "lit-html";
import { redraw } from "../screen";
import type { Step } from "../server/streams";

export class Replay {
  /** Every event from the first that has a board. */
  readonly steps: Step[];
  /** The index of the step that is shown. */
  at: number;
  /** The event whose link was last asked for, and what became of that. */
  private linked = { sequence: 0, words: "" };

  constructor(log: Step[]) {
    this.steps = log.filter(({ game }) => game.state.case);
    this.at = this.steps.length - 1;
  }

  get sequence(): number {
    return this.steps[this.at]!.event.sequence;
  }

  stepsSoFar(): Step[] {
    return this.steps.slice(0, this.at + 1);
  }

  go(to: number): void {
    if (this.steps[to]) this.at = to;
    redraw();
  }

  /** Goes to the nearest step, if the event is not among them. */
  goToEvent(sequence: number): void {
    this.go(
      Math.max(
        0,
        this.steps.findLastIndex(({ event }) => event.sequence <= sequence),
      ),
    );
  }

  link(): TemplateResult {
    const { sequence, linked } = this;
    const copy = async () => {
      history.replaceState(null, "", `?game=${this.steps[0]!.game.id}&at=${sequence}`);
      try {
        await navigator.clipboard.writeText(location.href);
        this.linked = { sequence, words: "Copied" };
      } catch {
        // A page served over plain HTTP has no `navigator.clipboard`.
        this.linked = { sequence, words: "See address bar" };
      }
      redraw();
    };
    const words = linked.sequence === sequence ? linked.words : "Link to this step";
    return html`<button @click=${copy}>${words}</button>`;
  }

  controls(comment: TemplateResult): TemplateResult {
    const slide = (event: InputEvent) => this.go((event.target as HTMLInputElement).valueAsNumber);
    return html`<section class="card replay">
      <div class="controls">
        <button class="repeats" aria-label="Back" @click=${() => this.go(this.at - 1)}>‹</button>
        <input
          type="range"
          aria-label="Replay"
          max=${this.steps.length - 1}
          .valueAsNumber=${this.at}
          @input=${slide}
        />
        <button class="repeats" aria-label="Forward" @click=${() => this.go(this.at + 1)}>›</button>
      </div>
      <p><b>Step ${this.at + 1} of ${this.steps.length}</b> ${this.steps[this.at]!.text}</p>
      ${comment}
    </section>`;
  }
}
