// A pairing's result, and how it came about.

import {
  type Pairing,
  Pairing_Result as Result,
  Settings_Visibility,
  type Tournament,
  Tournament_Format,
  Tournament_Status,
} from "tidelog";
import { isMe, namesIn } from "./players";

const SCORES: Partial<Record<Result, string>> = {
  [Result.FIRST_WINS]: "1–0",
  [Result.SECOND_WINS]: "0–1",
  [Result.DRAW]: "½–½",
  [Result.BOTH_LOSE]: "0–0",
  [Result.BYE]: "Bye",
};

export const isMine = ({ playerIds }: Pairing): boolean => playerIds.some(isMe);

export function score({ status }: Tournament, { result, gameId }: Pairing): string {
  return SCORES[result] ?? (gameId && status === Tournament_Status.RUNNING ? "Live" : "–");
}

/** A private game opens only for its two players. */
export function gameLink({ settings }: Tournament, pairing: Pairing): string | undefined {
  const isOpen = settings!.visibility !== Settings_Visibility.PRIVATE || isMine(pairing);
  return pairing.gameId && isOpen ? `?game=${pairing.gameId}` : undefined;
}

/** Empty for a result that was simply played out. */
export function explanation(tournament: Tournament, pairing: Pairing): string {
  const decided = pairing.setByOrganiser && "The organiser set this result.";
  return [cause(tournament, pairing), decided].filter(Boolean).join(" ");
}

function cause(tournament: Tournament, pairing: Pairing): string {
  const { result, forfeit, playerIds, round, number } = pairing;
  const isKnockout = tournament.format === Tournament_Format.KNOCKOUT;
  if (result === Result.BOTH_LOSE) {
    return `${forfeit ? "Neither showed up" : "Both lost"}${isKnockout ? ", so both are out" : ""}.`;
  }
  if (forfeit) {
    return `${namesIn(tournament)(playerIds[result === Result.FIRST_WINS ? 1 : 0]!)} made no move.`;
  }
  if (!isKnockout) return "";
  if (result === Result.BYE) {
    return round === 1 ? "The top seeds get the byes." : "No opponent is left.";
  }
  if (result !== Result.DRAW) return "";
  const isReplay = tournament.pairings.some(
    (it) => it.round === round && it.number < number && it.playerIds.includes(playerIds[0]!),
  );
  return isReplay ? "Drawn again, so the higher seed goes on." : "Drawn, so they play again.";
}
