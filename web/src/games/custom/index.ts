// Any game that the operator has added, played with no code of its own: from what the server says
// of it, its picture, and its list of moves.

import { html, type TemplateResult } from "lit-html";
import { BotLevel, type CustomGame, type CustomRules, type Level, type Option } from "tidelog";
import { BOTS, colour } from "../../seats";
import { counted, percent } from "../../words";
import type { Kind } from "../kind";
import { board } from "./board";
import { readyUpTo } from "./picture";
import "./style.css";

export function custom(game: Partial<CustomGame> & { name: string }): Kind {
  const { name, about = "", minSeats = 1, maxSeats = 1, botLevels = [] } = game;
  const title = game.title || name;
  const options = (game.options ?? {}) as Record<string, Option>;
  const paragraphs = about.split(/\n\s*\n/).filter(Boolean);
  const levels = botLevels.map((level) => BotLevel[level].toLowerCase());
  const players = `${minSeats < maxSeats ? `${minSeats} to ` : ""}${counted(maxSeats, "player")}`;
  return {
    name,
    title,
    blurb: `For ${players}${game.cooperative ? ", who play together" : ""}. ${paragraphs[0] ?? ""}`,
    icon: icon(title),
    seats: [minSeats, maxSeats],
    bots: (Object.keys(BOTS) as Level[]).filter((level) => levels.includes(level)),
    options,
    isCooperative: game.cooperative,
    facts: ({ rules }) => facts(options, rules.value as CustomRules),
    board,
    readyUpTo,
    help: () => about && html`${paragraphs.map((text) => html`<p class="lines">${text}</p>`)}`,
    values: {
      words: (share) => `${percent(share)} ${game.cooperative ? "of the best score" : "to win"}`,
      caption: game.cooperative ? "Expected score" : "Chance of winning",
      tick: percent,
    },
  };
}

/** The title's initials, on a colour that its letters pick. */
function icon(title: string): TemplateResult {
  const initials = title.match(/(?<![\p{L}\d])[\p{L}\d]/gu)?.slice(0, 2) ?? [];
  const sum = [...title].reduce((sum, letter) => sum + letter.codePointAt(0)!, 0);
  return html`<svg class="icon initials ${colour(sum)}" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" />
    <text x="20" y="20">${initials.join("")}</text>
  </svg>`;
}

function facts(declared: Record<string, Option>, rules: CustomRules): string[] {
  const defaults = Object.entries(declared).map(([name, it]) => [name, it.default] as const);
  return Object.entries({ ...Object.fromEntries(defaults), ...rules.options }).map(([name, it]) => {
    const words = typeof it === "boolean" ? (it ? "yes" : "no") : it;
    return `${declared[name]?.title ?? name}: ${typeof words === "string" ? words : JSON.stringify(words)}`;
  });
}
