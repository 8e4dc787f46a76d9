import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Settings } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/ladder_service.proto.
 */
export declare const file_tidelog_v1_ladder_service: GenFile;
/**
 * @generated from message tidelog.v1.Ladder
 */
export type Ladder = Message<"tidelog.v1.Ladder"> & {
    /**
     * Up to 40 of a-z, 0-9 and "-".
     *
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: string title = 2;
     */
    title: string;
    /**
     * As for a rated game, but with any board, fleet or options.
     *
     * @generated from field: tidelog.v1.Settings settings = 3;
     */
    settings?: Settings | undefined;
    /**
     * 0 means 2.
     *
     * @generated from field: uint32 seat_count = 4;
     */
    seatCount: number;
    /**
     * @generated from field: bool closed = 5;
     */
    closed: boolean;
};
/**
 * Describes the message tidelog.v1.Ladder.
 * Use `create(LadderSchema)` to create a new message.
 */
export declare const LadderSchema: GenMessage<Ladder>;
/**
 * @generated from message tidelog.v1.CreateLadderRequest
 */
export type CreateLadderRequest = Message<"tidelog.v1.CreateLadderRequest"> & {
    /**
     * @generated from field: tidelog.v1.Ladder ladder = 1;
     */
    ladder?: Ladder | undefined;
};
/**
 * Describes the message tidelog.v1.CreateLadderRequest.
 * Use `create(CreateLadderRequestSchema)` to create a new message.
 */
export declare const CreateLadderRequestSchema: GenMessage<CreateLadderRequest>;
/**
 * @generated from message tidelog.v1.CreateLadderResponse
 */
export type CreateLadderResponse = Message<"tidelog.v1.CreateLadderResponse"> & {
    /**
     * @generated from field: tidelog.v1.Ladder ladder = 1;
     */
    ladder?: Ladder | undefined;
};
/**
 * Describes the message tidelog.v1.CreateLadderResponse.
 * Use `create(CreateLadderResponseSchema)` to create a new message.
 */
export declare const CreateLadderResponseSchema: GenMessage<CreateLadderResponse>;
/**
 * @generated from message tidelog.v1.CloseLadderRequest
 */
export type CloseLadderRequest = Message<"tidelog.v1.CloseLadderRequest"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
};
/**
 * Describes the message tidelog.v1.CloseLadderRequest.
 * Use `create(CloseLadderRequestSchema)` to create a new message.
 */
export declare const CloseLadderRequestSchema: GenMessage<CloseLadderRequest>;
/**
 * @generated from message tidelog.v1.CloseLadderResponse
 */
export type CloseLadderResponse = Message<"tidelog.v1.CloseLadderResponse"> & {
    /**
     * @generated from field: tidelog.v1.Ladder ladder = 1;
     */
    ladder?: Ladder | undefined;
};
/**
 * Describes the message tidelog.v1.CloseLadderResponse.
 * Use `create(CloseLadderResponseSchema)` to create a new message.
 */
export declare const CloseLadderResponseSchema: GenMessage<CloseLadderResponse>;
/**
 * @generated from message tidelog.v1.ListLaddersRequest
 */
export type ListLaddersRequest = Message<"tidelog.v1.ListLaddersRequest"> & {
    /**
     * @generated from field: uint32 page_size = 1;
     */
    pageSize: number;
    /**
     * @generated from field: string page_token = 2;
     */
    pageToken: string;
};
/**
 * Describes the message tidelog.v1.ListLaddersRequest.
 * Use `create(ListLaddersRequestSchema)` to create a new message.
 */
export declare const ListLaddersRequestSchema: GenMessage<ListLaddersRequest>;
/**
 * @generated from message tidelog.v1.ListLaddersResponse
 */
export type ListLaddersResponse = Message<"tidelog.v1.ListLaddersResponse"> & {
    /**
     * @generated from field: repeated tidelog.v1.Ladder ladders = 1;
     */
    ladders: Ladder[];
    /**
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message tidelog.v1.ListLaddersResponse.
 * Use `create(ListLaddersResponseSchema)` to create a new message.
 */
export declare const ListLaddersResponseSchema: GenMessage<ListLaddersResponse>;
/**
 * A ladder is one way to play with ratings and leaders of its own, such as fast games, a variant or a
 * season. Players enter it by `FindGame` with `Settings.ladder`, so they do not choose their opponents:
 * `JoinGame` is refused in its games, and `joinable` leaves them out.
 *
 * @generated from service tidelog.v1.LadderService
 */
export declare const LadderService: GenService<{
    /**
     * For the operator and the back-end. The same ladder sent again changes nothing.
     *
     * @generated from rpc tidelog.v1.LadderService.CreateLadder
     */
    createLadder: {
        methodKind: "unary";
        input: typeof CreateLadderRequestSchema;
        output: typeof CreateLadderResponseSchema;
    };
    /**
     * Aborts its waiting games and takes no more. Running games still count, and its leaders stay. For the same.
     *
     * @generated from rpc tidelog.v1.LadderService.CloseLadder
     */
    closeLadder: {
        methodKind: "unary";
        input: typeof CloseLadderRequestSchema;
        output: typeof CloseLadderResponseSchema;
    };
    /**
     * Lists them, newest first.
     *
     * @generated from rpc tidelog.v1.LadderService.ListLadders
     */
    listLadders: {
        methodKind: "unary";
        input: typeof ListLaddersRequestSchema;
        output: typeof ListLaddersResponseSchema;
    };
}>;
