import type { GenEnum, GenFile } from "@bufbuild/protobuf/codegenv2";
/**
 * Describes the file tidelog/v1/error.proto.
 */
export declare const file_tidelog_v1_error: GenFile;
/**
 * Why a call was refused. The name, less its prefix, is the `reason` of the
 * google.rpc.ErrorInfo in the status details, whose domain is "tidelog".
 * A refused call has no effect of its own. Only TRY_AGAIN leaves that open.
 *
 * @generated from enum tidelog.v1.ErrorReason
 */
export declare enum ErrorReason {
    /**
     * @generated from enum value: ERROR_REASON_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * INVALID_ARGUMENT. A google.rpc.BadRequest names the field.
     *
     * @generated from enum value: ERROR_REASON_INVALID_FIELD = 1;
     */
    INVALID_FIELD = 1,
    /**
     * INVALID_ARGUMENT. The rules forbid the move; the message says which rule.
     *
     * @generated from enum value: ERROR_REASON_ILLEGAL_MOVE = 2;
     */
    ILLEGAL_MOVE = 2,
    /**
     * INVALID_ARGUMENT. The request id was used before, for something else.
     *
     * @generated from enum value: ERROR_REASON_REQUEST_ID_REUSED = 3;
     */
    REQUEST_ID_REUSED = 3,
    /**
     * INVALID_ARGUMENT. The record breaks the rules; the message names the event.
     *
     * @generated from enum value: ERROR_REASON_INVALID_RECORD = 4;
     */
    INVALID_RECORD = 4,
    /**
     * UNAUTHENTICATED. A bad token fails even where none is needed.
     *
     * @generated from enum value: ERROR_REASON_INVALID_TOKEN = 5;
     */
    INVALID_TOKEN = 5,
    /**
     * PERMISSION_DENIED.
     *
     * @generated from enum value: ERROR_REASON_NOT_YOUR_SEAT = 6;
     */
    NOT_YOUR_SEAT = 6,
    /**
     * PERMISSION_DENIED.
     *
     * @generated from enum value: ERROR_REASON_NOT_ALLOWED = 7;
     */
    NOT_ALLOWED = 7,
    /**
     * NOT_FOUND, also for a private game that the caller has no part in.
     *
     * @generated from enum value: ERROR_REASON_GAME_NOT_FOUND = 8;
     */
    GAME_NOT_FOUND = 8,
    /**
     * NOT_FOUND.
     *
     * @generated from enum value: ERROR_REASON_PLAYER_NOT_FOUND = 9;
     */
    PLAYER_NOT_FOUND = 9,
    /**
     * FAILED_PRECONDITION.
     *
     * @generated from enum value: ERROR_REASON_NOT_YOUR_TURN = 10;
     */
    NOT_YOUR_TURN = 10,
    /**
     * FAILED_PRECONDITION. The game's status does not allow the call.
     *
     * @generated from enum value: ERROR_REASON_WRONG_STATUS = 11;
     */
    WRONG_STATUS = 11,
    /**
     * FAILED_PRECONDITION.
     *
     * @generated from enum value: ERROR_REASON_SEAT_TAKEN = 12;
     */
    SEAT_TAKEN = 12,
    /**
     * FAILED_PRECONDITION. No such proposal can be made or answered now.
     *
     * @generated from enum value: ERROR_REASON_PROPOSAL_UNAVAILABLE = 13;
     */
    PROPOSAL_UNAVAILABLE = 13,
    /**
     * ABORTED. The metadata holds the game's "sequence".
     *
     * @generated from enum value: ERROR_REASON_STALE_SEQUENCE = 14;
     */
    STALE_SEQUENCE = 14,
    /**
     * OUT_OF_RANGE. The log has no such event yet.
     *
     * @generated from enum value: ERROR_REASON_SEQUENCE_OUT_OF_RANGE = 15;
     */
    SEQUENCE_OUT_OF_RANGE = 15,
    /**
     * RESOURCE_EXHAUSTED. The message names the limit.
     *
     * @generated from enum value: ERROR_REASON_LIMIT_REACHED = 16;
     */
    LIMIT_REACHED = 16,
    /**
     * UNAVAILABLE. The call may have happened: send it again with the same request id.
     *
     * @generated from enum value: ERROR_REASON_TRY_AGAIN = 17;
     */
    TRY_AGAIN = 17,
    /**
     * DATA_LOSS. This game's stored log is damaged; other games are unaffected.
     *
     * @generated from enum value: ERROR_REASON_CORRUPT_LOG = 18;
     */
    CORRUPT_LOG = 18,
    /**
     * INTERNAL. The game's rules broke down on this call. Nothing was stored, and a retry will not help.
     *
     * @generated from enum value: ERROR_REASON_RULES_FAILED = 19;
     */
    RULES_FAILED = 19,
    /**
     * FAILED_PRECONDITION. This server lacks the rules that the game or record needs.
     *
     * @generated from enum value: ERROR_REASON_UNKNOWN_RULES = 20;
     */
    UNKNOWN_RULES = 20,
    /**
     * PERMISSION_DENIED. The player is suspended, and may only read and erase their account.
     *
     * @generated from enum value: ERROR_REASON_SUSPENDED = 21;
     */
    SUSPENDED = 21,
    /**
     * OUT_OF_RANGE. The feed no longer reaches back to the cursor, or the cursor is of another database.
     *
     * @generated from enum value: ERROR_REASON_CURSOR_EXPIRED = 22;
     */
    CURSOR_EXPIRED = 22,
    /**
     * NOT_FOUND.
     *
     * @generated from enum value: ERROR_REASON_TOURNAMENT_NOT_FOUND = 23;
     */
    TOURNAMENT_NOT_FOUND = 23
}
/**
 * Describes the enum tidelog.v1.ErrorReason.
 */
export declare const ErrorReasonSchema: GenEnum<ErrorReason>;
