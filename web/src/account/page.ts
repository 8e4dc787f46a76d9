// The player's name, their other devices, and whom they have blocked.

import { html, type TemplateResult } from "lit-html";
import { type Player, Refused } from "tidelog";
import { client, me } from "../client";
import { action, codeField, type Fields, nameField, onSubmit } from "../controls";
import { type Screen, show } from "../screen";
import { date } from "../words";

const NO_WAY_BACK = "Without another device that is signed in, you cannot get your games back.";

const blockedNames = new Map<string, string>();
let signInCode: { code: string; expires: Date } | undefined;
let areOthersSignedOut = false;

export async function openAccount(): Promise<void> {
  await Promise.all(me()?.blockedPlayerIds.map(learnName) ?? []);
  show(screen);
}

async function learnName(playerId: string): Promise<void> {
  try {
    blockedNames.set(playerId, (await client.players.getPlayer({ playerId })).player!.name);
  } catch (error) {
    // They have erased their account.
    if (!(error instanceof Refused && error.reason === "PLAYER_NOT_FOUND")) throw error;
  }
}

function screen(): Screen {
  const player = me();
  return {
    heading: player ? "Your account" : "Sign in",
    body: html`<article class="narrow">
      <form class="card row" @submit=${onSubmit((field) => client.signIn(field("name")))}>
        ${nameField()} <button class="primary">${player ? "Rename" : "Sign up"}</button>
      </form>
      ${player && devices()} ${signInForm()} ${player && blocked(player)}
    </article>`,
  };
}

function devices(): TemplateResult {
  const makeCode = async () => {
    [signInCode, areOthersSignedOut] = [await client.createSignInCode(), false];
  };
  const signOutOthers = async () => {
    await client.signOut({ otherDevices: true });
    [signInCode, areOthersSignedOut] = [undefined, true];
  };
  const signOut = async () => {
    if (!confirm(`Sign out? ${NO_WAY_BACK}`)) return;
    await client.signOut();
    location.search = "";
  };
  return html`<section class="card stack">
    <h2>Your devices</h2>
    <p>To play on another device too, open this page there, press Sign in, and enter a code.</p>
    <div role="status">
      ${
        signInCode &&
        html`<p class="code">${signInCode.code}</p>
          <small>It works once, until ${date(signInCode.expires)}. Give it to nobody else.</small>`
      }
      ${areOthersSignedOut ? "Your other devices are signed out." : ""}
    </div>
    <div class="controls wraps">
      ${action("Make a code", makeCode, "primary")}
      ${action("Sign out other devices", signOutOthers)} ${action("Sign out", signOut)}
    </div>
  </section>`;
}

function signInForm(): TemplateResult {
  const signIn = async (field: Fields) => {
    if (me() && !confirm(`This signs ${me()!.name} out here. ${NO_WAY_BACK}`)) return;
    await client.signInWithCode(field("code"));
    location.search = "";
  };
  return html`<section class="card stack">
    <h2>Do you play on another device?</h2>
    <p>Press your name there, make a code, and enter it here.</p>
    <form class="row" @submit=${onSubmit(signIn)}>
      ${codeField("Sign-in code")} <button>Sign in</button>
    </form>
  </section>`;
}

function blocked({ blockedPlayerIds }: Player): TemplateResult | "" {
  if (!blockedPlayerIds.length) return "";
  const row = (id: string) =>
    html`<div class="controls">
      <h3>${blockedNames.get(id) || "Unnamed"}</h3>
      ${action("Unblock", () => client.unblock(id))}
    </div>`;
  return html`<section class="card stack" aria-label="Blocked players">
    <h2>Blocked players</h2>
    ${blockedPlayerIds.map(row)}
  </section>`;
}
