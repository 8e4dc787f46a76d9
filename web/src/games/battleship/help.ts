// The rules and the legend, for someone who has never played.

import { html, type TemplateResult } from "lit-html";
import * as pb from "tidelog";
import type { Table } from "../kind";

export const legend = ({ lesson }: Table): TemplateResult =>
  html`<ul class="legend" aria-label="Legend">
    <li><i class="key miss"></i> Miss</li>
    <li><i class="key hit"></i> Hit</li>
    <li><i class="key sunk"></i> Sunk</li>
    <li><i class="key latest"></i> Last shot</li>
    ${lesson?.odds.length ? html`<li><i class="key" data-odds="%"></i> Chance of a hit</li>` : ""}
    ${lesson?.better ? html`<li><i class="key better"></i> Better</li>` : ""}
  </ul>`;

export function help({ settings }: pb.Game): TemplateResult {
  const { variant, naming } = settings!.rules.value as pb.BattleshipRules;
  const turn =
    variant === pb.BattleshipRules_Variant.SALVO
      ? "Each turn you fire one shot for each of your ships afloat, so a lost ship costs a shot."
      : "Take turns to fire one shot.";
  const named = naming === pb.BattleshipRules_Naming.ON_HIT ? "when it is hit" : "when it sinks";
  return html`<p><b>Sink the other fleet before yours is sunk.</b></p>
    <p>First hide your ships, across or down. They may touch, but not overlap.</p>
    <p>${turn} A ship sinks when all its cells are hit. You learn its name ${named}.</p>
    <p>The number by each name counts that player’s hits.</p>
    <p>With a keyboard: Tab to the grid, move with the arrows, and press Enter.</p>`;
}
