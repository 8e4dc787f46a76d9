import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { BattleshipMove } from "./battleship_pb.js";
import type { BlueLagoonMove } from "./blue_lagoon_pb.js";
import type { CustomMove } from "./custom_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/move.proto.
 */
export declare const file_tidelog_v1_move: GenFile;
/**
 * What a seat does on its turn.
 *
 * @generated from message tidelog.v1.Move
 */
export type Move = Message<"tidelog.v1.Move"> & {
    /**
     * @generated from oneof tidelog.v1.Move.kind
     */
    kind: {
        /**
         * The move as a person types it: "B7", "A1 C4 J10", "auto", "village 4,2".
         *
         * @generated from field: string text = 1;
         */
        value: string;
        case: "text";
    } | {
        /**
         * @generated from field: tidelog.v1.BattleshipMove battleship = 10;
         */
        value: BattleshipMove;
        case: "battleship";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonMove blue_lagoon = 11;
         */
        value: BlueLagoonMove;
        case: "blueLagoon";
    } | {
        /**
         * @generated from field: tidelog.v1.CustomMove custom = 29;
         */
        value: CustomMove;
        case: "custom";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.Move.
 * Use `create(MoveSchema)` to create a new message.
 */
export declare const MoveSchema: GenMessage<Move>;
