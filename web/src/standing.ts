// How a game stands, in words for this viewer.

import { Game_Status, type Outcome, Outcome_Reason as Reason, type Position } from "tidelog";
import { kindOf } from "./games/catalogue";
import { isInvited, mayMove, seatName, seatNames } from "./seats";
import { SIGNED } from "./words";

const HOW: Partial<Record<Reason, string>> = {
  [Reason.RESIGNATION]: " by resignation",
  [Reason.TIMEOUT]: " on time",
  [Reason.ADJUDICATED]: " by the operator’s decision",
};

/** Whose turn it is, or the result, in two or three words. */
export function standing(game: Position): string {
  const { outcome, status, myTurn, mySeats, seatsToMove } = game;
  if (outcome) return result(game, outcome);
  if (isInvited(game)) return "You are invited";
  if (status === Game_Status.WAITING) return "Waiting for players";
  if (myTurn) return mySeats.length > 1 ? `Your move, in seat ${game.seat}` : "Your move";
  if (mayMove(game)) return "You may still move";
  if (seatsToMove.length > 2) return `${seatsToMove.length} players to move`;
  return seatsToMove.length ? `${seatNames(game, seatsToMove)} to move` : "In play";
}

function result(game: Position, { reason, winners, teams }: Outcome): string {
  const { seats, mySeats } = game;
  if (reason === Reason.ABORTED) return "Called off";
  if (reason === Reason.DRAW_AGREED) return "Drawn";
  if (!winners.length) return seats.length > 1 ? "Everyone lost" : "Lost";
  if (winners.length === seats.length) {
    if (kindOf(game).isCooperative) return seats.length > 1 ? "Everyone won" : "Won";
    return seats.length > 1 ? "Drawn" : "Finished";
  }
  if (mySeats.length !== 1) {
    return winners.length > 2 ? `${winners.length} players won` : `${seatNames(game, winners)} won`;
  }
  const hasTeam = teams.some(({ seats }) => seats.length > 1 && seats.includes(mySeats[0]!));
  return `${hasTeam ? "Your team" : "You"} ${winners.includes(mySeats[0]!) ? "won" : "lost"}`;
}

/** The result in sentences, without what `standing` has said. */
export function verdict(game: Position, outcome: Outcome): string {
  const change = game.annulled ? undefined : outcome.ratingChanges[game.seat ?? -1];
  const sentences = [
    whoWon(game, outcome),
    outcome.reason === Reason.COMPLETED && kindOf(game).tieBreak?.(game),
    change !== undefined && `Your rating: ${SIGNED.format(change)}.`,
  ];
  return sentences.filter((it) => it && it !== `${standing(game)}.`).join(" ");
}

function whoWon(game: Position, { reason, winners, teams }: Outcome): string {
  if (reason === Reason.ABORTED) return "The game ended without a result.";
  if (reason === Reason.DRAW_AGREED) return "The players agreed on a draw.";
  if (!winners.length) return "Nobody won.";
  const how = HOW[reason] ?? "";
  if (winners.length === 1) return `${seatName(game, winners[0]!)} won${how}.`;
  const verb = teams.length || kindOf(game).isCooperative ? "won together" : "share the victory";
  return `${seatNames(game, winners)} ${verb}${how}.`;
}
