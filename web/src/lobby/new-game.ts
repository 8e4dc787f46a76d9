// The form that creates a game, or finds someone who wants the same one.

import { html, type TemplateResult } from "lit-html";
import type { GameOptions, Level } from "tidelog";
import { field as optionField } from "../../dev/setup.js";
import { client } from "../client";
import { type Fields, menu, nameField, onSubmit } from "../controls";
import { KINDS } from "../games/catalogue";
import { range } from "../games/cells";
import type { Kind } from "../games/kind";
import { redraw } from "../screen";
import { BOTS } from "../seats";

type Occupant = "me" | "open" | Level;

const CLOCKS: Record<string, GameOptions["clock"]> = {
  None: undefined,
  "3 minutes, +2 s a move": { initial: 180, increment: 2 },
  "10 minutes each": { initial: 600 },
  "30 seconds a move": { perMove: 30 },
  "1 day a move": { perMove: 86_400 },
};

/** What is chosen so far. Another kind of game starts afresh. */
let draft = draftOf(KINDS[0]!);

function draftOf(kind: Kind) {
  const options = Object.entries(kind.options).map(([name, option]) => {
    const { label, read } = optionField(option.title ?? name, option);
    return { name, option, label, read };
  });
  return { kind, options, seatCount: kind.seats[0], chosen: [] as Occupant[] };
}

/** A seat that was not chosen follows the one before it, so that a party takes one choice. */
function occupant(seat: number): Occupant {
  const { kind, chosen } = draft;
  if (chosen[seat]) return chosen[seat];
  return seat === 0 ? "me" : seat === 1 ? (kind.bots[0] ?? "open") : occupant(seat - 1);
}

const listed = (values: unknown[]) =>
  Object.fromEntries(values.map((it) => [String(it), String(it)]));

export function newGameForm(): TemplateResult {
  const { kind, options, seatCount } = draft;
  const [fewest, most] = kind.seats;
  const counts = listed(range(most + 1).slice(fewest));
  const count = menu("Players", counts, String(seatCount), (it) => (draft.seatCount = Number(it)));
  return html`<form class="card new-game" aria-label="New game" @submit=${onSubmit(start)}>
    <h2>New game</h2>
    <div role="radiogroup" aria-label="Game">${KINDS.map(choice)}</div>
    <p class="blurb">${kind.blurb}</p>
    ${nameField()} <label>Clock ${menu("Clock", listed(Object.keys(CLOCKS)))}</label>
    ${options.map(({ label, option }) => html`<div class="option">${label}<small>${option.description}</small></div>`)}
    <fieldset>
      ${fewest < most ? html`<label class="count">Players ${count}</label>` : ""}
      ${range(seatCount).map(seatMenu)}
    </fieldset>
    <label class="tick"
      ><input type="checkbox" name="public" /> List it, for anyone to join or watch</label
    >
    <button class="primary">Start</button>
    <button name="find" value="yes" ?disabled=${seatCount < 2}>
      ${seatCount > 2 ? "Find players" : "Find an opponent"}
    </button>
  </form>`;
}

function choice(kind: Kind): TemplateResult {
  const choose = () => {
    draft = draftOf(kind);
    redraw();
  };
  return html`<label class="kind">
    <input type="radio" name="kind" .checked=${kind === draft.kind} @change=${choose} />
    ${kind.icon} <b>${kind.title}</b>
  </label>`;
}

function seatMenu(seat: number): TemplateResult {
  const bots = Object.fromEntries(draft.kind.bots.map((level) => [level, BOTS[level]]));
  const choices = { me: "Me", open: "A friend", ...bots };
  const choose = (value: Occupant) => (draft.chosen[seat] = value);
  return html`<label>Seat ${seat} ${menu(`Seat ${seat}`, choices, occupant(seat), choose)}</label>`;
}

async function start(field: Fields): Promise<void> {
  const { kind, seatCount } = draft;
  // Options at their defaults are left out, as other clients leave them, so that they find each other.
  const changed = draft.options.filter(({ read, option }) => read() !== option.default);
  const options = Object.fromEntries(changed.map(({ name, read }) => [name, read() as string]));
  const settings = { options, clock: CLOCKS[field("Clock")] };
  await client.signIn(field("name"));
  if (field("find")) {
    const match = await client.find(kind.name, { ...settings, seatCount, whileWatching: true });
    location.search = `game=${match.id}&found`;
    return;
  }
  const seats = range(seatCount).map(occupant);
  const visibility = field("public") ? "public" : "unlisted";
  const joinByCode = visibility === "unlisted" && seats.includes("open");
  const match = await client.create(kind.name, { ...settings, seats, visibility, joinByCode });
  location.search = `game=${match.id}`;
}
