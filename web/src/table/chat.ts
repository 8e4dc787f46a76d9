// Talk at the table, who is watching, and blocking a pest.

import { html, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { type ChatMessage, Game_Status, type Match, type Position } from "tidelog";
import { client, me } from "../client";
import { action, nameField } from "../controls";
import { attempt } from "../screen";

const isBlocked = (playerId: string) => !!me()?.blockedPlayerIds.includes(playerId);

export function chat(match: Match): TemplateResult | "" {
  const game = match.getSnapshot();
  const messages = match
    .chat()
    .getSnapshot()
    .messages.filter((it) => !isBlocked(it.playerId));
  const watching = game.over ? 0 : match.presence().getSnapshot().spectators;
  const isAlone = game.seats.every(
    ({ occupant }, seat) => occupant.case === "bot" || game.mySeats.includes(seat),
  );
  if (isAlone && game.mySeats.length && !messages.length && !watching) return "";
  // A newcomer is asked for their name by the form for joining.
  if (!me() && game.status === Game_Status.WAITING) return "";

  const send = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const name = new FormData(form).get("name") as string | null;
    const field = form.elements.namedItem("text") as HTMLInputElement;
    const text = field.value;
    // It is emptied at once, so that the next message can be typed on a slow link.
    field.value = "";
    const isSent = await attempt(async () => {
      if (name) await client.signIn(name);
      await match.chat().send(text);
    });
    if (!isSent) field.value ||= text;
  };
  const line = ({ name, seat, text }: ChatMessage) =>
    html`<li>
      <b><bdi>${name}</bdi></b> ${seat === undefined ? html`<small>watching</small>` : ""}
      <bdi>${text}</bdi>
    </li>`;
  return html`<section class="card stack chat" aria-label="Chat">
    <div class="controls">
      <h3>${game.mySeats.length ? "Chat" : "Spectators’ chat"}</h3>
      <small id="spectators">${watching ? `${watching} watching` : ""}</small>
    </div>
    <div class="messages" role="log" tabindex=${messages.length ? 0 : -1}>
      <ol>
        ${repeat(messages, ({ number }) => number, line)}
      </ol>
    </div>
    <form class="stack" @submit=${send}>
      ${me() ? "" : nameField()}
      <div class="controls">
        <input
          name="text"
          aria-label="Message"
          placeholder="Message"
          required
          maxlength="500"
          autocomplete="off"
        />
        <button>Send</button>
      </div>
    </form>
    ${blocking(game, match.chat().getSnapshot().messages)}
  </section>`;
}

/** Everyone else who sits here or has spoken. */
function blocking(game: Position, messages: ChatMessage[]): TemplateResult | "" {
  if (!me()) return "";
  const people = new Map(messages.map(({ playerId, name }) => [playerId, name]));
  for (const { occupant, name } of game.imported ? [] : game.seats) {
    if (occupant.case === "playerId") people.set(occupant.value, name);
  }
  people.delete(me()!.id);
  if (!people.size) return "";
  const button = ([id, name]: [string, string]) =>
    isBlocked(id)
      ? action(`Unblock ${name}`, () => client.unblock(id))
      : action(`Block ${name}`, () => client.block(id));
  return html`<details>
    <summary>Block someone</summary>
    <small>You get none of their messages, and are not matched again. They are not told.</small>
    <div class="controls wraps">${[...people].map(button)}</div>
  </details>`;
}
