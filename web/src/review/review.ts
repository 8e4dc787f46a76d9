// What the server thinks of a finished game's moves. It is asked on request, as it takes seconds.

import type { Game } from "../gen/tidelog/v1/game_pb";
import type {
  RatedMove,
  ReviewGameResponse,
  ReviewGameResponse_Summary as Summary,
} from "../gen/tidelog/v1/review_pb";
import { ReviewGameResponse_Verdict as Verdict } from "../gen/tidelog/v1/review_pb";
import { kindOf } from "../games/catalogue";
import type { Lesson } from "../games/kind";
import { attempt, redraw } from "../screen";
import { games, reasonOf } from "../server/client";
import { reviewGame } from "../server/streams";

export type Judged = ReviewGameResponse;

const FAULTS = [Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER];

/** "inaccuracy", "mistake" or "blunder", or "" for any other move. */
export const fault = ({ verdict }: Judged): string =>
  FAULTS.includes(verdict) ? Verdict[verdict].toLowerCase() : "";

export const isGood = ({ verdict }: Judged): boolean => verdict === Verdict.GOOD;

export class Review {
  state: "unasked" | "thinking" | "done" = "unasked";
  /** By the sequence of each move's event, in the order of the game. */
  readonly moves = new Map<number, Judged>();
  /** By seat. They come last. */
  summaries: Summary[] = [];
  private odds = new Map<number, RatedMove[]>();
  private isAnalysing = false;

  constructor(readonly game: Game) {}

  async start(): Promise<void> {
    this.state = "thinking";
    redraw();
    this.state = (await attempt(() => this.read())) ? "done" : "unasked";
    redraw();
  }

  private async read(): Promise<void> {
    try {
      for await (const judged of reviewGame(this.game.id)) {
        if (judged.played) this.moves.set(judged.sequence, judged);
        else this.summaries = judged.summaries;
        redraw();
      }
    } catch (error) {
      // This is the answer for a custom game that the bots cannot search.
      if (reasonOf(error) !== "NOT_ALLOWED") throw error;
    }
  }

  /** What the board is to show of the move that this event made, if it has been judged. */
  lesson(sequence: number): Lesson | undefined {
    const judged = this.moves.get(sequence);
    if (!judged) return;
    const odds = this.odds.get(sequence);
    if (!odds && kindOf(this.game).values.onBoard) void this.analyse(judged);
    const better = fault(judged) ? judged.best!.move : undefined;
    return { seat: judged.seat, better, odds: odds ?? [] };
  }

  /** One position at a time, so that dragging the slider stays within the quota on hints. */
  private async analyse({ sequence, seat }: Judged): Promise<void> {
    if (this.isAnalysing) return;
    this.isAnalysing = true;
    const request = { gameId: this.game.id, atSequence: sequence - 1, seat, maxMoves: 1000 };
    this.odds.set(sequence, []);
    // A refusal redraws too, which asks for the position that is shown by then.
    await attempt(async () => {
      const reply = await games.analyzePosition(request).finally(() => (this.isAnalysing = false));
      this.odds.set(sequence, reply.moves);
    });
  }
}
