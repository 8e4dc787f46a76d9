// One board's connection to one game, as one seat or as a spectator.

import type { JsonValue } from "@bufbuild/protobuf";
import { Client, type ClientOptions } from "../../client.js";
import type { Match } from "../../match.js";
import { type Game, Outcome_Reason } from "../../messages.js";
import { isGameId, position, seatsOf, step } from "../../position.js";
import { tidelogName, toMove } from "../actions.js";
import { unpack } from "../key-order.js";
import type { Action, BoardgameMove, BoardgameView, ProcessedGame, State } from "../types.js";
import { History } from "./history.js";
import { gameInRoom } from "./rooms.js";

export interface TransportOptions extends Pick<ClientOptions, "storage"> {
  /** Such as "http://127.0.0.1:50051". */
  server: string;
  /** What a player without `credentials` is called. Default: "Player 0" and so on. */
  name?: string;
  /** The game's name on the server, if `fromBoardgameIO` was given another. */
  game?: string;
  /** For a game that is created for a room. */
  setupData?: JsonValue;
  /** Gets each refused move, and why a game cannot be joined. Default: `console.error`. */
  onError?: (error: Error) => void;
}

export interface Seating {
  matchID: string;
  playerID?: string | null;
  credentials?: string | null;
  numPlayers?: number;
}

interface Board {
  show(info: object): void;
  showConnection(isConnected: boolean): void;
  report(error: Error): void;
}

export class Session {
  readonly #rules: ProcessedGame;
  readonly #board: Board;
  readonly #client: Client;
  readonly #seat?: number;
  readonly #history: History;
  #match?: Match<BoardgameView, BoardgameMove>;
  #initialState?: State;
  #isClosed = false;
  /** Actions and showings go one at a time, in order. */
  #queue = Promise.resolve();
  #unanswered = 0;
  /** The position that the board has, and the `_stateID` that its next action must start from. */
  #shown = 0;
  #nextStateID = 0;
  #isGuessing = false;

  constructor(rules: ProcessedGame, seating: Seating, options: TransportOptions, board: Board) {
    const { playerID, credentials } = seating;
    const seat = playerID == null || playerID === "" ? undefined : Number(playerID);
    // A player for each seat, so that two boards on one page are two players.
    const profile = seat === undefined ? undefined : `boardgame.io ${seat}`;
    const identity = credentials ? { token: credentials } : { profile, storage: options.storage };
    this.#rules = rules;
    this.#board = board;
    this.#seat = seat;
    this.#history = new History(seat);
    this.#client = new Client(options.server, identity);
    // Later, since React may close this session at once, and nobody should be signed up for it.
    this.#enqueue(() => this.#open(seating, options));
  }

  close(): void {
    this.#isClosed = true;
    this.#client.close();
  }

