// Ranks the seats when a game ends, as src/matches/state/ranks.rs does.

import type { About } from "./checked.js";

export interface Outcome {
  /** The seats that rank first, or none where nobody won. */
  winners: number[];
  /** By seat, from 1. Tied seats share a rank. */
  ranks: number[];
}

export interface Ending {
  scores: number[];
  /** As the rules name them, if they do. */
  winners?: number[];
  teams: number[][];
  /** The seats that have left, in that order. */
  departed: number[];
}

// Standings that lie beyond every score of 32 bits.
const WON = 2 ** 32;
const LET_DOWN = -(2 ** 32);
const LEFT = -(2 ** 33);

export function outcome(about: About, { scores, winners, teams, departed }: Ending): Outcome {
  const seats = [...scores.keys()];
  const hasLeft = (seat: number): boolean => departed.includes(seat);
  // A game that everyone has left is aborted.
  if (seats.every(hasLeft)) return { winners: [], ranks: [] };

  // Rules without `leave` cannot play on, so a leaver's whole team loses.
  const letDown = about.has.leave ? [] : teams.filter((team) => team.some(hasLeft)).flat();
  const own = (seat: number): number => {
    if (hasLeft(seat)) return LEFT + departed.indexOf(seat);
    if (letDown.includes(seat)) return LET_DOWN;
    return winners?.includes(seat) ? WON : scores[seat]!;
  };
  const standings = seats.map((seat) => {
    const team = hasLeft(seat) ? undefined : teams.find((it) => it.includes(seat));
    return Math.max(...(team ?? [seat]).map(own));
  });
  const ranks = standings.map((it) => 1 + standings.filter((other) => other > it).length);
  const mayWin = winners ?? (about.cooperative ? [] : seats);
  const isWon = mayWin.some((seat) => own(seat) > LET_DOWN);
  return { winners: seats.filter((seat) => isWon && ranks[seat] === 1), ranks };
}
