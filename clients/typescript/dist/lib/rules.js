// Types for a tidelog game. Put this above a script's `export default` to have an editor check it:
//
//   /** @type {import("./tidelog").Game<State, Move, View>} */
//
// States, moves, views, options and announcements are JSON. Seats count from 0.
// Dates are in UTC. `structuredClone`, `TextEncoder`, `TextDecoder`, `atob` and `btoa` exist.
export {};
