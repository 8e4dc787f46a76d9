// Writes dist/, which is committed, so that cargo alone builds the binary that holds it.

import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  // The server has the client, so the page always gets the one that fits.
  alias: { tidelog: "./v1/client.js" },
  external: ["./v1/client.js"],
  logLevel: "warning",
});
