// A ladder: what is played on it, its leaders, and the way to a game.

import { html, type TemplateResult } from "lit-html";
import type { Ladder, Player } from "tidelog";
import { client, me } from "../client";
import { action, type Fields, nameField, onSubmit } from "../controls";
import { kindOf } from "../games/catalogue";
import { type Screen, show } from "../screen";
import { settingsList } from "../settings";
import { allLadders } from "./ladders";

const leaders: Player[] = [];
let pageToken = "";

export async function openLadder(name: string): Promise<void> {
  const ladder = (await allLadders()).find((it) => it.name === name);
  if (!ladder) throw new Error("There is no such ladder. Check the link.");
  await loadLeaders(ladder);
  show(() => screen(ladder));
}

async function loadLeaders({ name }: Ladder): Promise<void> {
  const asked = pageToken;
  const page = await client.players.listLeaders({ ladder: name, pageToken });
  if (asked !== pageToken) return; // An earlier press has brought this page.
  leaders.push(...page.players);
  pageToken = page.nextPageToken;
}

function screen(ladder: Ladder): Screen {
  const { icon, title } = kindOf(ladder);
  const find = async (field: Fields) => {
    await client.signIn(field("name"));
    const match = await client.find({ ladder: ladder.name }, { whileWatching: true });
    location.search = `game=${match.id}&found`;
  };
  const form = html`<form class="card row" @submit=${onSubmit(find)}>
    ${nameField()} <button class="primary">Find an opponent</button>
  </form>`;
  return {
    heading: ladder.title || ladder.name,
    body: html`<article class="narrow">
      <section class="about">
        ${icon}
        <h2>${title} ladder</h2>
      </section>
      ${settingsList({ ...ladder.settings!, ladder: "", rated: true })}
      ${ladder.closed ? html`<p class="card">This ladder is closed.</p>` : form} ${table(ladder)}
    </article>`,
  };
}

function table(ladder: Ladder): TemplateResult {
  if (!leaders.length) return html`<p class="empty">Nobody has finished a game here yet.</p>`;
  const row = ({ id, name, ratings }: Player, index: number) => {
    const { rating, uncertainty, wins, games } = ratings.find((it) => it.ladder === ladder.name)!;
    return html`<tr class=${id === me()?.id ? "mine" : ""}>
      <td>${index + 1}</td>
      <th scope="row"><bdi>${name}</bdi></th>
      <td><b>${Math.round(rating)}</b> <small>±${Math.round(uncertainty)}</small></td>
      <td>${wins} of ${games}</td>
    </tr>`;
  };
  return html`<section class="card stack standings">
    <h2>Leaders</h2>
    <table>
      <tr>
        <th aria-label="Rank">#</th>
        <th>Player</th>
        <th>Rating</th>
        <th>Wins</th>
      </tr>
      ${leaders.map(row)}
    </table>
    ${pageToken && action("Show more", () => loadLeaders(ladder))}
    <small
      >Players rank by their rating less three times its uncertainty, so new ones start low.</small
    >
  </section>`;
}
