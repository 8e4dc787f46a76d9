// The games here have the callbacks of 0.50. These wrappers give them the signatures of 0.49.

/* global VERSION */
const isOld = VERSION === "0.49";

export const hook = (callback) =>
  isOld ? (G, ctx, ...args) => callback({ ...ctx, G, ctx }, ...args) : callback;

export const setup = (callback) =>
  isOld ? (ctx, setupData) => callback({ ...ctx, ctx }, setupData) : callback;

export const view = (callback) =>
  isOld ? (G, ctx, playerID) => callback({ G, ctx, playerID }) : callback;
