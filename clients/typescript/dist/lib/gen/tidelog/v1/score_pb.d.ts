import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { BattleshipScore } from "./battleship_pb.js";
import type { BlueLagoonScore } from "./blue_lagoon_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/score.proto.
 */
export declare const file_tidelog_v1_score: GenFile;
/**
 * One seat's standing.
 *
 * @generated from message tidelog.v1.Score
 */
export type Score = Message<"tidelog.v1.Score"> & {
    /**
     * @generated from field: int32 total = 1;
     */
    total: number;
    /**
     * @generated from oneof tidelog.v1.Score.detail
     */
    detail: {
        /**
         * @generated from field: tidelog.v1.BattleshipScore battleship = 10;
         */
        value: BattleshipScore;
        case: "battleship";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonScore blue_lagoon = 11;
         */
        value: BlueLagoonScore;
        case: "blueLagoon";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.Score.
 * Use `create(ScoreSchema)` to create a new message.
 */
export declare const ScoreSchema: GenMessage<Score>;
/**
 * How a game ended.
 *
 * @generated from message tidelog.v1.Outcome
 */
export type Outcome = Message<"tidelog.v1.Outcome"> & {
    /**
     * @generated from field: tidelog.v1.Outcome.Reason reason = 1;
     */
    reason: Outcome_Reason;
    /**
     * The seats ranked first: several where they share the victory, and none where the rules say that nobody won.
     *
     * @generated from field: repeated uint32 winners = 2;
     */
    winners: number[];
    /**
     * By seat, from 1. Tied seats share a rank.
     *
     * @generated from field: repeated uint32 ranks = 3;
     */
    ranks: number[];
    /**
     * By seat, in a rated game.
     *
     * @generated from field: repeated double rating_changes = 4;
     */
    ratingChanges: number[];
    /**
     * In a game of teams, who played together.
     *
     * @generated from field: repeated tidelog.v1.Outcome.Team teams = 5;
     */
    teams: Outcome_Team[];
};
/**
 * Describes the message tidelog.v1.Outcome.
 * Use `create(OutcomeSchema)` to create a new message.
 */
export declare const OutcomeSchema: GenMessage<Outcome>;
/**
 * @generated from message tidelog.v1.Outcome.Team
 */
export type Outcome_Team = Message<"tidelog.v1.Outcome.Team"> & {
    /**
     * @generated from field: repeated uint32 seats = 1;
     */
    seats: number[];
};
/**
 * Describes the message tidelog.v1.Outcome.Team.
 * Use `create(Outcome_TeamSchema)` to create a new message.
 */
export declare const Outcome_TeamSchema: GenMessage<Outcome_Team>;
/**
 * @generated from enum tidelog.v1.Outcome.Reason
 */
export declare enum Outcome_Reason {
    /**
     * @generated from enum value: REASON_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Played to the end that the rules give it.
     *
     * @generated from enum value: REASON_COMPLETED = 1;
     */
    COMPLETED = 1,
    /**
     * All seats but one have left, the last of them by resigning.
     *
     * @generated from enum value: REASON_RESIGNATION = 2;
     */
    RESIGNATION = 2,
    /**
     * The same, the last of them by running out of time.
     *
     * @generated from enum value: REASON_TIMEOUT = 3;
     */
    TIMEOUT = 3,
    /**
     * The remaining seats share rank 1, and nobody wins.
     *
     * @generated from enum value: REASON_DRAW_AGREED = 4;
     */
    DRAW_AGREED = 4,
    /**
     * Called off: no winners, no ranks, no change of rating.
     *
     * @generated from enum value: REASON_ABORTED = 5;
     */
    ABORTED = 5,
    /**
     * Ranked by `AdjudicateGame`.
     *
     * @generated from enum value: REASON_ADJUDICATED = 6;
     */
    ADJUDICATED = 6
}
/**
 * Describes the enum tidelog.v1.Outcome.Reason.
 */
export declare const Outcome_ReasonSchema: GenEnum<Outcome_Reason>;
