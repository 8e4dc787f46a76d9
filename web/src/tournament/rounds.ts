// The pairings of one round: the latest, unless the viewer has chosen another.

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { type Pairing, Pairing_Result as Result, type Tournament } from "tidelog";
import { range } from "../games/cells";
import { redraw } from "../screen";
import { explanation, gameLink, isMine, score } from "./pairings";
import { namesIn, ShortList } from "./players";

const list = new ShortList();
let chosen: number | undefined;

export function rounds(tournament: Tournament): TemplateResult | "" {
  const { round: latest, pairings } = tournament;
  if (!latest) return "";
  const shown = chosen ?? latest;
  const nameOf = namesIn(tournament);
  const ofRound = pairings.filter(({ round }) => round === shown);
  const { rows, more } = list.of(ofRound, isMine);

  const tab = (round: number) => {
    const choose = () => {
      chosen = round === latest ? undefined : round;
      redraw();
    };
    const label = `Round ${round}`;
    return html`<button aria-label=${label} aria-pressed=${round === shown} @click=${choose}>
      ${round}
    </button>`;
  };
  const row = (pairing: Pairing) => {
    const { playerIds, result } = pairing;
    const side = (id: string | undefined, wins: Result) =>
      html`<bdi class=${result === wins ? "winner" : ""}>${id && nameOf(id)}</bdi>`;
    return html`<li class=${isMine(pairing) ? "mine" : ""}>
      <a href=${gameLink(tournament, pairing) ?? nothing}>
        ${side(playerIds[0], Result.FIRST_WINS)} <b>${score(tournament, pairing)}</b>
        ${side(playerIds[1], Result.SECOND_WINS)}
      </a>
      <small>${explanation(tournament, pairing)}</small>
    </li>`;
  };
  return html`<section class="card stack rounds">
    <div class="controls wraps">
      <h2>Round</h2>
      ${range(latest).map((index) => tab(index + 1))}
    </div>
    <ol>
      ${repeat(rows, ({ number }) => number, row)}
    </ol>
    ${more}
  </section>`;
}
