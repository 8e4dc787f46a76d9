// The forms and buttons that all pages share.

import { html, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { me } from "./client";
import { attempt, redraw } from "./screen";

export type Fields = (name: string) => string;

/** Hands a form's fields to `action`, and takes no second submission meanwhile. */
export function onSubmit(action: (field: Fields) => Promise<unknown>) {
  return async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (form.ariaBusy) return;
    const data = new FormData(form, event.submitter);
    form.ariaBusy = "true";
    await attempt(() => action((name) => (data.get(name) as string | null) ?? ""));
    form.ariaBusy = null;
  };
}

/** A button that calls the server, and shows why if that is refused. */
export const action = (label: string, act: () => Promise<unknown>, style = ""): TemplateResult =>
  html`<button type="button" class=${style} @click=${() => attempt(act)}>${label}</button>`;

export const nameField = (): TemplateResult =>
  html`<label>
    Your name
    <input name="name" required maxlength="64" autocomplete="nickname" value=${me()?.name ?? ""} />
  </label>`;

export const codeField = (label: string, value = ""): TemplateResult =>
  html`<label>
    ${label}
    <input
      name="code"
      required
      autocomplete="off"
      autocapitalize="characters"
      spellcheck="false"
      value=${value}
    />
  </label>`;

/** `choices` has the words for each value. Other choices make another element, with no selection. */
export function menu<Value extends string>(
  name: string,
  choices: Partial<Record<Value, string>>,
  chosen?: Value,
  choose?: (value: Value) => void,
): unknown {
  const change = (event: Event) => {
    choose?.((event.target as HTMLSelectElement).value as Value);
    redraw();
  };
  const option = ([value, words]: [string, unknown]) =>
    html`<option value=${value} .selected=${value === chosen}>${words}</option>`;
  return keyed(
    String(Object.keys(choices)),
    html`<select name=${name} aria-label=${name} @change=${change}>
      ${Object.entries(choices).map(option)}
    </select>`,
  );
}

let copied = "";

export function copyButton(label: string, text: string, style = ""): TemplateResult {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copied = text;
    } catch {
      // A page served over plain HTTP has no `navigator.clipboard`.
      prompt("Copy this:", text);
    }
  };
  return action(copied === text ? "Copied" : label, copy, style);
}

/** A bot answers so fast that the second click of a pair would be taken for the next move. */
export function ignoreDoubleClicks(): void {
  let last = { x: 0, y: 0 };
  const filter = (click: MouseEvent) => {
    // Quick taps on two cells count as a pair too, so the place matters.
    const again = click.detail > 1 && Math.hypot(click.x - last.x, click.y - last.y) < 10;
    last = click;
    const target = click.target as Element;
    if (!again || !target.closest("button, [role=button], .picture")) return;
    if (target.closest(".repeats")) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", filter, { capture: true });
}
