// Node cannot import a folder, which "boardgame.io/internal" is.
export * from "boardgame.io/dist/cjs/internal.js";
