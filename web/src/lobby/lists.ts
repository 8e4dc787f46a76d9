// Lists of games, which grow on request.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import { html, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { kindOf } from "../games/catalogue";
import type { Game } from "../gen/tidelog/v1/game_pb";
import type { ListGamesRequestSchema } from "../gen/tidelog/v1/game_service_pb";
import { attempt, redraw } from "../screen";
import { isInvited, isMyTurn, seatName } from "../seats";
import { games } from "../server/client";
import { DATE, standing } from "../words";

const FIRST_ROWS = 5;
const MORE_ROWS = 20;

/** The games that pass a filter of `ListGames` and then `keep`, newest first. */
export class GameList {
  games: Game[] = [];
  private rows = FIRST_ROWS;
  private loads = 0;

  constructor(
    private heading: string,
    private filter: () => MessageInitShape<typeof ListGamesRequestSchema>,
    private keep: (game: Game) => boolean = () => true,
  ) {}

  /** Reads one game more than is shown, to learn whether there are more. */
  async load(): Promise<void> {
    const load = ++this.loads;
    const found: Game[] = [];
    let pageToken = "";
    do {
      const page = await games.listGames({ ...this.filter(), pageSize: MORE_ROWS, pageToken });
      found.push(...page.games.filter(this.keep));
      pageToken = page.nextPageToken;
    } while (pageToken && found.length <= this.rows);
    if (load === this.loads) this.games = found;
    redraw();
  }

  view(): TemplateResult | "" {
    const more = () => {
      this.rows += MORE_ROWS;
      return attempt(() => this.load());
    };
    const button = html`<button @click=${more}>Show more</button>`;
    const shown = this.games.slice(0, this.rows);
    return section(this.heading, shown, this.games.length > this.rows ? button : "");
  }
}

export function section(heading: string, games: Game[], end: unknown = ""): TemplateResult | "" {
  if (!games.length) return "";
  return html`<nav class="card" aria-label=${heading}>
    <h2>${heading}</h2>
    ${repeat(games, (game) => game.id, row)} ${end}
  </nav>`;
}

function row(game: Game): TemplateResult {
  const { title, icon } = kindOf(game);
  const date = timestampDate(game.updateTime!);
  return html`<a href="?game=${game.id}">
    ${icon}
    <p>
      <b>${title}</b>
      <em class=${isMyTurn(game) || isInvited(game) ? "due" : ""}>${standing(game)}</em>
    </p>
    <p>
      <span>${game.seats.map((_, seat) => seatName(game, seat)).join(" · ")}</span>
      <time datetime=${date.toISOString()}>${DATE.format(date)}</time>
    </p>
  </a>`;
}
