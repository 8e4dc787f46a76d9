// One game's page. Streams are its only source of positions, so a move of our own appears in the
// same way as anyone else's.

import { html } from "lit-html";
import { kindOf } from "../games/catalogue";
import type { Table } from "../games/kind";
import { Game_Status } from "../gen/tidelog/v1/game_pb";
import { comment } from "../review/comment";
import { report } from "../review/report";
import { Review } from "../review/review";
import { attempt, redraw, type Screen, show } from "../screen";
import { isMyTurn, mySeat } from "../seats";
import { games, requestId } from "../server/client";
import { replayGame, type Step, watchGame } from "../server/streams";
import { standing } from "../words";
import { banner } from "./banner";
import { setClocks } from "./clocks";
import { pendingMove } from "./moves";
import { nextGameNews, watchForNextGame } from "./next-game";
import { Replay } from "./replay";
import { seatCards } from "./seat-cards";
import { story, STORY_LINES } from "./story";
import { waitingRoom } from "./waiting";
import "./style.css";

/** The last few events before the page was opened, and all since. */
const seen: Step[] = [];
let replay: Replay | undefined;
let review: Review | undefined;

export async function openTable(gameId: string): Promise<void> {
  const { sequence } = (await games.getGame({ gameId })).game!;
  for await (const step of watchGame(gameId, Math.max(0, sequence - STORY_LINES))) {
    seen.push(step);
    setClocks(step.game);
    if (step.game.sequence >= sequence) show(screen);
  }
  const { game } = seen.at(-1)!;
  if (!game.state.case) return; // It was called off before the start.
  // Read afresh, because a finished game shows what was secret in it.
  replay = new Replay(await replayGame(gameId));
  review = new Review(game);
  const linked = Number(new URLSearchParams(location.search).get("at"));
  if (linked) {
    replay.goToEvent(linked);
    void review.start();
  }
  redraw();
  await watchForNextGame(game);
}

function screen(): Screen {
  const latest = seen.at(-1)!.game;
  const steps = replay?.stepsSoFar() ?? seen;
  const { game } = steps.at(-1)!;
  const seat = mySeat(game);
  const playing = latest.status === Game_Status.PLAYING && game.seats[seat]?.out === false;
  const pending = pendingMove(latest);
  const myTurn = playing && isMyTurn(game) && !pending;
  const lesson = review?.lesson(game.sequence);
  const table: Table = { game, steps, mySeat: seat, playing, myTurn, pending, lesson };
  const kind = kindOf(game);
  const board = game.state.case && kind.board(table);
  return {
    heading: kind.title,
    news: nextGameNews() || (myTurn || latest.outcome ? standing(latest) : ""),
    tools: playing ? html`<button @click=${() => resign(table)}>Resign</button>` : "",
    body: html`<article data-sequence=${game.sequence}>
      ${seatCards(table, board?.scores)} ${banner(latest, table, board?.prompt)}
      ${latest.status === Game_Status.WAITING ? waitingRoom(latest) : ""}
      ${replay?.controls(comment(review!, replay))}
      <div class="play">
        <div class="board">${board?.main}</div>
        <aside>
          ${replay && report(review!, replay)} ${board?.side} ${board ? story(steps) : ""}
          ${howToPlay(kind.help?.(game))}
        </aside>
      </div>
    </article>`,
  };
}

const howToPlay = (help: unknown) =>
  help
    ? html`<details class="card help">
        <summary>How to play</summary>
        ${help}
      </details>`
    : "";

async function resign({ game, mySeat: seat }: Table): Promise<void> {
  if (!confirm("Give up this game?")) return;
  await attempt(() => games.resign({ gameId: game.id, seat, requestId: requestId() }));
}
