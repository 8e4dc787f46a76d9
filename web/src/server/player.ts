// This browser profile's one player. It is read from storage each time, so all tabs agree on it.

import { SERVER } from "./address";

export interface Player {
  id: string;
  name: string;
  token: string;
}

const changes = new EventTarget();
const tell = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", ({ key }) => key === SERVER && tell());

/** A spectator needs no player. */
export const me = (): Player | null =>
  JSON.parse(localStorage.getItem(SERVER) ?? "null") as Player | null;

export function keepPlayer(player: Player): void {
  localStorage.setItem(SERVER, JSON.stringify(player));
  tell();
}

export const forgetPlayer = (): void => localStorage.removeItem(SERVER);

/** Calls back when this tab or another signs in, or changes the name. */
export const onPlayerChange = (listener: () => void, options?: AddEventListenerOptions): void =>
  changes.addEventListener("change", listener, options);
