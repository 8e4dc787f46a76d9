// How a game stands, in words for this viewer.

import { type Game, Game_Status } from "./gen/tidelog/v1/game_pb";
import { type Outcome, Outcome_Reason as Reason } from "./gen/tidelog/v1/score_pb";
import { isInvited, isMyTurn, mySeat, seatName } from "./seats";

const HOW: Partial<Record<Reason, string>> = {
  [Reason.RESIGNATION]: " by resignation",
  [Reason.TIMEOUT]: " on time",
  [Reason.ADJUDICATED]: " by the operator’s decision",
};

export const DATE = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export const SIGNED = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

const names = (game: Game, seats: number[]): string =>
  new Intl.ListFormat("en").format(seats.map((seat) => seatName(game, seat)));

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Whose turn it is, or the result, in two or three words. */
export function standing(game: Game): string {
  if (game.outcome) return result(game, game.outcome);
  if (isInvited(game)) return "You are invited";
  if (game.status === Game_Status.WAITING) return "Waiting for players";
  if (isMyTurn(game)) return "Your move";
  return game.seatsToMove.length ? `${names(game, game.seatsToMove)} to move` : "In play";
}

function result(game: Game, { reason, winners }: Outcome): string {
  if (reason === Reason.ABORTED) return "Called off";
  if (game.seats.length === 1) return "Finished";
  if (!winners.length || winners.length === game.seats.length) return "Drawn";
  if (mySeat(game) < 0) return `${names(game, winners)} won`;
  return winners.includes(mySeat(game)) ? "You won" : "You lost";
}

/** The result in a sentence. */
export function verdict(game: Game, { reason, winners }: Outcome): string {
  if (reason === Reason.ABORTED) return "The game ended without a result.";
  if (!winners.length) return "Nobody won.";
  const verb = winners.length > 1 ? "share the victory" : "won";
  return `${names(game, winners)} ${verb}${HOW[reason] ?? ""}.`;
}
