// One tournament's page. Each message of its stream is the whole tournament.

import { html } from "lit-html";
import { kindOf } from "../games/catalogue";
import { type Tournament, Tournament_Format as Format } from "../gen/tidelog/v1/tournament_pb";
import { redraw, type Screen, show } from "../screen";
import { onPlayerChange } from "../server/player";
import { watchTournament } from "../server/streams";
import { counted } from "../words";
import { banner, entryForm, myGame } from "./entry";
import { rounds } from "./rounds";
import { standings } from "./standings";
import "./style.css";

const FORMATS: Partial<Record<Format, string>> = {
  [Format.ROUND_ROBIN]: "Round robin: everyone meets everyone",
  [Format.SWISS]: "Swiss: players on like points meet",
  [Format.KNOCKOUT]: "Knockout: the winner goes on",
};

export async function openTournament(id: string): Promise<void> {
  onPlayerChange(redraw);
  for await (const tournament of watchTournament(id)) show(() => screen(tournament));
}

function screen(tournament: Tournament): Screen {
  const { name, format, settings } = tournament;
  const { icon, title } = kindOf(tournament);
  const { initial, increment, perMove } = settings!.clock!;
  const facts = [
    FORMATS[format],
    initial &&
      `${duration(initial)} each${increment ? `, and ${duration(increment)} more a move` : ""}`,
    perMove && `${duration(perMove)} a move`,
    settings!.rated && "Rated",
  ];
  return {
    heading: name,
    news: myGame(tournament) && "Your game is on",
    body: html`<article class="tournament">
      <section class="about">
        ${icon}
        <h2>${title} tournament</h2>
        <small>${facts.filter(Boolean).join(" · ")}</small>
      </section>
      ${banner(tournament)} ${entryForm(tournament)}
      <div class="tables">${standings(tournament)} ${rounds(tournament)}</div>
    </article>`,
  };
}

/** In the largest unit that measures it exactly. */
function duration({ seconds, nanos }: { seconds: bigint; nanos: number }): string {
  const total = Number(seconds) + nanos / 1e9;
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => total && total % size === 0) ?? ["second", 1];
  return counted(total / size, unit);
}
