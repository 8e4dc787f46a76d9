// Before the start: passing the link on, joining, and backing out.

import { html, type TemplateResult } from "lit-html";
import { type Fields, nameField, onSubmit } from "../controls";
import type { Game } from "../gen/tidelog/v1/game_pb";
import { attempt, redraw } from "../screen";
import { hasOpenSeat, isInvited, mySeat } from "../seats";
import { games, signIn } from "../server/client";
import { me } from "../server/player";

let copied = false;

export const mayJoin = (game: Game): boolean => hasOpenSeat(game) || isInvited(game);

export function waitingRoom(game: Game): TemplateResult | "" {
  if (mySeat(game) >= 0) return invitation(game);
  return mayJoin(game) ? joinForm(game) : "";
}

function invitation(game: Game): TemplateResult {
  const select = (event: FocusEvent) => (event.target as HTMLInputElement).select();
  return html`<section class="card waiting">
    <label>
      Send this link to a friend
      <input id="link" readonly value=${location.href} @focus=${select} />
    </label>
    <button class="primary" @click=${copyLink}>${copied ? "Copied" : "Copy link"}</button>
    ${leaveButton(game, game.creatorId === me()?.id ? "Cancel game" : "Leave")}
  </section>`;
}

async function copyLink(): Promise<void> {
  document.querySelector<HTMLInputElement>("#link")!.select();
  try {
    await navigator.clipboard.writeText(location.href);
    copied = true;
  } catch {
    // A page served over plain HTTP has no `navigator.clipboard`.
    copied = document.execCommand("copy");
  }
  redraw();
}

function joinForm(game: Game): TemplateResult {
  const join = async (field: Fields) => {
    await signIn(field("name"));
    await games.joinGame({ gameId: game.id });
  };
  return html`<form class="card waiting" @submit=${onSubmit(join)}>
    ${nameField()} <button class="primary">Join</button>
    ${isInvited(game) ? leaveButton(game, "Decline") : ""}
  </form>`;
}

/** If the creator or an invited player leaves, the server calls the game off. */
function leaveButton(game: Game, label: string): TemplateResult {
  const leave = () => attempt(() => games.leaveGame({ gameId: game.id }));
  return html`<button type="button" @click=${leave}>${label}</button>`;
}
