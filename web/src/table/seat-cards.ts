// The row of seats, each with its name, clock and score.

import { html, type TemplateResult } from "lit-html";
import type { Table } from "../games/kind";
import type { Seat } from "../gen/tidelog/v1/game_pb";
import { badge, hasNamesake, plainName } from "../seats";
import { clock } from "./clocks";

export function seatCards({ game, mySeat }: Table, scores: number[] = []): TemplateResult {
  const card = (seat: Seat, index: number) => {
    const tags = [
      index === mySeat && "you",
      seat.occupant.case === "bot" && "bot",
      seat.occupant.case === "invitedPlayerId" && "invited",
      hasNamesake(game, index) && `seat ${index}`,
      seat.out && "out",
    ].filter(Boolean);
    return html`<li class="card seat${index} ${game.seatsToMove.includes(index) ? "to-move" : ""}">
      ${badge(index)}
      <bdi class=${seat.out ? "gone" : ""}>${plainName(game, index)}</bdi><b>${scores[index]}</b>
      <small>${tags.map((tag) => html`<span>${tag}</span>`)}<time>${clock(seat)}</time></small>
    </li>`;
  };
  return html`<ol class="seats">
    ${game.seats.map(card)}
  </ol>`;
}
