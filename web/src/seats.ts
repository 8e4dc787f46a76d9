// Who sits where, and how a seat is named and marked.

import { html, type TemplateResult } from "lit-html";
import type { Game } from "./gen/tidelog/v1/game_pb";
import { me } from "./server/player";

/** Each seat has a shape as well as a colour, for people who cannot tell colours apart. */
export const MARKS = [..."●▲■◆★✚▼✱"];

export const badge = (seat: number): TemplateResult =>
  html`<i class="badge seat${seat}" aria-hidden="true">${MARKS[seat]}</i>`;

function mySeats(game: Game, as: "playerId" | "invitedPlayerId"): number[] {
  const id = game.imported ? undefined : me()?.id; // The ids in a record grant nothing.
  return game.seats.flatMap(({ occupant }, seat) =>
    occupant.case === as && occupant.value === id ? [seat] : [],
  );
}

/** -1 for a spectator. Of several seats, it is the one to move. */
export function mySeat(game: Game): number {
  const mine = mySeats(game, "playerId");
  return mine.find((seat) => game.seatsToMove.includes(seat)) ?? mine[0] ?? -1;
}

export const isMyTurn = (game: Game): boolean => game.seatsToMove.includes(mySeat(game));

export const isInvited = (game: Game): boolean => mySeats(game, "invitedPlayerId").length > 0;

export const hasOpenSeat = (game: Game): boolean => game.seats.some((seat) => !seat.occupant.case);

export function plainName({ seats }: Game, seat: number): string {
  const { name, occupant } = seats[seat]!;
  // The server numbers bots of one level in their names, where a phone would cut the number off.
  if (occupant.case === "bot") return name.replace(/ \(seat \d\)$/, "");
  return name || (occupant.case ? "Unnamed" : "Open seat");
}

export function hasNamesake(game: Game, seat: number): boolean {
  const looks = game.seats.map(
    ({ name }, at) => name && plainName(game, at).normalize("NFKC").trim(),
  );
  return looks.some((look, other) => look && other !== seat && look === looks[seat]);
}

/** Namesakes get their seat's number, as they do in the server's sentences. */
export const seatName = (game: Game, seat: number): string =>
  plainName(game, seat) + (hasNamesake(game, seat) ? ` (seat ${seat})` : "");
