export * from "boardgame.io/internal";
