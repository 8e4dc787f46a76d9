import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp, Value } from "@bufbuild/protobuf/wkt";
import type { JsonObject, Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/custom.proto.
 */
export declare const file_tidelog_v1_custom: GenFile;
/**
 * Which game, of those that the operator has added.
 *
 * @generated from message tidelog.v1.CustomRules
 */
export type CustomRules = Message<"tidelog.v1.CustomRules"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * Given to the game's `setup`. A rated game takes none.
     *
     * @generated from field: google.protobuf.Struct options = 2;
     */
    options?: JsonObject | undefined;
    /**
     * Filled in by the server, and ignored in a request.
     *
     * @generated from field: string version = 3;
     */
    version: string;
    /**
     * Set by the server for a script: 1, or 0 where it has only the parts, `Math` and time zone of release 0.2.0.
     *
     * @generated from field: uint32 contract = 15;
     */
    contract: number;
};
/**
 * Describes the message tidelog.v1.CustomRules.
 * Use `create(CustomRulesSchema)` to create a new message.
 */
export declare const CustomRulesSchema: GenMessage<CustomRules>;
/**
 * @generated from message tidelog.v1.CustomMove
 */
export type CustomMove = Message<"tidelog.v1.CustomMove"> & {
    /**
     * @generated from field: google.protobuf.Value value = 1;
     */
    value?: Value | undefined;
};
/**
 * Describes the message tidelog.v1.CustomMove.
 * Use `create(CustomMoveSchema)` to create a new message.
 */
export declare const CustomMoveSchema: GenMessage<CustomMove>;
/**
 * The set-up, a move, or the effect of a departure, a phase's timeout or an upgrade.
 *
 * @generated from message tidelog.v1.CustomEvent
 */
export type CustomEvent = Message<"tidelog.v1.CustomEvent"> & {
    /**
     * Secret from other seats until the game is over, unless it is open.
     *
     * @generated from field: tidelog.v1.CustomMove move = 1;
     */
    move?: CustomMove | undefined;
    /**
     * The same move as a person types it, and as secret.
     *
     * @generated from field: string move_text = 2;
     */
    moveText: string;
    /**
     * What the rules told everyone.
     *
     * @generated from field: google.protobuf.Value announcement = 3;
     */
    announcement?: Value | undefined;
    /**
     * What changed in the state, and the numbers that chance gave. Only in an exported record.
     * An import runs the rules again on these draws, and refuses any difference.
     *
     * @generated from field: bytes change = 4;
     */
    change: Uint8Array;
    /**
     * @generated from field: repeated uint32 draws = 5;
     */
    draws: number[];
    /**
     * What the rules said in words. Until the game is over, a viewer gets only the lines for them.
     *
     * @generated from field: repeated tidelog.v1.CustomEvent.Line lines = 6;
     */
    lines: CustomEvent_Line[];
    /**
     * @generated from field: tidelog.v1.CustomEvent.Cause cause = 15;
     */
    cause: CustomEvent_Cause;
};
/**
 * Describes the message tidelog.v1.CustomEvent.
 * Use `create(CustomEventSchema)` to create a new message.
 */
export declare const CustomEventSchema: GenMessage<CustomEvent>;
/**
 * @generated from message tidelog.v1.CustomEvent.Line
 */
export type CustomEvent_Line = Message<"tidelog.v1.CustomEvent.Line"> & {
    /**
     * "{2}" stands for the name of seat 2.
     *
     * @generated from field: string text = 1;
     */
    text: string;
    /**
     * The seats that were told. Empty means everyone.
     *
     * @generated from field: repeated uint32 to = 2;
     */
    to: number[];
};
/**
 * Describes the message tidelog.v1.CustomEvent.Line.
 * Use `create(CustomEvent_LineSchema)` to create a new message.
 */
export declare const CustomEvent_LineSchema: GenMessage<CustomEvent_Line>;
/**
 * Tells apart events that have no seat.
 *
 * @generated from enum tidelog.v1.CustomEvent.Cause
 */
export declare enum CustomEvent_Cause {
    /**
     * @generated from enum value: CAUSE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: CAUSE_PHASE_TIMEOUT = 1;
     */
    PHASE_TIMEOUT = 1,
    /**
     * A move in a secret phase, by a seat that the viewer may not know.
     *
     * @generated from enum value: CAUSE_HIDDEN_MOVE = 2;
     */
    HIDDEN_MOVE = 2
}
/**
 * Describes the enum tidelog.v1.CustomEvent.Cause.
 */
export declare const CustomEvent_CauseSchema: GenEnum<CustomEvent_Cause>;
/**
 * A position, as one viewer may see it.
 *
 * @generated from message tidelog.v1.CustomState
 */
export type CustomState = Message<"tidelog.v1.CustomState"> & {
    /**
     * The rules' view for the viewer's seat or a spectator, or an open game's state. A caller
     * with several seats gets that of the first of them to move, else of the first.
     *
     * @generated from field: google.protobuf.Value view = 1;
     */
    view?: Value | undefined;
    /**
     * For each seat to move whose legal moves the viewer may know.
     *
     * @generated from field: repeated tidelog.v1.CustomState.Choices choices = 2;
     */
    choices: CustomState_Choices[];
    /**
     * The whole state of a game with secrets, once it is finished and unless a viewpoint is given.
     *
     * @generated from field: google.protobuf.Value state = 3;
     */
    state?: Value | undefined;
    /**
     * The seat that `view` is for. Unset for a spectator.
     *
     * @generated from field: optional uint32 seat = 15;
     */
    seat?: number | undefined;
    /**
     * The name of the phase, if the rules have phases, and when its time is up.
     *
     * @generated from field: string phase = 4;
     */
    phase: string;
    /**
     * @generated from field: google.protobuf.Timestamp phase_deadline = 5;
     */
    phaseDeadline?: Timestamp | undefined;
    /**
     * That seat may call `UndoMove`.
     *
     * @generated from field: bool can_undo = 6;
     */
    canUndo: boolean;
};
/**
 * Describes the message tidelog.v1.CustomState.
 * Use `create(CustomStateSchema)` to create a new message.
 */
export declare const CustomStateSchema: GenMessage<CustomState>;
/**
 * @generated from message tidelog.v1.CustomState.Choices
 */
export type CustomState_Choices = Message<"tidelog.v1.CustomState.Choices"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: repeated tidelog.v1.CustomMove moves = 2;
     */
    moves: CustomMove[];
    /**
     * The same moves as a person types them.
     *
     * @generated from field: repeated string texts = 3;
     */
    texts: string[];
};
/**
 * Describes the message tidelog.v1.CustomState.Choices.
 * Use `create(CustomState_ChoicesSchema)` to create a new message.
 */
export declare const CustomState_ChoicesSchema: GenMessage<CustomState_Choices>;
