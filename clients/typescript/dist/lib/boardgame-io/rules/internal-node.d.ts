export * from "boardgame.io/dist/cjs/internal.js";
