import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Move } from "./move_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/review.proto.
 */
export declare const file_tidelog_v1_review: GenFile;
/**
 * A move, and what it is worth to the seat that makes it. Higher is better. Values
 * compare within one position, and depend only on what that seat could see there.
 *
 * @generated from message tidelog.v1.RatedMove
 */
export type RatedMove = Message<"tidelog.v1.RatedMove"> & {
    /**
     * @generated from field: tidelog.v1.Move move = 1;
     */
    move?: Move | undefined;
    /**
     * The same move as a person types it.
     *
     * @generated from field: string text = 2;
     */
    text: string;
    /**
     * Battleship: the expected hits. Blue Lagoon: the expected lead in points over
     * the average rival. A custom game: the share of wins, from 0 to 1.
     * If it is co-operative: the expected score, from the lowest that the search saw to the highest.
     *
     * @generated from field: double value = 3;
     */
    value: number;
};
/**
 * Describes the message tidelog.v1.RatedMove.
 * Use `create(RatedMoveSchema)` to create a new message.
 */
export declare const RatedMoveSchema: GenMessage<RatedMove>;
/**
 * In a finished game, for anyone who can see it. Before that, only where and for whom `SuggestMove` answers.
 *
 * @generated from message tidelog.v1.AnalyzePositionRequest
 */
export type AnalyzePositionRequest = Message<"tidelog.v1.AnalyzePositionRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * 0 means the latest position in which a move could be made.
     *
     * @generated from field: uint32 at_sequence = 2;
     */
    atSequence: number;
    /**
     * Moves to try from there, each by the seat then to move. In a running game, refused in Battleship
     * and in custom games that are not open, and where a move draws chance or ends a phase.
     *
     * @generated from field: repeated tidelog.v1.Move line = 3;
     */
    line: Move[];
    /**
     * Needed only where several seats are to move.
     *
     * @generated from field: optional uint32 seat = 4;
     */
    seat?: number | undefined;
    /**
     * 0 means 5. More than 1,000 means 1,000.
     *
     * @generated from field: uint32 max_moves = 5;
     */
    maxMoves: number;
};
/**
 * Describes the message tidelog.v1.AnalyzePositionRequest.
 * Use `create(AnalyzePositionRequestSchema)` to create a new message.
 */
export declare const AnalyzePositionRequestSchema: GenMessage<AnalyzePositionRequest>;
/**
 * @generated from message tidelog.v1.AnalyzePositionResponse
 */
export type AnalyzePositionResponse = Message<"tidelog.v1.AnalyzePositionResponse"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The best first. Empty where there is nothing to judge, as in placing a fleet.
     *
     * @generated from field: repeated tidelog.v1.RatedMove moves = 2;
     */
    moves: RatedMove[];
    /**
     * The search was too short for these values to mean anything.
     *
     * @generated from field: bool uncertain = 3;
     */
    uncertain: boolean;
};
/**
 * Describes the message tidelog.v1.AnalyzePositionResponse.
 * Use `create(AnalyzePositionResponseSchema)` to create a new message.
 */
export declare const AnalyzePositionResponseSchema: GenMessage<AnalyzePositionResponse>;
/**
 * @generated from message tidelog.v1.ReviewGameRequest
 */
export type ReviewGameRequest = Message<"tidelog.v1.ReviewGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message tidelog.v1.ReviewGameRequest.
 * Use `create(ReviewGameRequestSchema)` to create a new message.
 */
export declare const ReviewGameRequestSchema: GenMessage<ReviewGameRequest>;
/**
 * One move, or last of all the summaries.
 *
 * @generated from message tidelog.v1.ReviewGameResponse
 */
export type ReviewGameResponse = Message<"tidelog.v1.ReviewGameResponse"> & {
    /**
     * The move's event.
     *
     * @generated from field: uint32 sequence = 1;
     */
    sequence: number;
    /**
     * @generated from field: uint32 seat = 2;
     */
    seat: number;
    /**
     * @generated from field: tidelog.v1.RatedMove played = 3;
     */
    played?: RatedMove | undefined;
    /**
     * @generated from field: tidelog.v1.RatedMove best = 4;
     */
    best?: RatedMove | undefined;
    /**
     * @generated from field: tidelog.v1.ReviewGameResponse.Verdict verdict = 5;
     */
    verdict: ReviewGameResponse_Verdict;
    /**
     * By seat.
     *
     * @generated from field: repeated tidelog.v1.ReviewGameResponse.Summary summaries = 6;
     */
    summaries: ReviewGameResponse_Summary[];
};
/**
 * Describes the message tidelog.v1.ReviewGameResponse.
 * Use `create(ReviewGameResponseSchema)` to create a new message.
 */
export declare const ReviewGameResponseSchema: GenMessage<ReviewGameResponse>;
/**
 * @generated from message tidelog.v1.ReviewGameResponse.Summary
 */
export type ReviewGameResponse_Summary = Message<"tidelog.v1.ReviewGameResponse.Summary"> & {
    /**
     * From 0 to 100.
     *
     * @generated from field: double accuracy = 1;
     */
    accuracy: number;
    /**
     * @generated from field: uint32 inaccuracies = 2;
     */
    inaccuracies: number;
    /**
     * @generated from field: uint32 mistakes = 3;
     */
    mistakes: number;
    /**
     * @generated from field: uint32 blunders = 4;
     */
    blunders: number;
    /**
     * Battleship only: the hits scored, less those that the shots deserved.
     *
     * @generated from field: optional double luck = 5;
     */
    luck?: number | undefined;
    /**
     * The moves that `accuracy` rests on. With none, it means nothing.
     *
     * @generated from field: uint32 judged_moves = 6;
     */
    judgedMoves: number;
};
/**
 * Describes the message tidelog.v1.ReviewGameResponse.Summary.
 * Use `create(ReviewGameResponse_SummarySchema)` to create a new message.
 */
export declare const ReviewGameResponse_SummarySchema: GenMessage<ReviewGameResponse_Summary>;
/**
 * @generated from enum tidelog.v1.ReviewGameResponse.Verdict
 */
export declare enum ReviewGameResponse_Verdict {
    /**
     * @generated from enum value: VERDICT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: VERDICT_GOOD = 1;
     */
    GOOD = 1,
    /**
     * @generated from enum value: VERDICT_INACCURACY = 2;
     */
    INACCURACY = 2,
    /**
     * @generated from enum value: VERDICT_MISTAKE = 3;
     */
    MISTAKE = 3,
    /**
     * @generated from enum value: VERDICT_BLUNDER = 4;
     */
    BLUNDER = 4,
    /**
     * The search was too short to tell. The move counts in no summary.
     *
     * @generated from enum value: VERDICT_UNCERTAIN = 5;
     */
    UNCERTAIN = 5
}
/**
 * Describes the enum tidelog.v1.ReviewGameResponse.Verdict.
 */
export declare const ReviewGameResponse_VerdictSchema: GenEnum<ReviewGameResponse_Verdict>;
