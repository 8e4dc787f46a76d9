// One tournament's page. Each message of its stream is the whole tournament.

import { html } from "lit-html";
import { kindOf } from "../games/catalogue";
import { type Tournament, Tournament_Format as Format } from "tidelog";
import { client } from "../client";
import { type Screen, show } from "../screen";
import { settingsList } from "../settings";
import { bracket, BRACKET_ROUNDS } from "./bracket";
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
  // The loop ends with the tournament, and throws if the watch fails.
  for await (const tournament of await client.tournament(id)) show(() => screen(tournament));
}

function screen(tournament: Tournament): Screen {
  const { name, format, settings, round } = tournament;
  const { icon, title } = kindOf(tournament);
  const hasBracket = format === Format.KNOCKOUT && round > 0;
  const isAllInBracket = hasBracket && tournament.rounds <= BRACKET_ROUNDS;
  return {
    heading: name,
    news: myGame(tournament) && "Your game is on",
    body: html`<article class="tournament">
      <section class="about">
        ${icon}
        <div>
          <h2>${title} tournament</h2>
          <small>${FORMATS[format]}</small>
        </div>
      </section>
      ${banner(tournament)} ${settingsList(settings!)} ${entryForm(tournament)}
      ${hasBracket ? bracket(tournament) : ""}
      <div class="tables">${standings(tournament)} ${isAllInBracket ? "" : rounds(tournament)}</div>
    </article>`,
  };
}
