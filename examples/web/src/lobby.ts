// The first page: start a game, or pick one to resume, join, watch or replay.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { html, render } from "lit-html";
import { attempt, games, me, requestId, signIn } from "./api";
import { BattleshipRules_Variant as Variant } from "./gen/tidelog/v1/battleship_pb";
import * as pb from "./gen/tidelog/v1/game_pb";
import type { SeatRequestSchema } from "./gen/tidelog/v1/game_service_pb";
import { seatName, title } from "./words";

type Settings = MessageInitShape<typeof pb.SettingsSchema>;

const GAMES: Record<string, { rules: Settings["rules"]; rivals: number }> = {
  Battleship: { rules: { case: "battleship", value: {} }, rivals: 1 },
  Salvo: { rules: { case: "battleship", value: { variant: Variant.SALVO } }, rivals: 1 },
  "Blue Lagoon": { rules: { case: "blueLagoon", value: {} }, rivals: 1 },
  "Blue Lagoon for three": { rules: { case: "blueLagoon", value: {} }, rivals: 2 },
  "Blue Lagoon for four": { rules: { case: "blueLagoon", value: {} }, rivals: 3 },
};
const RIVALS: Record<string, MessageInitShape<typeof SeatRequestSchema>> = {
  "Casual bot": { occupant: { case: "bot", value: pb.BotLevel.CASUAL } },
  "Strong bot": { occupant: { case: "bot", value: pb.BotLevel.STRONG } },
  "A friend, by link": {},
};
const CLOCKS: Record<string, MessageInitShape<typeof pb.ClockSchema> | undefined> = {
  None: undefined,
  "10 minutes each": { initial: { seconds: 600n } },
  "30 seconds a move": { perMove: { seconds: 30n } },
};

export async function openLobby(root: HTMLElement) {
  const listed = await games.listGames({ pageSize: 20 });
  render(
    html`<div class="lobby">
      <form class="card" @submit=${onSubmit(start)}>
        <h2>New game</h2>
        ${nameField()} ${menu("Game", GAMES)} ${menu("Against", RIVALS)} ${menu("Clock", CLOCKS)}
        <label class="tick"><input type="checkbox" name="public" /> List it for everyone</label>
        <button class="primary">Start</button>
      </form>
      <nav class="card">
        <h2>Recent games</h2>
        ${listed.games.length ? listed.games.map(link) : html`<small>None yet.</small>`}
      </nav>
    </div>`,
    root,
  );
}

async function start(field: (name: string) => string) {
  await signIn(field("name"));
  const { rules, rivals } = GAMES[field("Game")]!;
  const { PUBLIC, UNLISTED } = pb.Settings_Visibility;
  const visibility = field("public") ? PUBLIC : UNLISTED;
  const { game } = await games.createGame({
    settings: { rules, visibility, clock: CLOCKS[field("Clock")] },
    seats: [
      { occupant: { case: "caller", value: true } },
      ...Array.from({ length: rivals }, () => RIVALS[field("Against")]!),
    ],
    requestId: requestId(),
  });
  location.search = `game=${game!.id}`;
}

/** Hands a form's fields to `action`, and takes no second click meanwhile. */
export function onSubmit(action: (field: (name: string) => string) => Promise<void>) {
  return async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const data = new FormData(form);
    form.inert = true;
    await attempt(() => action((name) => data.get(name) as string));
    form.inert = false;
  };
}

export const nameField = () =>
  html`<label>Your name <input name="name" required value=${me?.name ?? ""} /></label>`;

const menu = (name: string, choices: object) =>
  html`<label>
    ${name}
    <select name=${name}>
      ${Object.keys(choices).map((choice) => html`<option>${choice}</option>`)}
    </select>
  </label>`;

const link = (game: pb.Game) =>
  html`<a href="?game=${game.id}">
    <b>${title(game)}</b>
    <small>${pb.Game_Status[game.status].toLowerCase()}</small>
    <span>${game.seats.map(seatName).join(" · ")}</span>
  </a>`;
