// Behaviour that the forms and buttons of all pages share.

import { html, type TemplateResult } from "lit-html";
import { attempt } from "./screen";
import { me } from "./server/player";

export type Fields = (name: string) => string;

/** Hands a form's fields to `action`, and takes no second submission meanwhile. */
export function onSubmit(action: (field: Fields) => Promise<unknown>) {
  return async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (form.ariaBusy) return;
    const data = new FormData(form);
    form.ariaBusy = "true";
    await attempt(() => action((name) => (data.get(name) as string | null) ?? ""));
    form.ariaBusy = null;
  };
}

export const nameField = (): TemplateResult =>
  html`<label>
    Your name <input name="name" required autocomplete="nickname" value=${me()?.name ?? ""} />
  </label>`;

/** A bot answers so fast that the second click of a pair would be taken for the next move. */
export function ignoreDoubleClicks(): void {
  let last = { x: 0, y: 0 };
  const filter = (click: MouseEvent) => {
    // Quick taps on two cells count as a pair too, so the place matters.
    const again = click.detail > 1 && Math.hypot(click.x - last.x, click.y - last.y) < 10;
    last = click;
    if (!again || !(click.target as Element).closest("button:not(.repeats), [role=button]")) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", filter, { capture: true });
}