  /** `before` is the board's state, before its own guess at what the action does. */
  send(before: State, action: Action): void {
    this.#unanswered++;
    this.#isGuessing = true;
    this.#enqueue(async () => {
      try {
        await this.#play(before, action);
      } finally {
        this.#unanswered--;
        this.show();
      }
    });
  }

  /** Gives the board the server's position, unless it has it, or waits for an answer. */
  show(): void {
    this.#enqueue(async () => {
      const { sequence, stateID, log, opening } = this.#history;
      const game = this.#match?.getSnapshot();
      if (!game || !opening || game.sequence !== sequence || this.#unanswered > 0) return;
      if (sequence === this.#shown && !this.#isGuessing) return;

      this.#initialState ??= this.#stateOf(await this.#gameAt(opening), 0);
      // A player who holds several seats is sent the view of only one.
      const isOurs = game.state.case === "custom" && game.state.value.seat === this.#seat;
      const state = this.#stateOf(isOurs ? game : await this.#gameAt(sequence), stateID);
      if (this.#isClosed || this.#unanswered > 0) return;

      [this.#shown, this.#nextStateID, this.#isGuessing] = [sequence, stateID, false];
      const filteredMetadata = game.seats.map(({ name }, id) => ({ id, name }));
      this.#board.show({ state, log, filteredMetadata, initialState: this.#initialState });
    });
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queue = this.#queue
      .then(() => (this.#isClosed ? undefined : work()))
      .catch((error: Error) => void (this.#isClosed || this.#board.report(error)));
  }

  async #open(seating: Seating, options: TransportOptions): Promise<void> {
    const { matchID, playerID, credentials, numPlayers = 2 } = seating;
    const [client, seat] = [this.#client, this.#seat];
    if (seat !== undefined && !/^\d{1,2}$/.test(`${playerID}`)) {
      throw new TypeError(`a playerID is a seat's number, such as "0", and not "${playerID}"`);
    }
    const signsUp = seat !== undefined && !credentials;
    await client.signIn(signsUp ? (options.name ?? `Player ${seat}`) : undefined);

    const game = options.game ?? tidelogName(this.#rules.name);
    const room = { game, matchID, numPlayers, setupData: options.setupData };
    const gameId = isGameId(matchID) ? matchID : await gameInRoom(client, room, seat);
    const found = (await client.games.getGame({ gameId })).game!;
    if (seat !== undefined && !seatsOf(found, client.player?.id).includes(seat)) {
      await client.games.joinGame({ gameId, seat });
    }
    for await (const { event } of client.games.replayGame({ gameId, eventsOnly: true })) {
      if (event) this.#history.add(step(event, ""));
    }
    this.#match = await client.watch<BoardgameView, BoardgameMove>(gameId, {
      after: this.#history.sequence,
      onEvent: (it) => this.#history.add(it),
    });
    this.#match.subscribe(({ connected, error, over }) => {
      if (this.#isClosed) return;
      if (error) this.#board.report(error);
      if (over && !this.#history.opening) {
        this.#board.report(new Error(`game ${gameId} was called off before it started`));
      }
      this.#board.showConnection(connected);
      this.show();
    });
  }

  async #play(before: State | null, action: Action): Promise<void> {
    const [match, seat, history] = [this.#match, this.#seat, this.#history];
    if (seat === undefined) throw new Error("a client without a playerID cannot move");
    if (!match || !before || !this.#shown) throw new Error("the game has not started");
    const { type, payload } = action;
    const move =
      type === "MAKE_MOVE" && this.#rules.flow.getMove(before.ctx, payload.type!, `${seat}`);
    const mayBeStale = move && move.ignoreStaleStateID;
    // As boardgame.io's server does, which stops a double click. Other seats' moves are left to `seen`.
    if (before._stateID !== this.#nextStateID && !mayBeStale) {
      throw new Error(`"${payload.type ?? type}" was sent before the last action had an answer`);
    }
    const seen = mayBeStale ? history.sequence : Math.max(this.#shown, history.lastOwn);

    if (type === "UNDO") {
      await match.undo({ seat });
    } else {
      const chosen = type === "REDO" ? history.undone.at(-1) : toMove(action);
      if (!chosen) throw new Error("there is no move to redo");
      history.isRedoing = type === "REDO";
      await match.move(chosen, { seat, seen }).finally(() => (history.isRedoing = false));
    }
    if (type !== "PLUGIN") this.#nextStateID++;
  }

  async #gameAt(atSequence: number): Promise<Game> {
    const kind =
      this.#seat === undefined
        ? ({ case: "spectator", value: true } as const)
        : ({ case: "seat", value: this.#seat } as const);
    const request = { gameId: this.#match!.id, atSequence, viewpoint: { kind } };
    return (await this.#client.games.getGame(request)).game!;
  }

  #stateOf(game: Game, _stateID: number): State {
    const { view } = position<BoardgameView>(game);
    if (!view?.ctx) throw new Error(`game ${game.id} has no view from fromBoardgameIO`);
    const state = { ...unpack(view), _stateID, _undo: [], _redo: [] };
    if (!game.outcome || state.ctx.gameover !== undefined) return state;

    // The game has ended without its rules, as by a resignation or a clock.
    const winners = game.outcome.winners.map(String);
    const reason = Outcome_Reason[game.outcome.reason]?.toLowerCase();
    const result = winners.length === 0 ? { draw: true } : { winner: winners[0], winners };
    return { ...state, ctx: { ...state.ctx, gameover: { ...result, reason } } };
  }
}
