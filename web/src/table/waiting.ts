// Before the start: the settings, passing the link or the code on, joining, and starting early.

import { html, type TemplateResult } from "lit-html";
import { type Game, type Level, Settings_Visibility as Visibility } from "tidelog";
import { client, me } from "../client";
import { action, codeField, copyButton, type Fields, menu, nameField, onSubmit } from "../controls";
import { kindOf } from "../games/catalogue";
import type { Table } from "../games/kind";
import { BOTS, hasOpenSeat, isInvited, seatName } from "../seats";
import { settingsList } from "../settings";
import { counted } from "../words";

export const mayJoin = (game: Game): boolean =>
  (hasOpenSeat(game) && !game.settings!.ladder) || isInvited(game);

export const needsCode = (game: Game): boolean => game.settings!.joinByCode && !isInvited(game);

/** Nothing in a game says that `FindGame` made it, so the address does. */
export const isSearch = (game: Game): boolean =>
  !!game.settings!.ladder || new URLSearchParams(location.search).has("found");

export function gameSettings(game: Game): TemplateResult {
  const { firstSeat, visibility } = game.settings!;
  return settingsList(
    game.settings!,
    firstSeat !== undefined && `${seatName(game, firstSeat)} goes first`,
    visibility === Visibility.PUBLIC && "Listed for everyone",
    game.scripted && "Its creator may know the cards and the dice",
  );
}

export function waitingRoom(table: Table): TemplateResult {
  const { match, game, mySeat } = table;
  const isCreator = game.creatorId === me()?.id;
  // If the creator or an invited player leaves, the server calls the game off.
  const leave = (label: string) => action(label, () => match.leave());
  const stopLooking = async () => {
    await match.leave();
    location.search = "";
  };
  let ways: unknown = "";
  if (mySeat >= 0 && isSearch(game)) {
    ways = html`<div class="controls">${action("Stop looking", stopLooking)}</div>`;
  } else if (mySeat >= 0 || isCreator) {
    ways = html`${hasOpenSeat(game) ? invitation(game) : ""}
      <div class="controls wraps">
        ${isCreator ? startEarly(table) : ""} ${leave(isCreator ? "Cancel game" : "Leave")}
      </div>`;
  } else if (mayJoin(game)) ways = joinForm(game, isInvited(game) ? leave("Decline") : "");
  return html`<section class="card stack waiting">${gameSettings(game)} ${ways}</section>`;
}

/** The code follows a "#", which a browser sends to no server and no log. */
function invitation({ id, joinCode }: Game): TemplateResult {
  const toWatch = new URL(`?game=${id}`, location.href).href;
  const toJoin = joinCode ? `${toWatch}#${joinCode}` : toWatch;
  const select = (event: FocusEvent) => (event.target as HTMLInputElement).select();
  return html`<div class="row">
      <label>
        Send this link to a friend <input id="link" readonly .value=${toJoin} @focus=${select} />
      </label>
      ${copyButton("Copy link", toJoin, "primary")}
      ${joinCode && copyButton("Copy a link to watch", toWatch)}
    </div>
    ${
      joinCode &&
      html`<div>
        <small>Or read out this code, to enter at ${location.host}</small>
        <p class="code">${joinCode}</p>
      </div>`
    }`;
}

function startEarly({ match, game }: Table): TemplateResult | "" {
  if (game.settings!.rated) return "";
  const { seats, bots } = kindOf(game);
  const come = game.seats.filter(({ occupant }) => ["playerId", "bot"].includes(occupant.case!));
  const levels = Object.fromEntries(bots.map((level) => [level, BOTS[level]]));
  const fill = html`<form
    class="controls"
    @submit=${onSubmit((field) => match.start(field("Bots") as Level))}
  >
    <button>Fill up with</button> ${menu("Bots", levels)}
  </form>`;
  const start = action(`Start with ${counted(come.length, "player")}`, () => match.start());
  return html`${come.length >= seats[0] ? start : ""} ${bots.length ? fill : ""}`;
}

function joinForm(game: Game, decline: unknown): TemplateResult {
  const join = async (field: Fields) => {
    await client.signIn(field("name"));
    await client.games.joinGame({ gameId: game.id, code: field("code") });
  };
  return html`<form class="row" @submit=${onSubmit(join)}>
    ${nameField()} ${needsCode(game) ? codeField("The game’s code", location.hash.slice(1)) : ""}
    <button class="primary">Join</button> ${decline}
  </form>`;
}
