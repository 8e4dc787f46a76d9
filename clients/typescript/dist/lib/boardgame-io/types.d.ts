export interface Ctx {
    numPlayers: number;
    turn: number;
    numMoves?: number;
    phase: string | null;
    currentPlayer: string;
    activePlayers: Record<string, string | null> | null;
    gameover?: unknown;
}
export interface Position<G = unknown> {
    G: G;
    ctx: Ctx;
    plugins: Record<string, {
        data?: unknown;
    }>;
}
export interface State extends Position {
    _stateID: number;
    _undo: Position[];
    _redo: Position[];
    deltalog?: LogEntry[];
    transients?: {
        error?: {
            type: string;
        };
    };
}
export interface Action {
    type: string;
    payload: {
        type: string | null;
        args?: unknown;
        playerID?: string;
    };
}
export interface LogEntry {
    action: Action;
    _stateID: number;
    turn: number;
    phase: string | null;
    redact?: boolean;
}
/** Each callback is called by boardgame.io, so its signature is of no account here. */
export interface Game<G = unknown> {
    name?: string;
    minPlayers?: number;
    maxPlayers?: number;
    seed?: string | number;
    disableUndo?: boolean;
    setup?: (...given: never[]) => G;
    moves?: object;
    phases?: object;
    events?: object;
    playerView?: unknown;
    plugins?: {
        playerView?: unknown;
    }[];
    validateSetupData?(setupData: unknown, numPlayers: number): string | undefined;
    ai?: {
        enumerate?(G: G, ctx: Ctx, playerID: string): object[];
    };
}
export interface ProcessedGame extends Game {
    moveNames: string[];
    pluginNames: string[];
    flow: {
        enabledEventNames: string[];
        isPlayerActive(G: unknown, ctx: Ctx, playerID: string): boolean;
        getMove(ctx: Ctx, name: string, playerID?: string): {
            ignoreStaleStateID?: boolean;
        } | null;
    };
}
/** A move of the game, as tidelog's API takes it. */
export type BoardgameMove = ({
    move: string;
} | {
    event: string;
} | {
    plugin: string;
}) & {
    args?: unknown[];
};
/** What `playerView` leaves of a position. */
export interface BoardgameView<G = unknown> extends Position<G> {
    /** The order of the keys in `G` and `plugins`, which the server does not keep. */
    keyOrder?: string[];
}
