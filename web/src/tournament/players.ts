// How a tournament's players are named, and how a list of hundreds of them is kept short.

import { html, type TemplateResult } from "lit-html";
import type { Tournament } from "tidelog";
import { redraw } from "../screen";
import { me } from "../client";

const FIRST_ROWS = 20;
const MORE_ROWS = 100;

export const isMe = (playerId: string): boolean => playerId === me()?.id;

/** Names a player by their id. Namesakes get the end of it too. */
export function namesIn({ standings }: Tournament): (playerId: string) => string {
  const names = new Map(standings.map(({ playerId, name }) => [playerId, name || "Unnamed"]));
  const look = (name: string) => name.normalize("NFKC").trim();
  const bearers = new Map<string, number>();
  for (const name of names.values()) bearers.set(look(name), (bearers.get(look(name)) ?? 0) + 1);
  return (id) => {
    const name = names.get(id) ?? "Unnamed";
    return bearers.get(look(name)) === 1 ? name : `${name} (${id.slice(-4)})`;
  };
}

export class ShortList {
  private rows = FIRST_ROWS;

  /** The first rows, and the viewer's own wherever they stand. */
  of<Row>(all: Row[], isMine: (row: Row) => boolean): { rows: Row[]; more: TemplateResult | "" } {
    const rows = all.filter((row, index) => index < this.rows || isMine(row));
    const grow = () => {
      this.rows += MORE_ROWS;
      redraw();
    };
    const more = rows.length < all.length ? html`<button @click=${grow}>Show more</button>` : "";
    return { rows, more };
  }
}
