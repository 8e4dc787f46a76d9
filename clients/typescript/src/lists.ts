// The inbox, and a tournament. Neither has a cursor: each connection starts afresh.

import { HEARTBEAT } from "./connection/retries.js";
import type { Answer, Question } from "./connection/socket.js";
import type { Session } from "./match.js";
import { type Game, Game_Status, type Tournament } from "./messages.js";
import { type Position, position } from "./position.js";
import { type Liveness, Watch } from "./store.js";

export interface InboxState extends Liveness {
  /** The player's unfinished games and invitations, without their states. */
  games: Position[];
}

export class Inbox extends Watch<InboxState> {
  readonly #session: Session;
  #games?: Map<string, Game>;
  /** The list that a new connection is sending. The old one shows until it is whole. */
  #incoming = new Map<string, Game>();

  private constructor(session: Session) {
    super(session.socket);
    this.#session = session;
    this.begin();
  }

  static async open(session: Session): Promise<Inbox> {
    const inbox = new Inbox(session);
    await inbox.until(() => inbox.#games !== undefined);
    return inbox;
  }

  protected snapshot(): InboxState {
    const games = [...(this.#games?.values() ?? [])];
    return { games: games.map((it) => position(it, this.#session.playerId())), ...this.liveness };
  }

  protected ask(): Question {
    this.#incoming = new Map();
    return { case: "myGames", value: { heartbeat: HEARTBEAT } };
  }

  protected hear(answer: Answer): void {
    if (answer.case !== "myGames") return;
    const { game, removedGameId, caughtUp } = answer.value;
    if (game?.status === Game_Status.FINISHED) this.#incoming.delete(game.id);
    else if (game) this.#incoming.set(game.id, game);
    else if (removedGameId) this.#incoming.delete(removedGameId);
    else if (caughtUp) this.#games = this.#incoming;
    else return;
    if (this.#games === this.#incoming) this.changed();
  }
}

export type TournamentState = Tournament & Liveness;

export class TournamentWatch extends Watch<Tournament> {
  #tournament?: Tournament;

  private constructor(
    session: Session,
    readonly id: string,
  ) {
    super(session.socket);
    this.begin();
  }

  static async open(session: Session, id: string): Promise<TournamentWatch> {
    const watch = new TournamentWatch(session, id);
    await watch.until(() => watch.#tournament !== undefined);
    return watch;
  }

  protected snapshot(): TournamentState {
    return { ...this.#tournament!, ...this.liveness };
  }

  protected ask(): Question {
    return { case: "tournament", value: { tournamentId: this.id, heartbeat: HEARTBEAT } };
  }

  protected hear(answer: Answer): void {
    if (answer.case !== "tournament" || !answer.value.tournament) return;
    this.#tournament = answer.value.tournament;
    this.changed();
  }
}
