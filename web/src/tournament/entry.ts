// The viewer's own part in a tournament: joining, leaving, and the way to their game.

import { timestampDate } from "@bufbuild/protobuf/wkt";
import { html, type TemplateResult } from "lit-html";
import { type Fields, nameField, onSubmit } from "../controls";
import { Pairing_Result as Result } from "../gen/tidelog/v1/tournament_pb";
import { Tournament_Format as Format } from "../gen/tidelog/v1/tournament_pb";
import { type Tournament, Tournament_Status as Status } from "../gen/tidelog/v1/tournament_pb";
import { attempt } from "../screen";
import { signIn, tournaments } from "../server/client";
import { DATE } from "../words";
import { isMe, namesIn } from "./players";

const myStanding = ({ standings }: Tournament) => standings.find((it) => isMe(it.playerId));

const myPairing = ({ pairings, round }: Tournament) =>
  pairings.findLast((it) => it.round === round && it.playerIds.some(isMe));

/** The id of the game that the viewer is to play now, or "". */
export function myGame(tournament: Tournament): string {
  const pairing = myPairing(tournament);
  return tournament.status === Status.RUNNING && pairing && !pairing.result ? pairing.gameId : "";
}

/** A knockout has none unless someone got past its last round. */
const winners = ({ standings, format, rounds }: Tournament) =>
  standings.filter(
    (it) =>
      it.rank === 1 && !it.disqualified && (format !== Format.KNOCKOUT || it.tieBreak > rounds),
  );

export function banner(tournament: Tournament): TemplateResult {
  const { status } = tournament;
  const mine = myStanding(tournament);
  const gameId = myGame(tournament);
  const isOver = status === Status.FINISHED;
  const mood = isOver
    ? `over ${mine && winners(tournament).includes(mine) ? "won" : ""}`
    : gameId
      ? "due"
      : "";
  const mayLeave = mine && !mine.withdrawn && [Status.OPEN, Status.RUNNING].includes(status);
  const leave = async () => {
    const isFree = status === Status.OPEN;
    if (!isFree && !confirm("Leave for good, and lose any game that you have left?")) return;
    await attempt(() => tournaments.leaveTournament({ tournamentId: tournament.id }));
  };
  return html`<section class="card banner ${mood}">
    <div aria-live="polite">
      <h2 id="status">${headline(tournament)}</h2>
      <p id="prompt">${advice(tournament)}</p>
    </div>
    <div class="controls">
      ${gameId && html`<a class="button primary" href="?game=${gameId}">Open your game</a>`}
      ${mayLeave ? html`<button @click=${leave}>Leave</button>` : ""}
    </div>
  </section>`;
}

function headline(tournament: Tournament): string {
  const { status, round, rounds } = tournament;
  if (status === Status.OPEN) return "Open to join";
  if (status === Status.RUNNING) return `Round ${round} of ${rounds}`;
  if (status === Status.CANCELLED) return "Called off";
  const [winner, ...others] = winners(tournament);
  if (!winner) return "Finished";
  if (others.length) return `${others.length + 1} share first place`;
  return isMe(winner.playerId) ? "You won" : `${namesIn(tournament)(winner.playerId)} won`;
}

function advice(tournament: Tournament): string {
  const { status, startTime, standings } = tournament;
  const mine = myStanding(tournament);
  if (status === Status.OPEN) {
    const when = startTime
      ? `on ${DATE.format(timestampDate(startTime))}`
      : "when its organiser says";
    return `${mine ? "You are in. " : ""}It starts ${when}${mine ? ", and your game will show here" : ""}.`;
  }
  if (status === Status.CANCELLED) return "No more games will be played.";
  if (status === Status.FINISHED) {
    return mine ? `You finished in place ${mine.rank} of ${standings.length}.` : "It is over.";
  }
  if (!mine) return "It has started. You are watching.";
  if (mine.disqualified) return "You were disqualified, and are watching the rest.";
  if (mine.withdrawn) return "You have left, and are watching the rest.";
  const pairing = myPairing(tournament);
  if (!pairing) return "You have no game in this round.";
  if (pairing.result === Result.BYE) return "You have a bye, so no game in this round.";
  if (pairing.result) return "Your game is over. If you have another, it will show here.";
  const rival = namesIn(tournament)(pairing.playerIds.find((id) => !isMe(id))!);
  return `You play ${rival}. ${pairing.gameId ? "The game has begun." : "The game is about to start."}`;
}

export function entryForm(tournament: Tournament): TemplateResult | "" {
  if (tournament.status !== Status.OPEN || myStanding(tournament)) return "";
  const join = async (field: Fields) => {
    await signIn(field("name"));
    await tournaments.joinTournament({ tournamentId: tournament.id });
  };
  return html`<form class="card waiting" @submit=${onSubmit(join)}>
    ${nameField()} <button class="primary">Join</button>
  </form>`;
}
