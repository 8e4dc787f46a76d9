// The first page: the player's own games, the ways to a new one, and other people's games.

import { html, type TemplateResult } from "lit-html";
import { Game_Status, type Ladder, Outcome_Reason, type Position, type Tournament } from "tidelog";
import { client, me, signedIn } from "../client";
import { codeField, type Fields, nameField, onSubmit } from "../controls";
import { allLadders } from "../ladder/ladders";
import { complain, redraw, type Screen, show } from "../screen";
import { isInvited } from "../seats";
import { counted } from "../words";
import { GameList, gameRow, ladderRow, section, tournamentRow } from "./lists";
import { newGameForm } from "./new-game";
import "./style.css";

const { PLAYING, FINISHED } = Game_Status;
/** No stream tells of other people's games, so their lists are read again this often. */
const REFRESH_MS = 10_000;
const TOURNAMENTS = 5;

const isOthers = (game: Position) => !isInvited(game) && (game.seats[game.seat ?? -1]?.out ?? true);
const needsMe = (game: Position) => game.myTurn || isInvited(game);

let running: Position[] = [];
let ladders: Ladder[] = [];
let tournaments: Tournament[] = [];
const myResults = new GameList("Your results", () => ({ status: FINISHED, playerId: me()!.id }));
const joinable = new GameList("Open to join", () => ({ joinable: true }), isOthers);
const watchable = new GameList("Being played", () => ({ status: PLAYING }), isOthers);
const replays = new GameList(
  "Replays",
  () => ({ status: FINISHED }),
  (game) => !game.mySeats.length && game.outcome!.reason !== Outcome_Reason.ABORTED,
);

export async function openLobby(): Promise<void> {
  [ladders] = await Promise.all([allLadders(), refresh()]);
  show(lobby);
  replays.load().catch(complain);
  setInterval(() => {
    if (client.connected && !document.hidden) refresh().catch(complain);
  }, REFRESH_MS);
  await signedIn();
  await followMyGames();
}

async function refresh(): Promise<void> {
  tournaments = (await client.tournaments.listTournaments({ pageSize: TOURNAMENTS })).tournaments;
  await Promise.all([joinable.load(), watchable.load()]);
}

async function followMyGames(): Promise<void> {
  let ids: string | undefined;
  for await (const { games } of await client.inbox()) {
    const age = (game: Position) => -Number(game.createTime!.seconds);
    running = games.toSorted((a, b) => +needsMe(b) - +needsMe(a) || age(a) - age(b));
    redraw();
    // A game that has left this list is likely to be among the results now.
    const now = String(games.map(({ id }) => id).sort());
    if (now !== ids) myResults.load().catch(complain);
    ids = now;
  }
}

function lobby(): Screen {
  const due = running.filter(needsMe).length;
  const lists = [
    joinable.view(),
    section("Ladders", ladders.map(ladderRow)),
    section("Tournaments", tournaments.map(tournamentRow)),
    myResults.view(),
    watchable.view(),
    replays.view(),
  ];
  const isEmpty = !running.length && !lists.some(Boolean);
  return {
    heading: "Lobby",
    news: due ? `Your move in ${counted(due, "game")}` : "",
    body: html`<div class="lobby">
      <div class="lists">${section("Your games", running.map(gameRow))} ${joinByCode()}</div>
      ${newGameForm()}
      <div class="lists">
        ${lists} ${isEmpty ? html`<p class="empty">Your games will be listed here.</p>` : ""}
      </div>
    </div>`,
  };
}

function joinByCode(): TemplateResult {
  const join = async (field: Fields) => {
    await client.signIn(field("name"));
    // People paste the whole link too, which ends in the code.
    const code = field("code").split("#").at(-1)!;
    location.search = `game=${(await client.join(code)).id}`;
  };
  return html`<details class="card">
    <summary>Join with a code</summary>
    <form class="row" aria-label="Join with a code" @submit=${onSubmit(join)}>
      ${codeField("The game’s code")} ${nameField()} <button class="primary">Join</button>
    </form>
  </details>`;
}
