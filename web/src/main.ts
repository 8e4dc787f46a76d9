// Picks the page from the address. To add a page, add its parameter to `PAGES`.

import { html } from "lit-html";
import { ignoreDoubleClicks } from "./controls";
import { addCustomGames } from "./games/catalogue";
import { openLobby } from "./lobby/page";
import { attempt, show } from "./screen";
import { openTable } from "./table/page";
import { openTournament } from "./tournament/page";

/** `?game=ID` opens `PAGES.game` with that id. */
const PAGES: Record<string, (id: string) => Promise<void>> = {
  game: openTable,
  tournament: openTournament,
};

async function open(): Promise<void> {
  await addCustomGames();
  const query = new URLSearchParams(location.search);
  for (const [name, page] of Object.entries(PAGES)) {
    const id = query.get(name);
    if (id) return page(id);
  }
  return openLobby();
}

ignoreDoubleClicks();
show(() => ({ body: "" }));
if (!(await attempt(open))) {
  show(() => ({
    body: html`<section class="card">
      <h2>This page cannot be shown</h2>
      <p><a href="./">Go to the lobby</a></p>
    </section>`,
  }));
}
