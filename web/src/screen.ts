// The frame around every page. A page is a function of its state: change that, then `redraw()`.

import { ConnectError } from "@connectrpc/connect";
import { html, render } from "lit-html";
import { outage, reasonOf } from "./server/client";
import { forgetPlayer, me } from "./server/player";

export interface Screen {
  heading?: string;
  /** Leads the tab's title, where it shows while the person is in another tab. */
  news?: string;
  tools?: unknown;
  body: unknown;
}

/** Refusals whose own message is meant for programmers. */
const PLAIN_WORDS: Record<string, string> = {
  STALE_SEQUENCE: "The game moved on before your move arrived. Choose again.",
  GAME_NOT_FOUND: "There is no such game. Check the link.",
  TOURNAMENT_NOT_FOUND: "There is no such tournament, or it is private. Check the link.",
};

let page: () => Screen;
let problem = { reason: "", words: "" };

export function show(next: () => Screen): void {
  page = next;
  redraw();
}

export function redraw(): void {
  const { heading, news, tools, body } = page();
  document.title = [news, heading, "tidelog"].filter(Boolean).join(" · ");
  render(
    html`<header>
        <a class="logo" href="./">tidelog</a>
        <h1>${heading}</h1>
        ${tools}
      </header>
      <main class=${outage.since ? "offline" : ""}>${body}</main>
      <footer>
        <p id="offline" role="status">${outage.since ? "No connection. Trying again…" : ""}</p>
        <p id="problem" role="alert" data-reason=${problem.reason}>${problem.words}</p>
      </footer>`,
    document.body,
  );
}
outage.onChange = redraw;

/** Does what the person asked for. If the server refuses, shows why and resolves to false. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  problem = { reason: "", words: "" };
  try {
    await action();
    return true;
  } catch (error) {
    const reason = reasonOf(error);
    problem = { reason, words: PLAIN_WORDS[reason] ?? ConnectError.from(error).rawMessage };
    if (reason === "INVALID_TOKEN" && me()) {
      forgetPlayer();
      location.reload();
    }
    return false;
  } finally {
    redraw();
  }
}
