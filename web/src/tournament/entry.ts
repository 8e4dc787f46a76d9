// The viewer's own part in a tournament: joining, leaving, and the way to their game.

import { html, type TemplateResult } from "lit-html";
import {
  Pairing_Result as Result,
  type Tournament,
  Tournament_Format as Format,
  Tournament_Status as Status,
} from "tidelog";
import { type Fields, nameField, onSubmit } from "../controls";
import { attempt } from "../screen";
import { client } from "../client";
import { date } from "../words";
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
  const isIn = mine && !mine.withdrawn && !knockedOut(tournament);
  const mayLeave = isIn && [Status.OPEN, Status.RUNNING].includes(status);
  const leave = async () => {
    const isFree = status === Status.OPEN;
    if (!isFree && !confirm("Leave for good, and lose any game that you have left?")) return;
    await attempt(() => client.tournaments.leaveTournament({ tournamentId: tournament.id }));
  };
  return html`<section class="card banner ${mood}">
    <div aria-live="polite">
      <h2 id="status">${headline(tournament)}</h2>
      <p id="prompt">${advice(tournament)} ${nextRound(tournament)}</p>
    </div>
    <div class="controls">
      ${gameId && html`<a class="button primary" href="?game=${gameId}">Open your game</a>`}
      ${mayLeave ? html`<button @click=${leave}>Leave</button>` : ""}
    </div>
  </section>`;
}

function headline(tournament: Tournament): string {
  const { status, round, rounds, nextRoundTime } = tournament;
  if (status === Status.OPEN) return "Open to join";
  if (status === Status.RUNNING && nextRoundTime) return `Break after round ${round} of ${rounds}`;
  if (status === Status.RUNNING) return `Round ${round} of ${rounds}`;
  if (status === Status.CANCELLED) return "Called off";
  const [winner, ...others] = winners(tournament);
  if (!winner) return "Finished, with no winner";
  if (others.length) return `${others.length + 1} share first place`;
  return isMe(winner.playerId) ? "You won" : `${namesIn(tournament)(winner.playerId)} won`;
}

function advice(tournament: Tournament): string {
  const { status, startTime, standings } = tournament;
  const mine = myStanding(tournament);
  if (status === Status.OPEN) {
    const when = startTime ? `on ${date(startTime)}` : "when its organiser says";
    return `${mine ? "You are in. " : ""}It starts ${when}${mine ? ", and your game will show here" : ""}.`;
  }
  if (status === Status.CANCELLED) return "No more games will be played.";
  if (status === Status.FINISHED) {
    if (!mine) return "It is over.";
    return `${knockedOut(tournament)} You finished in place ${mine.rank} of ${standings.length}.`;
  }
  if (!mine) return "It has started. You are watching.";
  if (mine.disqualified) return "You were disqualified, and are watching the rest.";
  if (mine.withdrawn) return "You have left, and are watching the rest.";
  if (knockedOut(tournament)) return `${knockedOut(tournament)} You are watching the rest.`;
  const pairing = myPairing(tournament);
  if (!pairing) return "You have no game in this round.";
  if (pairing.result === Result.BYE) return "You have a bye, so no game in this round.";
  if (pairing.result && tournament.format === Format.KNOCKOUT)
    return "You go on to the next round.";
  if (pairing.result) return "Your game is over. If you have another, it will show here.";
  const rival = namesIn(tournament)(pairing.playerIds.find((id) => !isMe(id))!);
  return `You play ${rival}. ${pairing.gameId ? "The game has begun." : "The game is about to start."}`;
}

const nextRound = ({ status, round, nextRoundTime }: Tournament) =>
  status === Status.RUNNING && nextRoundTime
    ? `Round ${round + 1} starts on ${date(nextRoundTime)}.`
    : "";

/** Where and how the viewer went out of a knockout, or "". Its tie-break is the round reached. */
function knockedOut(tournament: Tournament): string {
  const last = tournament.pairings.findLast((it) => it.playerIds.some(isMe));
  if (tournament.format !== Format.KNOCKOUT || !last?.result) return "";
  if (myStanding(tournament)!.tieBreak > last.round) return "";
  const where = `in round ${last.round}`;
  if (last.result === Result.BOTH_LOSE) return `You and your opponent both went out ${where}.`;
  const rival = namesIn(tournament)(last.playerIds.find((id) => !isMe(id))!);
  return `You were knocked out by ${rival} ${where}.`;
}

/** A Swiss takes players until half of its rounds are over. */
function takesPlayers({ status, format, round, rounds, nextRoundTime }: Tournament): boolean {
  const over = nextRoundTime ? round : round - 1;
  if (status === Status.RUNNING) return format === Format.SWISS && 2 * over < rounds;
  return status === Status.OPEN;
}

export function entryForm(tournament: Tournament): TemplateResult | "" {
  if (!takesPlayers(tournament) || myStanding(tournament)) return "";
  const join = async (field: Fields) => {
    await client.signIn(field("name"));
    await client.tournaments.joinTournament({ tournamentId: tournament.id });
  };
  return html`<form class="card row" @submit=${onSubmit(join)}>
    ${nameField()} <button class="primary">Join</button>
  </form>`;
}
