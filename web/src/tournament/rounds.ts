// The pairings of one round: the latest, unless the viewer has chosen another.

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { range } from "../games/cells";
import { Settings_Visibility as Visibility } from "../gen/tidelog/v1/game_pb";
import type { Pairing, Tournament } from "../gen/tidelog/v1/tournament_pb";
import { Pairing_Result as Result } from "../gen/tidelog/v1/tournament_pb";
import { Tournament_Status as Status } from "../gen/tidelog/v1/tournament_pb";
import { redraw } from "../screen";
import { isMe, namesIn, ShortList } from "./players";

const SCORES: Partial<Record<Result, string>> = {
  [Result.FIRST_WINS]: "1–0",
  [Result.SECOND_WINS]: "0–1",
  [Result.DRAW]: "½–½",
  [Result.BOTH_LOSE]: "0–0",
  [Result.BYE]: "Bye",
};

const list = new ShortList();
let chosen: number | undefined;

export function rounds(tournament: Tournament): TemplateResult | "" {
  const { round: latest, pairings, settings, status } = tournament;
  if (!latest) return "";
  const shown = chosen ?? latest;
  const nameOf = namesIn(tournament);
  const isMine = ({ playerIds }: Pairing) => playerIds.some(isMe);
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
    const { playerIds, gameId, result, setByOrganiser } = pairing;
    const side = (id: string | undefined, wins: Result) =>
      html`<bdi class=${result === wins ? "winner" : ""}>${id && nameOf(id)}</bdi>`;
    // A private game opens only for its two players.
    const opens = gameId && (settings!.visibility !== Visibility.PRIVATE || isMine(pairing));
    const isLive = !result && gameId && status === Status.RUNNING;
    const score = (SCORES[result] ?? (isLive ? "Open" : "–")) + (setByOrganiser ? "*" : "");
    return html`<li class=${isMine(pairing) ? "mine" : ""}>
      <a href=${opens ? `?game=${gameId}` : nothing}>
        ${side(playerIds[0], Result.FIRST_WINS)} <b class=${isLive ? "live" : ""}>${score}</b>
        ${side(playerIds[1], Result.SECOND_WINS)}
      </a>
    </li>`;
  };
  return html`<section class="card rounds">
    <div class="controls">
      <h2>Round</h2>
      ${range(latest).map((index) => tab(index + 1))}
    </div>
    <ol>
      ${repeat(rows, ({ number }) => number, row)}
    </ol>
    ${more}
    ${rows.some((it) => it.setByOrganiser) ? html`<small>* Set by the organiser</small>` : ""}
  </section>`;
}
