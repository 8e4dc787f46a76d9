// The game after this one: a tournament's next, or a rematch, which one call asks for and accepts.

import { html, type TemplateResult } from "lit-html";
import type { Game } from "../gen/tidelog/v1/game_pb";
import { attempt, redraw } from "../screen";
import { isInvited, mySeat } from "../seats";
import { games } from "../server/client";
import { watchMyGames } from "../server/streams";

let offered = false;
let nextRound: Game | undefined;

/** For the tab's title, since that game's clock is running. */
export const nextGameNews = (): string => (nextRound ? "Your next game is on" : "");

/** The finished game's own stream has ended, so the next one arrives among the player's games. */
export async function watchForNextGame(finished: Game): Promise<void> {
  if (mySeat(finished) < 0) return;
  for await (const mine of watchMyGames()) {
    offered = mine.some((game) => game.parentId === finished.id && isInvited(game));
    nextRound = mine.find(({ tournamentId: id }) => id && id === finished.tournamentId);
    redraw();
  }
}

export function nextGameButtons(finished: Game): TemplateResult {
  const { tournamentId } = finished;
  if (!tournamentId)
    return html`${rematchButton(finished)} <a class="button" href="./">New game</a>`;
  const next =
    nextRound &&
    html`<a class="button primary" href="?game=${nextRound.id}">Open your next game</a>`;
  return html`${next} <a class="button" href="?tournament=${tournamentId}">Standings</a>`;
}

function rematchButton(finished: Game): TemplateResult | "" {
  if (mySeat(finished) < 0 || !finished.state.case) return "";
  const rematch = async () => {
    const { game } = await games.rematchGame({ gameId: finished.id });
    location.search = `game=${game!.id}`;
  };
  return html`<button class="primary" @click=${() => attempt(rematch)}>
    ${offered ? "Accept the rematch" : "Rematch"}
  </button>`;
}
