// Picks the page from the address. To add a page, add its parameter to `PAGES`.

import "./style.css";
import { html } from "lit-html";
import { openAccount } from "./account/page";
import { client } from "./client";
import { ignoreDoubleClicks } from "./controls";
import { addCustomGames } from "./games/catalogue";
import { openLadder } from "./ladder/page";
import { openLobby } from "./lobby/page";
import { attempt, redraw, show } from "./screen";
import { openTable } from "./table/page";
import { openTournament } from "./tournament/page";

/** `?game=ID` opens `PAGES.game` with that id. */
const PAGES: Record<string, (id: string) => Promise<void>> = {
  game: openTable,
  tournament: openTournament,
  ladder: openLadder,
  account: openAccount,
};

async function open(): Promise<void> {
  await client.signIn();
  await addCustomGames();
  const query = new URLSearchParams(location.search);
  for (const [name, page] of Object.entries(PAGES)) {
    const id = query.get(name);
    if (id !== null) return page(id);
  }
  return openLobby();
}

ignoreDoubleClicks();
client.subscribe(redraw);
if (!(await attempt(open))) {
  show(() => ({
    body: html`<section class="card">
      <h2>This page cannot be shown</h2>
      <p><a href="./">Go to the lobby</a></p>
    </section>`,
  }));
}
