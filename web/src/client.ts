// The page's one client. It keeps the token and the socket, and does all retrying.

import { Client, type Player, Refused } from "tidelog";

/** With a profile, a browser is one player, whatever name they give. */
export const client = new Client(new URL(".", location.href).href, { profile: "page" });

/** A spectator has none. */
export const me = (): Player | undefined => client.player;

/** Resolves once there is a player, which may be at once. */
export function signedIn(): Promise<void> {
  return new Promise((resolve) => client.subscribe(({ player }) => player && resolve()));
}

// Another tab has signed in or out. What this one shows of an earlier player must go.
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith("tidelog ")) return;
  if (me()) location.reload();
  else void client.signIn();
});

// Another device has signed this one out.
client.subscribe(({ error }) => {
  if (error instanceof Refused && error.reason === "INVALID_TOKEN") location.reload();
});
