// A game's events, each with its sentence and the position after it.

import { type Event, type Game, GameKind, type Match, type Position, position } from "tidelog";
import { client, me } from "../client";

export interface Step {
  event: Event;
  text: string;
  game: Position;
}

/** How far back a page that has just been opened can tell the story. */
const EARLIER_EVENTS = 20;

/** Resolves once the steps have reached the present. */
export async function follow(game: Game): Promise<{ match: Match; steps: () => Step[] }> {
  const seen: Step[] = [];
  const match = await client.watch(game.id, {
    after: Math.max(0, game.sequence - EARLIER_EVENTS),
    onEvent: ({ event, text, game }) => seen.push({ event, text, game: game! }),
  });
  await match.until(({ sequence }) => seen.at(-1)?.event.sequence === sequence);
  // The snapshot also changes with no event, as when the viewer signs in.
  const steps = () => seen.with(-1, { ...seen.at(-1)!, game: match.getSnapshot() });
  return { match, steps };
}

/** What the viewer's seat, or a spectator, knew at the time. */
export function viewpointOf({ seat }: Position) {
  return seat === undefined
    ? ({ kind: { case: "spectator", value: true } } as const)
    : ({ kind: { case: "seat", value: seat } } as const);
}

/** Read afresh, because a finished game shows what was secret in it, such as the other's ships. */
export async function wholeLog(finished: Position): Promise<Step[]> {
  // A custom game would show every seat's private lines, each of which says "you".
  const isOwn = finished.kind === GameKind.CUSTOM && finished.mySeats.length < 2;
  const viewpoint = isOwn ? viewpointOf(finished) : undefined;
  const request = { gameId: finished.id, includeText: true, viewpoint };
  const steps: Step[] = [];
  for await (const { event, text, game } of client.games.replayGame(request)) {
    steps.push({ event: event!, text, game: position(game!, me()?.id) });
  }
  return steps;
}
