import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { BattleshipRules, BattleshipState } from "./battleship_pb.js";
import type { BlueLagoonRules, BlueLagoonState } from "./blue_lagoon_pb.js";
import type { CustomRules, CustomState } from "./custom_pb.js";
import type { Outcome, Score } from "./score_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/game.proto.
 */
export declare const file_tidelog_v1_game: GenFile;
/**
 * One match, after the event `sequence`, as one viewer may see it.
 *
 * @generated from message tidelog.v1.Game
 */
export type Game = Message<"tidelog.v1.Game"> & {
    /**
     * Random, unguessable and safe in a URL.
     *
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: tidelog.v1.GameKind kind = 2;
     */
    kind: GameKind;
    /**
     * @generated from field: tidelog.v1.Game.Status status = 3;
     */
    status: Game_Status;
    /**
     * @generated from field: uint32 sequence = 4;
     */
    sequence: number;
    /**
     * With every default filled in.
     *
     * @generated from field: tidelog.v1.Settings settings = 5;
     */
    settings?: Settings | undefined;
    /**
     * In turn order. A seat is known by its index here, from 0.
     *
     * @generated from field: repeated tidelog.v1.Seat seats = 6;
     */
    seats: Seat[];
    /**
     * In a secret phase, only the viewer's own.
     *
     * @generated from field: repeated uint32 seats_to_move = 7;
     */
    seatsToMove: number[];
    /**
     * By seat. Empty in a custom game with secrets, until it is over.
     *
     * @generated from field: repeated tidelog.v1.Score scores = 8;
     */
    scores: Score[];
    /**
     * Set once the game is finished.
     *
     * @generated from field: tidelog.v1.Outcome outcome = 9;
     */
    outcome?: Outcome | undefined;
    /**
     * Unset while waiting, and in lists.
     *
     * @generated from oneof tidelog.v1.Game.state
     */
    state: {
        /**
         * @generated from field: tidelog.v1.BattleshipState battleship = 10;
         */
        value: BattleshipState;
        case: "battleship";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonState blue_lagoon = 11;
         */
        value: BlueLagoonState;
        case: "blueLagoon";
    } | {
        /**
         * @generated from field: tidelog.v1.CustomState custom = 29;
         */
        value: CustomState;
        case: "custom";
    } | {
        case: undefined;
        value?: undefined;
    };
    /**
     * @generated from field: google.protobuf.Timestamp create_time = 30;
     */
    createTime?: Timestamp | undefined;
    /**
     * @generated from field: google.protobuf.Timestamp update_time = 31;
     */
    updateTime?: Timestamp | undefined;
    /**
     * @generated from field: string creator_id = 32;
     */
    creatorId: string;
    /**
     * Its creator chose or knows what is otherwise secret chance. Never rated.
     *
     * @generated from field: bool scripted = 33;
     */
    scripted: boolean;
    /**
     * The proposal that awaits answers, if any.
     *
     * @generated from field: tidelog.v1.Proposal proposal = 34;
     */
    proposal?: Proposal | undefined;
    /**
     * The game that this one is a fork or a rematch of.
     *
     * @generated from field: string parent_id = 35;
     */
    parentId: string;
    /**
     * This game's rematch, once someone has asked for one.
     *
     * @generated from field: string rematch_id = 36;
     */
    rematchId: string;
    /**
     * Came from a record. Its seats show the recorded names, and their ids grant nothing.
     *
     * @generated from field: bool imported = 37;
     */
    imported: boolean;
    /**
     * The server's time as it answered, to count down against. Set only while a clock runs.
     *
     * @generated from field: google.protobuf.Timestamp server_time = 38;
     */
    serverTime?: Timestamp | undefined;
    /**
     * The tournament that paired this game. No request can set it.
     *
     * @generated from field: string tournament_id = 39;
     */
    tournamentId: string;
    /**
     * Seats that may move though nobody waits for them. Unless the game is open, only the viewer's own.
     *
     * @generated from field: repeated uint32 seats_that_may_move = 40;
     */
    seatsThatMayMove: number[];
    /**
     * Set while the clocks stand still. Moves may still be made.
     *
     * @generated from field: google.protobuf.Timestamp paused_until = 41;
     */
    pausedUntil?: Timestamp | undefined;
    /**
     * While it waits with `join_by_code`, for its creator and its seated players, the operator and the back-end.
     *
     * @generated from field: string join_code = 42;
     */
    joinCode: string;
    /**
     * Its changes to ratings were taken back.
     *
     * @generated from field: bool annulled = 43;
     */
    annulled: boolean;
};
/**
 * Describes the message tidelog.v1.Game.
 * Use `create(GameSchema)` to create a new message.
 */
