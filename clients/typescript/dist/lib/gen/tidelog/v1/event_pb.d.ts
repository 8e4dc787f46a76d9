import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { BattleshipEvent } from "./battleship_pb.js";
import type { BlueLagoonEvent } from "./blue_lagoon_pb.js";
import type { CustomEvent } from "./custom_pb.js";
import type { Proposal_Kind, Seat, Settings } from "./game_pb.js";
import type { Outcome, Score } from "./score_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/event.proto.
 */
export declare const file_tidelog_v1_event: GenFile;
/**
 * One entry in a game's log. Every viewer gets every event, with the fields
 * that are secret from that viewer left empty.
 *
 * @generated from message tidelog.v1.Event
 */
export type Event = Message<"tidelog.v1.Event"> & {
    /**
     * From 1, without gaps.
     *
     * @generated from field: uint32 sequence = 1;
     */
    sequence: number;
    /**
     * @generated from field: google.protobuf.Timestamp time = 2;
     */
    time?: Timestamp | undefined;
    /**
     * The seat that the event is about, if there is one. In a secret phase, only for that seat.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
    /**
     * Who may move after this event. Empty between the events of one move.
     *
     * @generated from field: repeated uint32 seats_to_move = 4;
     */
    seatsToMove: number[];
    /**
     * @generated from oneof tidelog.v1.Event.kind
     */
    kind: {
        /**
         * @generated from field: tidelog.v1.BattleshipEvent battleship = 10;
         */
        value: BattleshipEvent;
        case: "battleship";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonEvent blue_lagoon = 11;
         */
        value: BlueLagoonEvent;
        case: "blueLagoon";
    } | {
        /**
         * @generated from field: tidelog.v1.CustomEvent custom = 29;
         */
        value: CustomEvent;
        case: "custom";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Created created = 30;
         */
        value: Event_Created;
        case: "created";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Joined joined = 31;
         */
        value: Event_Joined;
        case: "joined";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Left left = 32;
         */
        value: Event_Left;
        case: "left";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Started started = 33;
         */
        value: Event_Started;
        case: "started";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Resigned resigned = 34;
         */
        value: Event_Resigned;
        case: "resigned";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.TimedOut timed_out = 35;
         */
        value: Event_TimedOut;
        case: "timedOut";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Proposed proposed = 36;
         */
        value: Event_Proposed;
        case: "proposed";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Answered answered = 37;
         */
        value: Event_Answered;
        case: "answered";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.TakenBack taken_back = 38;
         */
        value: Event_TakenBack;
        case: "takenBack";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.TimeCredited time_credited = 39;
         */
        value: Event_TimeCredited;
        case: "timeCredited";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Finished finished = 40;
         */
        value: Event_Finished;
        case: "finished";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.TimeGiven time_given = 41;
         */
        value: Event_TimeGiven;
        case: "timeGiven";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Paused paused = 42;
         */
        value: Event_Paused;
        case: "paused";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Resumed resumed = 43;
         */
        value: Event_Resumed;
        case: "resumed";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.RulesChanged rules_changed = 44;
         */
        value: Event_RulesChanged;
        case: "rulesChanged";
    } | {
        /**
         * @generated from field: tidelog.v1.Event.Reseated reseated = 45;
         */
        value: Event_Reseated;
        case: "reseated";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.Event.
 * Use `create(EventSchema)` to create a new message.
 */
export declare const EventSchema: GenMessage<Event>;
/**
 * @generated from message tidelog.v1.Event.Created
 */
export type Event_Created = Message<"tidelog.v1.Event.Created"> & {
    /**
     * @generated from field: tidelog.v1.Settings settings = 1;
     */
    settings?: Settings | undefined;
    /**
     * Occupants only, without names.
     *
     * @generated from field: repeated tidelog.v1.Seat seats = 2;
     */
    seats: Seat[];
    /**
     * @generated from field: string creator_id = 3;
     */
    creatorId: string;
    /**
     * @generated from field: bool scripted = 4;
     */
    scripted: boolean;
    /**
     * @generated from field: string parent_id = 5;
     */
    parentId: string;
    /**
     * Secret, so only in an exported record.
     *
     * @generated from field: optional uint64 seed = 6;
     */
    seed?: bigint | undefined;
    /**
     * @generated from field: bool imported = 7;
     */
    imported: boolean;
    /**
     * @generated from field: string tournament_id = 8;
     */
    tournamentId: string;
    /**
     * A bot is charged no time, and never times out. Set where a game has a clock and a bot. False in older logs.
     *
     * @generated from field: bool untimed_bots = 15;
     */
    untimedBots: boolean;
    /**
     * Secret, so only in an exported record.
     *
     * @generated from field: string join_code = 16;
     */
    joinCode: string;
};
/**
 * Describes the message tidelog.v1.Event.Created.
 * Use `create(Event_CreatedSchema)` to create a new message.
 */
export declare const Event_CreatedSchema: GenMessage<Event_Created>;
/**
 * @generated from message tidelog.v1.Event.Joined
 */
export type Event_Joined = Message<"tidelog.v1.Event.Joined"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message tidelog.v1.Event.Joined.
 * Use `create(Event_JoinedSchema)` to create a new message.
 */
export declare const Event_JoinedSchema: GenMessage<Event_Joined>;
/**
 * @generated from message tidelog.v1.Event.Left
 */
export type Event_Left = Message<"tidelog.v1.Event.Left"> & {
    /**
     * The creator left a game of `FindGame`, and the others go on waiting.
     *
     * @generated from field: bool keeps_waiting = 1;
     */
    keepsWaiting: boolean;
};
/**
 * Describes the message tidelog.v1.Event.Left.
 * Use `create(Event_LeftSchema)` to create a new message.
 */
export declare const Event_LeftSchema: GenMessage<Event_Left>;
/**
 * `StartGame` gave the seats that were not taken to bots, or removed them. `started` follows.
 *
 * @generated from message tidelog.v1.Event.Reseated
 */
export type Event_Reseated = Message<"tidelog.v1.Event.Reseated"> & {
    /**
     * All seats from now on. Occupants only, without names.
     *
     * @generated from field: repeated tidelog.v1.Seat seats = 1;
     */
    seats: Seat[];
};
/**
 * Describes the message tidelog.v1.Event.Reseated.
 * Use `create(Event_ReseatedSchema)` to create a new message.
 */
export declare const Event_ReseatedSchema: GenMessage<Event_Reseated>;
/**
 * @generated from message tidelog.v1.Event.Started
 */
export type Event_Started = Message<"tidelog.v1.Event.Started"> & {
    /**
     * @generated from field: uint32 first_seat = 1;
     */
    firstSeat: number;
};
/**
 * Describes the message tidelog.v1.Event.Started.
 * Use `create(Event_StartedSchema)` to create a new message.
 */
export declare const Event_StartedSchema: GenMessage<Event_Started>;
/**
 * @generated from message tidelog.v1.Event.Resigned
 */
export type Event_Resigned = Message<"tidelog.v1.Event.Resigned"> & {
    /**
     * The server put the seat out of a custom game, since it had spent its allowance of moves far ahead of the others.
     *
     * @generated from field: bool allowance_spent = 1;
     */
    allowanceSpent: boolean;
};
/**
 * Describes the message tidelog.v1.Event.Resigned.
 * Use `create(Event_ResignedSchema)` to create a new message.
 */
export declare const Event_ResignedSchema: GenMessage<Event_Resigned>;
/**
 * @generated from message tidelog.v1.Event.TimedOut
 */
export type Event_TimedOut = Message<"tidelog.v1.Event.TimedOut"> & {
    /**
     * False where a bot makes the move instead.
     *
     * @generated from field: bool forfeited = 1;
     */
    forfeited: boolean;
};
/**
 * Describes the message tidelog.v1.Event.TimedOut.
 * Use `create(Event_TimedOutSchema)` to create a new message.
 */
export declare const Event_TimedOutSchema: GenMessage<Event_TimedOut>;
/**
 * @generated from message tidelog.v1.Event.Proposed
 */
export type Event_Proposed = Message<"tidelog.v1.Event.Proposed"> & {
    /**
     * @generated from field: tidelog.v1.Proposal.Kind kind = 1;
     */
    kind: Proposal_Kind;
    /**
     * @generated from field: google.protobuf.Duration pause = 2;
     */
    pause?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.Event.Proposed.
 * Use `create(Event_ProposedSchema)` to create a new message.
 */
export declare const Event_ProposedSchema: GenMessage<Event_Proposed>;
/**
 * @generated from message tidelog.v1.Event.Answered
 */
export type Event_Answered = Message<"tidelog.v1.Event.Answered"> & {
    /**
     * @generated from field: bool accepted = 1;
     */
    accepted: boolean;
};
/**
 * Describes the message tidelog.v1.Event.Answered.
 * Use `create(Event_AnsweredSchema)` to create a new message.
 */
export declare const Event_AnsweredSchema: GenMessage<Event_Answered>;
/**
 * The log is never rewritten: this event restores an earlier board and turn. Time spent stays spent.
 *
 * @generated from message tidelog.v1.Event.TakenBack
 */
export type Event_TakenBack = Message<"tidelog.v1.Event.TakenBack"> & {
    /**
     * @generated from field: uint32 to_sequence = 1;
     */
    toSequence: number;
    /**
     * The turn's limit starts afresh, and the undone moves' increments are taken away. False in older logs.
     *
     * @generated from field: bool restarts_turn = 2;
     */
    restartsTurn: boolean;
};
/**
 * Describes the message tidelog.v1.Event.TakenBack.
 * Use `create(Event_TakenBackSchema)` to create a new message.
 */
export declare const Event_TakenBackSchema: GenMessage<Event_TakenBack>;
/**
 * Gives the running clocks back the time during which no server could take a move.
 *
 * @generated from message tidelog.v1.Event.TimeCredited
 */
export type Event_TimeCredited = Message<"tidelog.v1.Event.TimeCredited"> & {
    /**
     * @generated from field: google.protobuf.Duration credit = 1;
     */
    credit?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.Event.TimeCredited.
 * Use `create(Event_TimeCreditedSchema)` to create a new message.
 */
export declare const Event_TimeCreditedSchema: GenMessage<Event_TimeCredited>;
/**
 * Adds to the clock of the event's seat: to its time left, and to a turn that is running.
 *
 * @generated from message tidelog.v1.Event.TimeGiven
 */
export type Event_TimeGiven = Message<"tidelog.v1.Event.TimeGiven"> & {
    /**
     * @generated from field: google.protobuf.Duration time = 1;
     */
    time?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.Event.TimeGiven.
 * Use `create(Event_TimeGivenSchema)` to create a new message.
 */
export declare const Event_TimeGivenSchema: GenMessage<Event_TimeGiven>;
/**
 * The clocks stand still until then, or until `resumed`. A time in the past means that they run.
 *
 * @generated from message tidelog.v1.Event.Paused
 */
export type Event_Paused = Message<"tidelog.v1.Event.Paused"> & {
    /**
     * @generated from field: google.protobuf.Timestamp until = 1;
     */
    until?: Timestamp | undefined;
    /**
     * The seat to move has no move that works. The game is aborted if that is still so at the end.
     *
     * @generated from field: bool rules_failed = 2;
     */
    rulesFailed: boolean;
};
/**
 * Describes the message tidelog.v1.Event.Paused.
 * Use `create(Event_PausedSchema)` to create a new message.
 */
export declare const Event_PausedSchema: GenMessage<Event_Paused>;
/**
 * @generated from message tidelog.v1.Event.Resumed
 */
export type Event_Resumed = Message<"tidelog.v1.Event.Resumed"> & {};
/**
 * Describes the message tidelog.v1.Event.Resumed.
 * Use `create(Event_ResumedSchema)` to create a new message.
 */
export declare const Event_ResumedSchema: GenMessage<Event_Resumed>;
/**
 * The game goes on under another version of its rules.
 *
 * @generated from message tidelog.v1.Event.RulesChanged
 */
export type Event_RulesChanged = Message<"tidelog.v1.Event.RulesChanged"> & {
    /**
     * @generated from field: string version = 1;
     */
    version: string;
    /**
     * As in `CustomRules`.
     *
     * @generated from field: uint32 contract = 15;
     */
    contract: number;
};
/**
 * Describes the message tidelog.v1.Event.RulesChanged.
 * Use `create(Event_RulesChangedSchema)` to create a new message.
 */
export declare const Event_RulesChangedSchema: GenMessage<Event_RulesChanged>;
/**
 * @generated from message tidelog.v1.Event.Finished
 */
export type Event_Finished = Message<"tidelog.v1.Event.Finished"> & {
    /**
     * @generated from field: tidelog.v1.Outcome outcome = 1;
     */
    outcome?: Outcome | undefined;
    /**
     * By seat.
     *
     * @generated from field: repeated tidelog.v1.Score scores = 2;
     */
    scores: Score[];
};
/**
 * Describes the message tidelog.v1.Event.Finished.
 * Use `create(Event_FinishedSchema)` to create a new message.
 */
export declare const Event_FinishedSchema: GenMessage<Event_Finished>;
/**
 * A whole game with nothing hidden, to keep, share or load elsewhere.
 *
 * @generated from message tidelog.v1.GameRecord
 */
export type GameRecord = Message<"tidelog.v1.GameRecord"> & {
    /**
     * @generated from field: uint32 format_version = 1;
     */
    formatVersion: number;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * By seat.
     *
     * @generated from field: repeated string names = 3;
     */
    names: string[];
    /**
     * @generated from field: repeated tidelog.v1.Event events = 4;
     */
    events: Event[];
};
/**
 * Describes the message tidelog.v1.GameRecord.
 * Use `create(GameRecordSchema)` to create a new message.
 */
export declare const GameRecordSchema: GenMessage<GameRecord>;
