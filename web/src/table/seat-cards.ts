// The seats, each with its name, clock and score, and whether its player is there.

import { html, type TemplateResult } from "lit-html";
import { type Game, Game_Status, type Seat } from "tidelog";
import type { Table } from "../games/kind";
import { badge, colour, hasNamesake, plainName } from "../seats";
import { clock } from "./clocks";

/** So many seats go beside or below the board, which they would push off a phone. */
export const isCrowd = ({ seats }: Game): boolean => seats.length > 4;

export function seatCards({ match, game }: Table, scores: number[] = []): TemplateResult {
  const { over, outcome } = match.getSnapshot();
  const presence = over ? undefined : match.presence().getSnapshot();
  const card = ({ occupant, out, eliminated }: Seat, seat: number) => {
    const isMine = game.mySeats.includes(seat);
    const isAway = presence?.connected && !presence.seats.includes(seat);
    const team = outcome?.teams.findIndex(({ seats }) => seats.includes(seat)) ?? -1;
    const tags = [
      isMine && "you",
      occupant.case === "bot" && "bot",
      occupant.case === "invitedPlayerId" && "invited",
      occupant.case === "playerId" && !isMine && !out && isAway && "away",
      hasNamesake(game, seat) && `seat ${seat}`,
      team >= 0 && `team ${team + 1}`,
      (out || eliminated) && "out",
    ].filter(Boolean);
    const hasClock = game.status === Game_Status.PLAYING && !over && !out && !eliminated;
    return html`<li
      class="card ${colour(seat)} ${game.seatsToMove.includes(seat) ? "to-move" : ""}"
    >
      ${badge(game, seat)}
      <bdi class=${out || eliminated ? "gone" : ""}>${plainName(game, seat)}</bdi
      ><b>${scores[seat]}</b>
      <small>
        ${hasClock ? clock(() => match.timeLeft(seat)) : ""}
        ${tags.map((tag) => html`<span class=${tag === "away" ? "away" : ""}>${tag}</span>`)}
      </small>
    </li>`;
  };
  return html`<ol class="seats" aria-label="Seats">
    ${game.seats.map(card)}
  </ol>`;
}
