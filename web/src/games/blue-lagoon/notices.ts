// What the rules do by themselves, and why: half time, a skipped turn, and a broken tie.

import { html, type TemplateResult } from "lit-html";
import { type BlueLagoonState, type Game, LagoonPhase } from "tidelog";
import { seatName } from "../../seats";
import type { Step } from "../../table/log";
import { secondPhase } from "./help";
import type { Lagoon } from "./lagoon";
import { scoresOf, sum } from "./scores";

/** Says where the pieces went, until the viewer has placed one again. */
export function halfTime(lagoon: Lagoon): TemplateResult | "" {
  const { game, state, mySeat, playing } = lagoon;
  const mine = playing ? state.tribes[mySeat] : undefined;
  const isFresh = (mine ? [mine] : state.tribes).every(({ settlers }) => !settlers.length);
  if (state.phase !== LagoonPhase.SETTLEMENT || !isFresh || game.over) return "";
  const points = scoresOf(lagoon).map((it, seat) => `${seatName(game, seat)} ${sum(it.phases[0])}`);
  return html`<p class="card notice half-time" role="status">
    <b>Half time: ${points.join(", ")}.</b> ${secondPhase(game)}
  </p>`;
}

export function skipped(lagoon: Lagoon): TemplateResult[] {
  const { game, mySeat } = lagoon;
  return skippedSeats(lagoon).map((seat) => {
    const who = seat === mySeat ? "You are" : `${seatName(game, seat)} is`;
    return html`<p class="card notice skipped" role="status">
      <b>${who} skipped:</b> ${whyStuck(lagoon, seat)}.
    </p>`;
  });
}

/** No event tells of a skip. So this goes back one round, to see whom the turn has passed over. */
function skippedSeats({ game, steps, state }: Lagoon): number[] {
  const [toMove] = game.seatsToMove;
  if (toMove === undefined) return [];
  const count = game.seats.length;
  let placings: Step[] = [];
  for (const step of steps) {
    const { case: kind, value } = step.event.kind;
    if (kind === "blueLagoon" && value.kind.case === "piecePlaced") placings.push(step);
    if (kind === "takenBack")
      placings = placings.filter((it) => it.event.sequence <= value.toSequence);
  }
  const passed: number[] = [];
  for (let back = 1; back < count && placings.length; back++) {
    const seat = (toMove - back + count) % count;
    if (placings.at(-1)!.event.seat !== seat) passed.push(seat);
    else if ((placings.pop()!.game.state.value as BlueLagoonState).phase !== state.phase) break;
  }
  return passed.filter((seat) => !game.seats[seat]!.out);
}

function whyStuck({ state, keepsVillages }: Lagoon, seat: number): string {
  const { settlersLeft, villagesLeft, villages } = state.tribes[seat]!;
  const spreads = keepsVillages && state.phase === LagoonPhase.SETTLEMENT;
  if (spreads && !villages.length)
    return "settlers spread from villages now, and no village is left";
  if (settlersLeft) return "no free cell lies next to the tribe’s pieces";
  if (spreads || !villagesLeft) return "all pieces are placed";
  return "no settler is left, and a village needs free land next to the tribe’s pieces";
}

export function tieBreak(game: Game): string {
  const { tribes } = game.state.value as BlueLagoonState;
  const stayed = [...game.seats.keys()].filter((seat) => !game.seats[seat]!.out);
  const points = (seat: number) => game.scores[seat]!.total;
  const best = Math.max(...stayed.map(points));
  const level = stayed.filter((seat) => points(seat) === best);
  if (level.length < 2) return "";
  const items = level.map((seat) => `${seatName(game, seat)} ${tribes[seat]!.items.length}`);
  const isShared = game.outcome!.winners.length > 1;
  const decision = isShared ? "and also on items in phase 2" : "so more items in phase 2 decide";
  return `Level on ${best} points, ${decision}: ${items.join(", ")}.`;
}
