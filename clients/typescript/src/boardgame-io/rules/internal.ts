// For bundlers. `imports` in package.json picks this file or internal-node.ts.

export * from "boardgame.io/internal";
