// The declarations that `tidelog new` writes beside a game, under this name.
export type * from "../../clients/typescript/src/rules";