export declare const GameSchema: GenMessage<Game>;
/**
 * @generated from enum tidelog.v1.Game.Status
 */
export declare enum Game_Status {
    /**
     * @generated from enum value: STATUS_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Some seat is still empty.
     *
     * @generated from enum value: STATUS_WAITING = 1;
     */
    WAITING = 1,
    /**
     * @generated from enum value: STATUS_PLAYING = 2;
     */
    PLAYING = 2,
    /**
     * @generated from enum value: STATUS_FINISHED = 3;
     */
    FINISHED = 3
}
/**
 * Describes the enum tidelog.v1.Game.Status.
 */
export declare const Game_StatusSchema: GenEnum<Game_Status>;
/**
 * What is fixed when a game is created.
 *
 * @generated from message tidelog.v1.Settings
 */
export type Settings = Message<"tidelog.v1.Settings"> & {
    /**
     * @generated from field: tidelog.v1.Settings.Visibility visibility = 1;
     */
    visibility: Settings_Visibility;
    /**
     * Unset: the game's own rule decides, else chance.
     *
     * @generated from field: optional uint32 first_seat = 2;
     */
    firstSeat?: number | undefined;
    /**
     * Unset: no time limit.
     *
     * @generated from field: tidelog.v1.Clock clock = 3;
     */
    clock?: Clock | undefined;
    /**
     * Needs a different player in every seat, a clock that forfeits, and the
     * standard board and fleet. Chance picks the first seat, except in a rematch.
     *
     * @generated from field: bool rated = 4;
     */
    rated: boolean;
    /**
     * The integrator's own tags, such as a room or a tournament. Lists filter on them.
     *
     * @generated from field: map<string, string> labels = 5;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * An open seat needs `Game.join_code`, so the id only lets people watch.
     *
     * @generated from field: bool join_by_code = 6;
     */
    joinByCode: boolean;
    /**
     * The ladder that gives all other settings, and keeps the ratings. A request sets nothing else with it.
     * Only for `FindGame`, tournaments and the back-end's own games, and such a game has no rematch.
     *
     * @generated from field: string ladder = 7;
     */
    ladder: string;
    /**
     * @generated from oneof tidelog.v1.Settings.rules
     */
    rules: {
        /**
         * @generated from field: tidelog.v1.BattleshipRules battleship = 10;
         */
        value: BattleshipRules;
        case: "battleship";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonRules blue_lagoon = 11;
         */
        value: BlueLagoonRules;
        case: "blueLagoon";
    } | {
        /**
         * @generated from field: tidelog.v1.CustomRules custom = 29;
         */
        value: CustomRules;
        case: "custom";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.Settings.
 * Use `create(SettingsSchema)` to create a new message.
 */
export declare const SettingsSchema: GenMessage<Settings>;
/**
 * @generated from enum tidelog.v1.Settings.Visibility
 */
export declare enum Settings_Visibility {
    /**
     * Unlisted.
     *
     * @generated from enum value: VISIBILITY_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Anyone who has the id may watch, and take an open seat.
     *
     * @generated from enum value: VISIBILITY_UNLISTED = 1;
     */
    UNLISTED = 1,
    /**
     * The same, and listed for everyone.
     *
     * @generated from enum value: VISIBILITY_PUBLIC = 2;
     */
    PUBLIC = 2,
    /**
     * Only its creator and its seated or invited players can tell it exists. No seat may be open.
     *
     * @generated from enum value: VISIBILITY_PRIVATE = 3;
     */
    PRIVATE = 3
}
/**
 * Describes the enum tidelog.v1.Settings.Visibility.
 */
export declare const Settings_VisibilitySchema: GenEnum<Settings_Visibility>;
/**
 * A seat's time runs while it is among `seats_to_move`. Its turn begins when it enters them,
 * stays there after its own move, or is there after a takeback. Either limit may be unset.
 *
 * @generated from message tidelog.v1.Clock
 */
export type Clock = Message<"tidelog.v1.Clock"> & {
    /**
     * Each seat's time for the whole game.
     *
     * @generated from field: google.protobuf.Duration initial = 1;
     */
    initial?: Duration | undefined;
    /**
     * Added to it after each of the seat's moves.
     *
     * @generated from field: google.protobuf.Duration increment = 2;
     */
    increment?: Duration | undefined;
    /**
     * The most that one move may take.
     *
     * @generated from field: google.protobuf.Duration per_move = 3;
     */
    perMove?: Duration | undefined;
    /**
     * @generated from field: tidelog.v1.Clock.OnTimeout on_timeout = 4;
     */
    onTimeout: Clock_OnTimeout;
};
/**
 * Describes the message tidelog.v1.Clock.
 * Use `create(ClockSchema)` to create a new message.
 */
export declare const ClockSchema: GenMessage<Clock>;
/**
 * @generated from enum tidelog.v1.Clock.OnTimeout
 */
export declare enum Clock_OnTimeout {
    /**
     * Forfeit.
     *
     * @generated from enum value: ON_TIMEOUT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * The seat leaves the game, as if it had resigned.
     *
     * @generated from enum value: ON_TIMEOUT_FORFEIT = 1;
     */
    FORFEIT = 1,
    /**
     * A casual bot makes that move for the seat, in the same commit. The third
     * timeout in a row forfeits, and so does using up `initial`.
     *
     * @generated from enum value: ON_TIMEOUT_AUTO_MOVE = 2;
     */
    AUTO_MOVE = 2
}
/**
 * Describes the enum tidelog.v1.Clock.OnTimeout.
 */
export declare const Clock_OnTimeoutSchema: GenEnum<Clock_OnTimeout>;
/**
 * @generated from message tidelog.v1.Seat
 */
export type Seat = Message<"tidelog.v1.Seat"> & {
    /**
     * Unset while the seat is open to anyone.
     *
     * @generated from oneof tidelog.v1.Seat.occupant
     */
    occupant: {
        /**
         * @generated from field: string player_id = 1;
         */
        value: string;
        case: "playerId";
    } | {
        /**
         * @generated from field: tidelog.v1.BotLevel bot = 2;
         */
        value: BotLevel;
        case: "bot";
    } | {
        /**
         * Kept for this player, who has not joined yet.
         *
         * @generated from field: string invited_player_id = 3;
         */
        value: string;
        case: "invitedPlayerId";
    } | {
        case: undefined;
        value?: undefined;
    };
    /**
     * The occupant's name today.
     *
     * @generated from field: string name = 4;
     */
    name: string;
    /**
     * The seat has resigned or forfeited. Its pieces stay; its turns are skipped.
     *
     * @generated from field: bool out = 5;
     */
    out: boolean;
    /**
     * What is left of `Clock.initial`, not counting the running turn.
     *
     * @generated from field: google.protobuf.Duration time_left = 6;
     */
    timeLeft?: Duration | undefined;
    /**
     * When the running turn times out.
     *
     * @generated from field: google.protobuf.Timestamp deadline = 7;
     */
    deadline?: Timestamp | undefined;
    /**
     * When the running turn's clock started, moved on by any credited time.
     *
     * @generated from field: google.protobuf.Timestamp turn_start_time = 8;
     */
    turnStartTime?: Timestamp | undefined;
    /**
     * The external id of the seated or invited player. Only in the feed and in
     * webhooks, and never in an imported game.
     *
     * @generated from field: string external_id = 9;
     */
    externalId: string;
    /**
     * The rules have put this seat out. It has no say in proposals, and nothing that it does changes its rank.
     *
     * @generated from field: bool eliminated = 10;
     */
    eliminated: boolean;
};
/**
 * Describes the message tidelog.v1.Seat.
 * Use `create(SeatSchema)` to create a new message.
 */
export declare const SeatSchema: GenMessage<Seat>;
/**
 * Something that needs the consent of every seat still in the game.
 *
 * @generated from message tidelog.v1.Proposal
 */
export type Proposal = Message<"tidelog.v1.Proposal"> & {
    /**
     * @generated from field: tidelog.v1.Proposal.Kind kind = 1;
     */
    kind: Proposal_Kind;
    /**
     * The seats that have agreed, the proposer first.
     *
     * @generated from field: repeated uint32 agreed = 2;
     */
    agreed: number[];
    /**
     * The event that made this proposal.
     *
     * @generated from field: uint32 sequence = 3;
     */
    sequence: number;
    /**
     * @generated from field: google.protobuf.Duration pause = 4;
     */
    pause?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.Proposal.
 * Use `create(ProposalSchema)` to create a new message.
 */
export declare const ProposalSchema: GenMessage<Proposal>;
/**
 * @generated from enum tidelog.v1.Proposal.Kind
 */
export declare enum Proposal_Kind {
    /**
     * @generated from enum value: KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: KIND_DRAW = 1;
     */
    DRAW = 1,
    /**
     * @generated from enum value: KIND_ABORT = 2;
     */
    ABORT = 2,
    /**
     * Undoes the proposer's last move and all moves since.
     *
     * @generated from enum value: KIND_TAKEBACK = 3;
     */
    TAKEBACK = 3,
    /**
     * Stops the clocks for `pause`.
     *
     * @generated from enum value: KIND_PAUSE = 4;
     */
    PAUSE = 4,
    /**
     * Ends a pause early.
     *
     * @generated from enum value: KIND_RESUME = 5;
     */
    RESUME = 5
}
/**
 * Describes the enum tidelog.v1.Proposal.Kind.
 */
export declare const Proposal_KindSchema: GenEnum<Proposal_Kind>;
/**
 * Whose eyes a game is seen through. Unset: all that the caller may see.
 *
 * @generated from message tidelog.v1.Viewpoint
 */
export type Viewpoint = Message<"tidelog.v1.Viewpoint"> & {
    /**
     * @generated from oneof tidelog.v1.Viewpoint.kind
     */
    kind: {
        /**
         * What this seat knew then. Until the game is over, only for its player.
         *
         * @generated from field: uint32 seat = 1;
         */
        value: number;
        case: "seat";
    } | {
        /**
         * What was public then.
         *
         * @generated from field: bool spectator = 2;
         */
        value: boolean;
        case: "spectator";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.Viewpoint.
 * Use `create(ViewpointSchema)` to create a new message.
 */
export declare const ViewpointSchema: GenMessage<Viewpoint>;
/**
 * @generated from enum tidelog.v1.GameKind
 */
export declare enum GameKind {
    /**
     * @generated from enum value: GAME_KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: GAME_KIND_BATTLESHIP = 1;
     */
    BATTLESHIP = 1,
    /**
     * @generated from enum value: GAME_KIND_BLUE_LAGOON = 2;
     */
    BLUE_LAGOON = 2,
    /**
     * A game that the operator has added. It is known by its name.
     *
     * @generated from enum value: GAME_KIND_CUSTOM = 3;
     */
    CUSTOM = 3
}
/**
 * Describes the enum tidelog.v1.GameKind.
 */
export declare const GameKindSchema: GenEnum<GameKind>;
/**
 * @generated from enum tidelog.v1.BotLevel
 */
export declare enum BotLevel {
    /**
     * @generated from enum value: BOT_LEVEL_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Any legal move.
     *
     * @generated from enum value: BOT_LEVEL_RANDOM = 1;
     */
    RANDOM = 1,
    /**
     * A simple, sound strategy.
     *
     * @generated from enum value: BOT_LEVEL_CASUAL = 2;
     */
    CASUAL = 2,
    /**
     * The best that the server can do quickly: in a few milliseconds, in the built-in games.
     *
     * @generated from enum value: BOT_LEVEL_STRONG = 3;
     */
    STRONG = 3,
    /**
     * Searches deeper: for about a fifth of a second, in the built-in games.
     *
     * @generated from enum value: BOT_LEVEL_EXPERT = 4;
     */
    EXPERT = 4
}
/**
 * Describes the enum tidelog.v1.BotLevel.
 */
export declare const BotLevelSchema: GenEnum<BotLevel>;
