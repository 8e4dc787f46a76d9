// The form that creates a game.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { html, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { type Fields, nameField, onSubmit } from "../controls";
import { KINDS } from "../games/catalogue";
import { range } from "../games/cells";
import type { Kind } from "../games/kind";
import { BotLevel, type ClockSchema, Settings_Visibility } from "../gen/tidelog/v1/game_pb";
import type { SeatRequestSchema } from "../gen/tidelog/v1/game_service_pb";
import { redraw } from "../screen";
import { games, requestId, signIn } from "../server/client";

type SeatRequest = MessageInitShape<typeof SeatRequestSchema>;

const BOTS = {
  "Casual bot": BotLevel.CASUAL,
  "Strong bot": BotLevel.STRONG,
  "Expert bot": BotLevel.EXPERT,
  "Random bot": BotLevel.RANDOM,
};
const CLOCKS: Record<string, MessageInitShape<typeof ClockSchema> | undefined> = {
  None: undefined,
  "10 minutes each": { initial: { seconds: 600n } },
  "30 seconds a move": { perMove: { seconds: 30n } },
};

let chosen = KINDS[0]!;

function rivals(): Record<string, SeatRequest> {
  const seats: Record<string, SeatRequest> = {};
  for (const [name, value] of Object.entries(BOTS)) {
    if (chosen.bots.includes(value)) seats[name] = { occupant: { case: "bot", value } };
  }
  return { ...seats, "A friend, by link": {} };
}

export function newGameForm(): TemplateResult {
  const [fewest, most] = chosen.seats;
  const counts = range(most - fewest + 1).map((extra) => String(fewest + extra));
  const against = Object.keys(rivals());
  return html`<form class="card new-game" @submit=${onSubmit(start)}>
    <h2>New game</h2>
    <div role="radiogroup" aria-label="Game">${KINDS.map(choice)}</div>
    ${nameField()} ${menu("Players", counts)} ${menu("Against", against)}
    ${menu("Clock", Object.keys(CLOCKS))}
    <label class="tick"><input type="checkbox" name="public" /> List it for everyone</label>
    <button class="primary">Start</button>
  </form>`;
}

function choice(kind: Kind): TemplateResult {
  const choose = () => {
    chosen = kind;
    redraw();
  };
  return html`<label class="kind">
    ${kind.icon} <b>${kind.title}</b> <small>${kind.blurb}</small>
    <input type="radio" name="kind" .checked=${kind === chosen} @change=${choose} />
  </label>`;
}

/** Other choices make another menu, so that no selection passes to what takes its place. */
const menu = (name: string, choices: string[]) =>
  keyed(
    String(choices),
    html`<label>
      ${name}
      <select name=${name}>
        ${choices.map((choice) => html`<option>${choice}</option>`)}
      </select>
    </label>`,
  );

async function start(field: Fields): Promise<void> {
  const { PUBLIC, UNLISTED } = Settings_Visibility;
  const visibility = field("public") ? PUBLIC : UNLISTED;
  const settings = { rules: chosen.rules, visibility, clock: CLOCKS[field("Clock")] };
  const others = range(Number(field("Players")) - 1).map(() => rivals()[field("Against")]!);
  const seats: SeatRequest[] = [{ occupant: { case: "caller", value: true } }, ...others];
  await signIn(field("name"));
  const { game } = await games.createGame({ settings, seats, requestId: requestId() });
  location.search = `game=${game!.id}`;
}
