// Who sits where, and how a seat is named and marked.

import { html, type TemplateResult } from "lit-html";
import { type Game, GameKind, type Level, type Position } from "tidelog";
import { me } from "./client";

export const BOTS: Record<Level, string> = {
  casual: "Casual bot",
  strong: "Strong bot",
  expert: "Expert bot",
  random: "Random bot",
};

/** Each seat has a shape as well as a colour, for people who cannot tell colours apart. */
export const SHAPES = [..."●▲■◆"];

/** A custom game has colours of its own, and its moves name seats by their numbers. */
export const mark = ({ kind }: Game, seat: number): string =>
  kind === GameKind.CUSTOM ? String(seat) : SHAPES[seat]!;

/** The class that gives a seat its colour. */
export const colour = (seat: number): string => `seat${seat % 8}`;

export const badge = (game: Game, seat: number): TemplateResult =>
  html`<i class="badge ${colour(seat)}" aria-hidden="true">${mark(game, seat)}</i>`;

/** It is their turn, or the rules let them move though nobody waits for it. */
export const mayMove = ({ myTurn, seat = -1, seatsThatMayMove }: Position): boolean =>
  myTurn || seatsThatMayMove.includes(seat);

export const isInvited = ({ seats, imported }: Game): boolean =>
  !imported && // The ids in a record grant nothing.
  seats.some(({ occupant }) => occupant.case === "invitedPlayerId" && occupant.value === me()?.id);

export const hasOpenSeat = (game: Game): boolean => game.seats.some((seat) => !seat.occupant.case);

export function plainName({ seats }: Game, seat: number): string {
  const { name, occupant } = seats[seat]!;
  // The server numbers bots of one level in their names, where a phone would cut the number off.
  if (occupant.case === "bot") return name.replace(/ \(seat \d+\)$/, "");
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

export const seatNames = (game: Game, seats: number[]): string =>
  new Intl.ListFormat("en").format(seats.map((seat) => seatName(game, seat)));
