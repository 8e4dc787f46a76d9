// The server's picture of a position. A game's author wrote it, so it is shown as an image, where
// it can run no script and load nothing.

import { html, type TemplateResult } from "lit-html";
import type { Game } from "../../gen/tidelog/v1/game_pb";
import { RenderGameRequest_Format as Format } from "../../gen/tidelog/v1/game_service_pb";
import { redraw } from "../../screen";
import { games } from "../../server/client";

let shown = { sequence: 0, url: "", text: "" };
let isFetching = false;

/** The last picture stays until the next has come. One is fetched at a time, so a replay may skip. */
export function picture(game: Game): TemplateResult {
  if (shown.sequence !== game.sequence && !isFetching) void fetchPicture(game);
  const { sequence, url, text } = shown;
  return html`<figure class="card picture" data-sequence=${sequence}>
    ${url ? html`<img src=${url} alt=${text} />` : text}
  </figure>`;
}

async function fetchPicture({ id, sequence }: Game): Promise<void> {
  const render = async (format: Format) =>
    (await games.renderGame({ gameId: id, atSequence: sequence, format })).content;
  isFetching = true;
  try {
    const [svg, text] = await Promise.all([render(Format.SVG), render(Format.TEXT)]);
    // Not a blob's URL: opened in a tab of its own, that could read this origin's token.
    shown = { sequence, url: `data:image/svg+xml,${encodeURIComponent(svg)}`, text };
  } catch {
    shown = { sequence, url: "", text: "The server could not draw this position." };
  }
  isFetching = false;
  redraw();
}
