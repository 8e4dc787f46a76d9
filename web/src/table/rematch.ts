// A finished game's rematch: who has offered it, and what became of that. A game has only one, so
// once that has been played too, the next is a rematch of the rematch.

import { html } from "lit-html";
import { type Game, Game_Status, type Match, type Position, Refused } from "tidelog";
import { client } from "../client";
import { action } from "../controls";
import { complain, redraw } from "../screen";
import { isInvited, seatName, seatNames } from "../seats";
import type { Offer } from "./banner";

const wasPlayed = (game: Game) => game.status === Game_Status.FINISHED && !!game.state.case;

interface Watched {
  match: Match;
  /** The seat that called it off. */
  leaver?: number;
}

export class Rematch {
  /** This game, and the rematches that have been played since. */
  private played: string[];
  private known = new Set<string>();
  private latest?: Watched;

  constructor(private finished: Position) {
    this.played = [finished.id];
  }

  /** The finished game's own watch has ended, so an offer arrives among the player's games. */
  notice(myGames: Game[]): void {
    const offered = myGames.find(({ parentId }) => this.played.includes(parentId));
    if (offered) this.follow(offered.id).catch(complain);
  }

  async follow(gameId: string): Promise<void> {
    if (!gameId || this.known.has(gameId)) return;
    this.known.add(gameId);
    const game = await unlessErased(gameId);
    if (!game) return;
    if (wasPlayed(game)) {
      this.played.push(gameId);
      return this.follow(game.rematchId);
    }
    const match = await client.watch(gameId, {
      // One that was called off ends in `left` and `finished`.
      after: Math.max(0, game.sequence - 2),
      onEvent: ({ event }) => {
        if (event.kind.case === "left") latest.leaver = event.seat;
        if (event.kind.case === "started" && event.sequence > game.sequence) open(gameId);
      },
    });
    this.latest?.match.close();
    const latest: Watched = { match };
    this.latest = latest;
    match.subscribe((now) => {
      if (wasPlayed(now)) this.played.push(gameId);
      redraw();
    });
  }

  offer(): Offer {
    const ask = action("Rematch", () => this.ask(), "primary");
    const game = this.latest?.match.getSnapshot();
    if (!game || wasPlayed(game)) return { buttons: ask };
    if (game.over) return { words: this.refusal(game), buttons: ask };
    if (game.status === Game_Status.PLAYING) {
      const link = html`<a class="button primary" href="?game=${game.id}">Open the rematch</a>`;
      return { words: "The rematch is on.", buttons: link };
    }
    const leave = () => this.latest!.match.leave();
    if (isInvited(game)) {
      const words = `${seatName(game, this.asker(game))} offers a rematch.`;
      const accept = action("Accept", () => this.accept(game), "primary");
      return { words, news: words, buttons: [accept, action("Decline", leave)] };
    }
    const invited = [...game.seats.keys()].filter(
      (seat) => game.seats[seat]!.occupant.case === "invitedPlayerId",
    );
    const words = `Waiting for ${seatNames(game, invited)} to accept the rematch.`;
    return { words, buttons: action("Withdraw", leave) };
  }

  private async ask(): Promise<void> {
    let game: Game = this.finished;
    do game = (await client.games.rematchGame({ gameId: game.id })).game!;
    while (game.status === Game_Status.FINISHED);
    if (game.status === Game_Status.WAITING) await this.follow(game.id);
    // The other side may have accepted before the watch began.
    const now = this.latest?.match.id === game.id ? this.latest.match.getSnapshot() : game;
    if (now.status === Game_Status.PLAYING) open(game.id);
  }

  private async accept({ id }: Game): Promise<void> {
    const { game } = await client.games.joinGame({ gameId: id });
    if (game!.status === Game_Status.PLAYING) open(id);
  }

  /** The seats are those of the finished game, which still has the name of one who has left. */
  private asker({ creatorId }: Game): number {
    const seat = this.finished.seats.findIndex(({ occupant }) => occupant.value === creatorId);
    return Math.max(0, seat);
  }

  private refusal(game: Game): string {
    const { leaver } = this.latest!;
    if (leaver === undefined) return "The rematch was called off.";
    const who = this.finished.mySeats.includes(leaver) ? "You" : seatName(this.finished, leaver);
    return `${who} ${leaver === this.asker(game) ? "withdrew" : "declined"} the rematch.`;
  }
}

function open(gameId: string): void {
  location.search = `game=${gameId}`;
}

async function unlessErased(gameId: string): Promise<Game | undefined> {
  try {
    return (await client.games.getGame({ gameId })).game;
  } catch (error) {
    if (!(error instanceof Refused && error.reason === "GAME_NOT_FOUND")) throw error;
  }
}
