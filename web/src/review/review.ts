// What the server thinks of a finished game's moves. It is asked on request, as it takes seconds.

import {
  type Position,
  type RatedMove,
  Refused,
  type ReviewGameResponse,
  type ReviewGameResponse_Summary as Summary,
  ReviewGameResponse_Verdict as Verdict,
} from "tidelog";
import { client } from "../client";
import { kindOf } from "../games/catalogue";
import type { Lesson } from "../games/kind";
import { complain, redraw } from "../screen";

export type Judged = ReviewGameResponse;

const FAULTS = [Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER];

/** "inaccuracy", "mistake" or "blunder", or "" for any other move. */
export const fault = ({ verdict }: Judged): string =>
  FAULTS.includes(verdict) ? Verdict[verdict].toLowerCase() : "";

export const isGood = ({ verdict }: Judged): boolean => verdict === Verdict.GOOD;

export const isUncertain = ({ verdict }: Judged): boolean => verdict === Verdict.UNCERTAIN;

const loss = ({ best, played }: Judged) => best!.value - played!.value;

export class Review {
  state: "unasked" | "thinking" | "broken" | "done" = "unasked";
  /** By the sequence of each move's event, in the order of the game. */
  readonly moves = new Map<number, Judged>();
  /** By seat. They come last. */
  summaries: Summary[] = [];
  private odds = new Map<number, RatedMove[]>();
  private isAnalysing = false;

  constructor(readonly game: Position) {}

  /** The bad moves, the worst first. */
  get faults(): Judged[] {
    const bad = [...this.moves.values()].filter(fault);
    return bad.sort((a, b) => b.verdict - a.verdict || loss(b) - loss(a));
  }

  /** The viewer's own worst move, or for a spectator anyone's. */
  get worst(): Judged | undefined {
    const { mySeats } = this.game;
    return this.faults.find(({ seat }) => !mySeats.length || mySeats.includes(seat));
  }

  /** A review cannot go on from where it broke, so it is for the person to ask again. */
  async start(): Promise<void> {
    this.state = "thinking";
    redraw();
    // A review has no heartbeat, but the socket has, and tells of a connection that has gone silent.
    const lost = new AbortController();
    let wasConnected = false;
    const unsubscribe = client.subscribe(({ connected }) => {
      if (wasConnected && !connected) lost.abort();
      wasConnected = connected;
    });
    try {
      await this.read(lost.signal);
      this.state = "done";
    } catch (error) {
      // This is the answer for a custom game that the bots cannot search.
      const hasNone = error instanceof Refused && error.reason === "NOT_ALLOWED";
      this.state = hasNone ? "done" : "broken";
      if (error instanceof Refused && !hasNone) complain(error);
    }
    unsubscribe();
    redraw();
  }

  private async read(signal: AbortSignal): Promise<void> {
    for await (const judged of client.games.reviewGame({ gameId: this.game.id }, { signal })) {
      if (judged.played) this.moves.set(judged.sequence, judged);
      else this.summaries = judged.summaries;
      redraw();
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
    const reply = await client.games.analyzePosition(request).catch(complain);
    this.odds.set(sequence, reply?.moves ?? []);
    this.isAnalysing = false;
    // This also asks for the position that is shown by now.
    redraw();
  }
}
