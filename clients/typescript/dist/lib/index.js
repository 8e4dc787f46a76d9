export { Client } from "./client.js";
export { connect } from "./connect.js";
export * from "./messages.js";
export { position } from "./position.js";
export { Refused, Unreachable } from "./refused.js";
export { settings } from "./settings.js";
