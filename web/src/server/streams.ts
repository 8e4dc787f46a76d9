// The streams that the pages read.

import type { Event } from "../gen/tidelog/v1/event_pb";
import { type Game, Game_Status } from "../gen/tidelog/v1/game_pb";
import type { ReviewGameResponse } from "../gen/tidelog/v1/review_pb";
import type { Tournament } from "../gen/tidelog/v1/tournament_pb";
import { endOutage, games, tournaments, waitOut } from "./client";
import { follow, heartbeat } from "./follow";

/** An event, the position after it, and the server's sentence about it. */
export interface Step {
  event: Event;
  game: Game;
  text: string;
}

/** Yields each later event once, until the game is over. */
export async function* watchGame(gameId: string, afterSequence: number): AsyncGenerator<Step> {
  const request = { gameId, includeGame: true, includeText: true, heartbeat };
  const stream = follow((call) => games.watchGame({ ...request, afterSequence }, call));
  for await (const { event, game, text } of stream) {
    if (!event || !game) continue; // a heartbeat
    afterSequence = event.sequence;
    yield { event, game, text };
  }
}

export async function replayGame(gameId: string): Promise<Step[]> {
  const steps: Step[] = [];
  const stream = follow((call) =>
    games.replayGame({ gameId, afterSequence: steps.length, includeText: true }, call),
  );
  for await (const { event, game, text } of stream)
    steps.push({ event: event!, game: game!, text });
  return steps;
}

/** It has no cursor, so after an outage it starts again, and a hidden tab does not give it up. */
export async function* reviewGame(gameId: string): AsyncGenerator<ReviewGameResponse> {
  for (;;) {
    try {
      yield* games.reviewGame({ gameId }, { onHeader: endOutage });
      return;
    } catch (error) {
      await waitOut(error);
    }
  }
}

/** Yields the whole tournament, now and after each change, until it is over. */
export async function* watchTournament(tournamentId: string): AsyncGenerator<Tournament> {
  const stream = follow((call) => tournaments.watchTournament({ tournamentId, heartbeat }, call));
  for await (const { tournament } of stream) if (tournament) yield tournament;
}

/** Yields all the player's unfinished games and invitations, whenever one of them changes. */
export async function* watchMyGames(): AsyncGenerator<Game[]> {
  const mine = new Map<string, Game>();
  let whole = false;
  const stream = follow((call) => {
    // This stream has no cursor: each connection starts the list afresh.
    mine.clear();
    whole = false;
    return games.watchMyGames({ heartbeat }, call);
  });
  for await (const { game, removedGameId, caughtUp } of stream) {
    if (game?.status === Game_Status.FINISHED) mine.delete(game.id);
    else if (game) mine.set(game.id, game);
    else if (removedGameId) mine.delete(removedGameId);
    else if (caughtUp) whole = true;
    else continue; // a heartbeat
    if (whole) yield [...mine.values()];
  }
}
