// The author's own installed version. This package has no copy of it.
declare module "boardgame.io/internal" {
  type Action = import("./types.js").Action;
  type Game = import("./types.js").Game;
  type State = import("./types.js").State;

  export function ProcessGameConfig(game: Game): import("./types.js").ProcessedGame;
  export function InitializeGame(of: { game: Game; numPlayers: number; setupData: unknown }): State;
  export function CreateGameReducer(of: { game: Game }): (state: State, action: Action) => State;
  export function getFilterPlayerView(
    game: Game,
  ): (
    playerID: string | null,
    data: { type: "update"; args: [string, State] },
  ) => { args: [string, State] };
}

declare module "boardgame.io/dist/cjs/internal.js" {
  export * from "boardgame.io/internal";
}
