// A knockout's bracket: a column for each round, also for those still to come.

import { html, nothing, type TemplateResult } from "lit-html";
import { type Pairing, type Standing, type Tournament, Tournament_Status } from "tidelog";
import { range } from "../games/cells";
import { explanation, gameLink, score } from "./pairings";
import { isMe, namesIn } from "./players";

/** A larger field's earlier rounds are only listed. */
export const BRACKET_ROUNDS = 5;
const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** The seeds from the top of the bracket down, as the server lays them out: 1, 4, 2, 3. */
const seedOrder = (rounds: number): number[] =>
  rounds ? seedOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds + 1 - seed]) : [1];

export function bracket(tournament: Tournament): TemplateResult {
  const { standings, pairings, status } = tournament;
  const rounds = Math.ceil(Math.log2(standings.length));
  const bySeed = new Map(standings.map((it) => [it.seed, it]));
  const places = seedOrder(rounds).map((seed) => bySeed.get(seed));
  const nameOf = namesIn(tournament);

  // A knockout's tie-break is the round that a player has reached.
  const tie = (round: number, index: number) => {
    const half = 2 ** (round - 1);
    const sides = [2 * index, 2 * index + 1].map((side) =>
      places.slice(side * half, (side + 1) * half).find((it) => it && it.tieBreak >= round),
    );
    const games = pairings.filter(
      (it) => it.round === round && sides.some((side) => it.playerIds[0] === side?.playerId),
    );
    const isToCome = round > tournament.round && status === Tournament_Status.RUNNING;
    const side = (it?: Standing) => {
      if (!it) return html`<p><small>${isToCome ? "To be decided" : "Nobody"}</small></p>`;
      const fate = it.tieBreak > round ? "winner" : games.at(-1)?.result ? "gone" : "";
      return html`<p class=${isMe(it.playerId) ? "mine" : ""}>
        <small class="seed" title="Seed">${it.seed}</small>
        <bdi class=${fate}>${nameOf(it.playerId)}</bdi>
      </p>`;
    };
    const game = (it: Pairing) => {
      // A score is by seats, and the lower player may have had the first.
      const figures = score(tournament, it).split("–");
      if (it.playerIds[0] !== sides[0]?.playerId) figures.reverse();
      return html`<small class="game">
        <a href=${gameLink(tournament, it) ?? nothing}>${figures.join("–")}</a>
        ${explanation(tournament, it)}
      </small>`;
    };
    return html`<li>${sides.map(side)} ${games.map(game)}</li>`;
  };

  const column = (round: number) => {
    const name = LAST_ROUNDS[rounds - round] ?? `Round ${round}`;
    return html`<section aria-label=${name}>
      <h3>${name}</h3>
      <ol>
        ${range(2 ** (rounds - round)).map((index) => tie(round, index))}
      </ol>
    </section>`;
  };
  const shown = range(rounds + 1).slice(Math.max(1, rounds + 1 - BRACKET_ROUNDS));
  return html`<section class="card stack bracket">
    <h2>Bracket</h2>
    <div>${shown.map(column)}</div>
    <small>
      The number by a name is its seed. Players are seeded by rating, and then in the order of
      joining, so that the top seeds meet last.
    </small>
  </section>`;
}
