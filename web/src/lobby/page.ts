// The first page: the player's own games, a form to start one, and other people's games.

import { html } from "lit-html";
import { type Game, Game_Status } from "../gen/tidelog/v1/game_pb";
import { redraw, type Screen, show } from "../screen";
import { isInvited, isMyTurn, mySeat } from "../seats";
import { outage } from "../server/client";
import { me, onPlayerChange } from "../server/player";
import { watchMyGames } from "../server/streams";
import { counted } from "../words";
import { GameList, section } from "./lists";
import { newGameForm } from "./new-game";
import "./style.css";

const { PLAYING, FINISHED } = Game_Status;
/** No stream tells of other people's games, so their lists are read again this often. */
const REFRESH_MS = 10_000;

const isOthers = (game: Game) => !isInvited(game) && (game.seats[mySeat(game)]?.out ?? true);
const needsMe = (game: Game) => isMyTurn(game) || isInvited(game);

let running: Game[] = [];
const myResults = new GameList("Your results", () => ({ status: FINISHED, playerId: me()!.id }));
const joinable = new GameList("Open to join", () => ({ joinable: true }), isOthers);
const watchable = new GameList("Being played", () => ({ status: PLAYING }), isOthers);
const replays = new GameList(
  "Replays",
  () => ({ status: FINISHED }),
  (game) => mySeat(game) < 0,
);

export async function openLobby(): Promise<void> {
  const refresh = () => Promise.all([joinable.load(), watchable.load()]);
  await refresh();
  show(lobby);
  void replays.load();
  setInterval(() => document.hidden || outage.since || void refresh(), REFRESH_MS);
  onPlayerChange(redraw);
  if (!me()) await new Promise<void>((signedIn) => onPlayerChange(signedIn));
  await followMyGames();
}

async function followMyGames(): Promise<void> {
  let ids: string | undefined;
  for await (const games of watchMyGames()) {
    const age = (game: Game) => -Number(game.createTime!.seconds);
    running = games.toSorted((a, b) => +needsMe(b) - +needsMe(a) || age(a) - age(b));
    redraw();
    // A game that has left this list is likely to be among the results now.
    const now = String(games.map(({ id }) => id).sort());
    if (now !== ids) void myResults.load();
    ids = now;
  }
}

function lobby(): Screen {
  const due = running.filter(needsMe).length;
  const lists = [myResults, joinable, watchable, replays];
  const isEmpty = !running.length && lists.every((list) => !list.games.length);
  return {
    heading: "Lobby",
    news: due ? `Your move in ${counted(due, "game")}` : "",
    body: html`<div class="lobby">
      ${section("Your games", running)} ${newGameForm()}
      <div class="lists">
        ${lists.map((list) => list.view())}
        ${isEmpty ? html`<p class="empty">Your games will be listed here.</p>` : ""}
      </div>
    </div>`,
  };
}
