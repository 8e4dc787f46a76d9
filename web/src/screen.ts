// The frame around every page. A page is a function of its state: change that, then `redraw()`.

import { html, render } from "lit-html";
import { type Reason, Refused } from "tidelog";
import { client } from "./client";

export interface Screen {
  heading?: string;
  /** Leads the tab's title, where it shows while the person is in another tab. */
  news?: string;
  /** Added to the notice of a lost connection. */
  whileOffline?: string;
  body: unknown;
}

/** Refusals whose own message is meant for programmers. */
const PLAIN_WORDS: Partial<Record<Reason, string>> = {
  STALE_SEQUENCE: "The game moved on before your move arrived. Choose again.",
  GAME_NOT_FOUND: "There is no such game. Check the link or the code.",
  TOURNAMENT_NOT_FOUND: "There is no such tournament, or it is private. Check the link.",
};
const NO_PROBLEM = { reason: "", words: "" };

let page = (): Screen => ({ body: "" });
let problem = NO_PROBLEM;

export function show(next: () => Screen): void {
  page = next;
  redraw();
}

export function redraw(): void {
  const { heading, news, whileOffline = "", body } = page();
  const { player, error: outage } = client.getSnapshot();
  document.title = [outage ? "Offline" : news, heading, "tidelog"].filter(Boolean).join(" · ");
  const notice = outage ? `No connection. Trying again… ${whileOffline}` : "";
  const dismiss = () => complain();
  render(
    html`<header>
        <a class="logo" href="./"><img src="logo.svg" alt="Lobby" /><span>tidelog</span></a>
        <h1>${heading}</h1>
        ${heading && html`<a class="account" href="?account">${player?.name ?? "Sign in"}</a>`}
      </header>
      <main>${body}</main>
      <footer>
        <p id="offline" role="status" .textContent=${notice}></p>
        <p
          id="problem"
          role="alert"
          data-reason=${problem.reason}
          .textContent=${problem.words}
          @click=${dismiss}
        ></p>
      </footer>`,
    document.body,
  );
}

/** Shows why something failed, until the next attempt. With no error, it takes that away. */
export function complain(error?: unknown): void {
  if (error instanceof Refused) {
    problem = { reason: error.reason, words: PLAIN_WORDS[error.reason] ?? error.message };
  } else problem = error instanceof Error ? { reason: "", words: error.message } : NO_PROBLEM;
  redraw();
}

/** Does what the person asked for. If that fails, shows why and resolves to false. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  complain();
  try {
    await action();
    redraw();
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}
