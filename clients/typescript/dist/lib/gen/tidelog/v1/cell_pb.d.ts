import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/cell.proto.
 */
export declare const file_tidelog_v1_cell: GenFile;
/**
 * A place on a board. Both numbers count from 0, from the top left.
 *
 * @generated from message tidelog.v1.Cell
 */
export type Cell = Message<"tidelog.v1.Cell"> & {
    /**
     * @generated from field: uint32 row = 1;
     */
    row: number;
    /**
     * @generated from field: uint32 column = 2;
     */
    column: number;
};
/**
 * Describes the message tidelog.v1.Cell.
 * Use `create(CellSchema)` to create a new message.
 */
export declare const CellSchema: GenMessage<Cell>;
