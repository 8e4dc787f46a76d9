// The way on from a finished game: to its tournament's next round, its ladder, or a rematch.

import { html } from "lit-html";
import type { Position } from "tidelog";
import { client } from "../client";
import { redraw } from "../screen";
import type { Offer } from "./banner";
import { Rematch } from "./rematch";

let rematch: Rematch | undefined;
let nextRound: Position | undefined;

export async function watchForNextGame(finished: Position, rematchId: string): Promise<void> {
  const { tournamentId, mySeats, state, settings } = finished;
  if (!mySeats.length || !state.case || settings!.ladder) return;
  if (!tournamentId) rematch = new Rematch(finished);
  await rematch?.follow(rematchId);
  for await (const { games } of await client.inbox()) {
    rematch?.notice(games);
    if (tournamentId) {
      nextRound = games.find((it) => it.tournamentId === tournamentId && it.id !== finished.id);
    }
    redraw();
  }
}

export function nextGameOffer({ settings, tournamentId }: Position): Offer {
  const link = (words: string, to: string, style = "") =>
    html`<a class="button ${style}" href=${to}>${words}</a>`;
  if (nextRound) {
    // Its clock is running, so the tab's title tells of it.
    const buttons = link("Open your next game", `?game=${nextRound.id}`, "primary");
    return { news: "Your next game is on", buttons };
  }
  if (tournamentId) return { buttons: "" };
  const { ladder } = settings!;
  if (ladder) return { buttons: link("Back to the ladder", `?ladder=${ladder}`, "primary") };
  const offer = rematch?.offer();
  return { ...offer, buttons: [offer?.buttons, link("New game", "./")] };
}
