// The standings, as the server has ranked them. Before the start they are just the entrants.

import { html, type TemplateResult } from "lit-html";
import { type Standing, type Tournament, Tournament_Format as Format } from "tidelog";
import { counted } from "../words";
import { isMe, namesIn, ShortList } from "./players";

const TIE_BREAKS: Partial<Record<Format, string>> = {
  [Format.ROUND_ROBIN]:
    "Ties go by the points of the players beaten, and half of those drawn with.",
  [Format.SWISS]: "Ties go by the points of all the players met.",
};

const list = new ShortList();

export function standings(tournament: Tournament): TemplateResult {
  const nameOf = namesIn(tournament);
  const { rows, more } = list.of(tournament.standings, ({ playerId }) => isMe(playerId));
  const name = ({ playerId, withdrawn, disqualified }: Standing) =>
    html`<bdi class=${withdrawn ? "gone" : ""}>${nameOf(playerId)}</bdi>
      ${isMe(playerId) ? html`<small>you</small>` : ""}
      ${withdrawn ? html`<small>${disqualified ? "disqualified" : "left"}</small>` : ""}`;

  if (!tournament.round) {
    return html`<section class="card stack entrants">
      <h2>${rows.length ? counted(tournament.standings.length, "player") : "No players yet"}</h2>
      <ul>
        ${rows.map((it) => html`<li class=${isMe(it.playerId) ? "mine" : ""}>${name(it)}</li>`)}
      </ul>
      ${more}
    </section>`;
  }

  // A knockout is ranked by the round reached, which the rank tells already.
  const tieBreak = TIE_BREAKS[tournament.format];
  const row = (it: Standing) =>
    html`<tr class=${isMe(it.playerId) ? "mine" : ""}>
      <td>${it.rank}</td>
      <th scope="row">${name(it)}</th>
      <td>${tieBreak ? html`<b>${it.points}</b>` : it.seed}</td>
      <td>${it.wins}–${it.draws}–${it.losses}</td>
      ${tieBreak && html`<td>${it.tieBreak}</td>`}
    </tr>`;
  return html`<section class="card stack standings">
    <h2>Standings</h2>
    <table>
      <tr>
        <th aria-label="Rank">#</th>
        <th>Player</th>
        <th>${tieBreak ? "Points" : "Seed"}</th>
        <th><abbr title="Won, drawn, lost">W–D–L</abbr></th>
        ${tieBreak && html`<th>Ties</th>`}
      </tr>
      ${rows.map(row)}
    </table>
    ${more} <small>${tieBreak ?? "Players are ranked by the round that they reach."}</small>
  </section>`;
}
