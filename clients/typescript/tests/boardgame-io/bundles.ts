// Bundles the test games with one version of boardgame.io, as an author's project would.

import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

export const VERSIONS = ["0.49", "0.50"];
export const GAMES = ["noughts", "auction", "harvest", "lottery"];

export async function bundle(version: string, contents: string, outfile: string, more = {}) {
  await build({
    stdin: { contents, resolveDir: "tests/boardgame-io", loader: "jsx" },
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    alias: { "boardgame.io": `boardgame.io-${version}` },
    define: { VERSION: `"${version}"`, "process.env.NODE_ENV": '"production"' },
    logLevel: "error",
    ...more,
  });
  return outfile;
}

/** The script that a server takes. */
export function script(version: string, game: string, folder: string) {
  const contents = `import { fromBoardgameIO } from "tidelog/boardgame-io";
    import * as game from "./games/${game}.js";
    export default fromBoardgameIO(game.default(), { ...game }.options);`;
  return bundle(version, contents, join(folder, `${game}.mjs`));
}

/** The games, the adapter and boardgame.io's own client and server, for this process. */
export async function library(version: string, folder: string) {
  const contents = `export * from "tidelog/boardgame-io";
    export { Client } from "boardgame.io/client";
    export { Local } from "boardgame.io/multiplayer";
    ${GAMES.map((game) => `export { default as ${game} } from "./games/${game}.js";`).join("\n")}`;
  const outfile = join(folder, `library-${version}.cjs`);
  await bundle(version, contents, outfile, { platform: "node", format: "cjs" });
  return createRequire(import.meta.url)(outfile);
}
