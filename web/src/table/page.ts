// One game's page. The watch is its only source of positions, so a move of our own appears in the
// same way as anyone else's.

import { html, type TemplateResult } from "lit-html";
import { Game_Status, GameKind, type Match, type Position } from "tidelog";
import { client } from "../client";
import { kindOf } from "../games/catalogue";
import type { Table } from "../games/kind";
import { comment } from "../review/comment";
import { report } from "../review/report";
import { Review } from "../review/review";
import { redraw, type Screen, show } from "../screen";
import { mayMove } from "../seats";
import { standing } from "../standing";
import { banner } from "./banner";
import { chat } from "./chat";
import { follow, type Step, wholeLog } from "./log";
import { isPending } from "./moves";
import { nextGameOffer, watchForNextGame } from "./next-game";
import { proposalButtons, proposalOffer } from "./proposals";
import { Replay } from "./replay";
import { isCrowd, seatCards } from "./seat-cards";
import { story } from "./story";
import { gameSettings, waitingRoom } from "./waiting";
import "./style.css";

let replay: Replay | undefined;
let review: Review | undefined;

export async function openTable(gameId: string): Promise<void> {
  const opened = (await client.games.getGame({ gameId })).game!;
  const { match, steps } = await follow(opened);
  show(() => screen(match, steps()));
  match.subscribe(redraw);
  match.chat().subscribe(redraw);
  if (!match.getSnapshot().over) match.presence().subscribe(redraw);

  const finished = await match.until(({ over }) => over);
  if (!finished.state.case) return; // It was called off before the start.
  await Promise.all([openReplay(finished), watchForNextGame(finished, opened.rematchId)]);
}

async function openReplay(finished: Position): Promise<void> {
  replay = new Replay(await wholeLog(finished));
  review = new Review(finished);
  redraw();
  const linked = Number(new URLSearchParams(location.search).get("at"));
  if (!linked) return;
  void review.start();
  replay.showEvent(linked);
}

/** The steps that lead to the position to show, which may be an earlier one than the latest. */
function stepsToShow(live: Step[]): Step[] {
  const steps = replay?.stepsSoFar() ?? live;
  const { game } = steps.at(-1)!;
  const upTo = game.state.case && kindOf(game).readyUpTo?.(game);
  return replay || !upTo ? steps : steps.filter(({ event }) => event.sequence <= upTo);
}

function screen(match: Match, live: Step[]): Screen {
  const steps = stepsToShow(live);
  const { game } = steps.at(-1)!;
  const latest = replay ? match.getSnapshot() : game;
  const mySeat = game.seat ?? -1;
  const { out = true, eliminated } = game.seats[mySeat] ?? {};
  const playing = latest.status === Game_Status.PLAYING && !out && !eliminated;
  const pending = isPending(latest);
  const table: Table = {
    ...{ match, game, steps, mySeat, playing, pending },
    myTurn: latest.status === Game_Status.PLAYING && mayMove(game) && !pending,
    isReviewed: !!review && review.state !== "unasked",
    lesson: review?.lesson(game.sequence),
  };
  const kind = kindOf(game);
  const board = game.state.case && kind.board(table);
  const offer = latest.over ? nextGameOffer(latest) : proposalOffer(table);
  const seats = seatCards(table, board?.scores);
  const isWaiting = latest.status === Game_Status.WAITING;
  return {
    heading: kind.title,
    news: offer?.news ?? ((latest.myTurn && !pending) || latest.over ? standing(latest) : ""),
    whileOffline: latest.serverTime && !latest.pausedUntil ? "The clock runs on." : "",
    body: html`<article
      class=${game.kind === GameKind.CUSTOM ? "custom" : ""}
      data-sequence=${game.sequence}
    >
      ${game.tournamentId && html`<a class="back" href="?tournament=${game.tournamentId}">‹ Back to the tournament</a>`}
      ${isCrowd(game) ? "" : seats} ${banner(latest, table, board?.prompt, offer)}
      ${replay?.controls(comment(review!, replay))}
      <div class="play">
        <div class="board">${isWaiting ? waitingRoom(table) : board?.main}</div>
        <aside>
          ${replay && report(review!, replay)} ${board?.side} ${board ? story(steps) : ""}
          ${isCrowd(game) ? seats : ""} ${howToPlay(game, isWaiting)} ${chat(match)}
          ${proposalButtons(table)}
        </aside>
      </div>
    </article>`,
  };
}

/** The waiting room has the settings at its top. */
const howToPlay = (game: Position, isWaiting: boolean): TemplateResult =>
  html`<details class="card help" ?open=${isWaiting}>
    <summary>How to play</summary>
    ${kindOf(game).help(game)} ${isWaiting ? "" : gameSettings(game)}
  </details>`;
