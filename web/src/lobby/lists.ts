// The lobby's lists. Those of games grow on request.

import { html, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { type Ladder, type Position, position, type Tournament, Tournament_Status } from "tidelog";
import { client, me } from "../client";
import { action } from "../controls";
import { kindOf } from "../games/catalogue";
import { redraw } from "../screen";
import { isInvited, seatName } from "../seats";
import { clockInWords } from "../settings";
import { standing } from "../standing";
import { date } from "../words";

const FIRST_ROWS = 5;
const MORE_ROWS = 20;

type Filter = Parameters<typeof client.games.listGames>[0];

export interface Row {
  link: string;
  icon: TemplateResult;
  title: string;
  status: string;
  /** It waits for this player. */
  isDue?: boolean;
  detail: string;
  time?: string;
}

/** The games that pass a filter of `ListGames` and then `keep`, newest first. */
export class GameList {
  games: Position[] = [];
  private rows = FIRST_ROWS;
  private loads = 0;

  constructor(
    private heading: string,
    private filter: () => Filter,
    private keep: (game: Position) => boolean = () => true,
  ) {}

  /** Reads one game more than is shown, to learn whether there are more. */
  async load(): Promise<void> {
    const load = ++this.loads;
    const found: Position[] = [];
    let pageToken = "";
    do {
      const request = { ...this.filter(), pageSize: MORE_ROWS, pageToken };
      const page = await client.games.listGames(request);
      found.push(...page.games.map((game) => position(game, me()?.id)).filter(this.keep));
      pageToken = page.nextPageToken;
    } while (pageToken && found.length <= this.rows);
    if (load === this.loads) this.games = found;
    redraw();
  }

  view(): TemplateResult | "" {
    const more = action("Show more", () => {
      this.rows += MORE_ROWS;
      return this.load();
    });
    const shown = this.games.slice(0, this.rows).map(gameRow);
    return section(this.heading, shown, this.games.length > this.rows ? more : "");
  }
}

export const gameRow = (game: Position): Row => ({
  link: `?game=${game.id}`,
  icon: kindOf(game).icon,
  title: kindOf(game).title,
  status: standing(game),
  isDue: game.myTurn || isInvited(game),
  detail: game.seats.map((_, seat) => seatName(game, seat)).join(" · "),
  time: date(game.updateTime!),
});

export const ladderRow = (ladder: Ladder): Row => ({
  link: `?ladder=${ladder.name}`,
  icon: kindOf(ladder).icon,
  title: ladder.title || ladder.name,
  status: ladder.closed ? "Closed" : "",
  detail: `${kindOf(ladder).title} · ${clockInWords(ladder.settings!.clock)}`,
});

const TOURNAMENT_STATUSES: Partial<Record<Tournament_Status, string>> = {
  [Tournament_Status.OPEN]: "Open to join",
  [Tournament_Status.RUNNING]: "Being played",
  [Tournament_Status.FINISHED]: "Finished",
  [Tournament_Status.CANCELLED]: "Called off",
};

export const tournamentRow = (tournament: Tournament): Row => ({
  link: `?tournament=${tournament.id}`,
  icon: kindOf(tournament).icon,
  title: tournament.name,
  status: TOURNAMENT_STATUSES[tournament.status] ?? "",
  detail: `${kindOf(tournament).title} · ${clockInWords(tournament.settings!.clock)}`,
});

export function section(heading: string, rows: Row[], end: unknown = ""): TemplateResult | "" {
  if (!rows.length) return "";
  return html`<nav class="card" aria-label=${heading}>
    <h2>${heading}</h2>
    ${repeat(rows, ({ link }) => link, row)} ${end}
  </nav>`;
}

const row = ({ link, icon, title, status, isDue, detail, time }: Row): TemplateResult =>
  html`<a href=${link}>
    ${icon}
    <p><b>${title}</b> <em class=${isDue ? "due" : ""}>${status}</em></p>
    <p><span>${detail}</span> <time>${time}</time></p>
  </a>`;
