import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/chat_service.proto.
 */
export declare const file_tidelog_v1_chat_service: GenFile;
/**
 * @generated from message tidelog.v1.ChatMessage
 */
export type ChatMessage = Message<"tidelog.v1.ChatMessage"> & {
    /**
     * Ascending within a game, with gaps.
     *
     * @generated from field: uint32 number = 1;
     */
    number: number;
    /**
     * @generated from field: google.protobuf.Timestamp time = 2;
     */
    time?: Timestamp | undefined;
    /**
     * @generated from field: string player_id = 3;
     */
    playerId: string;
    /**
     * The author's name today.
     *
     * @generated from field: string name = 4;
     */
    name: string;
    /**
     * Unset in the spectators' channel.
     *
     * @generated from field: optional uint32 seat = 5;
     */
    seat?: number | undefined;
    /**
     * Plain text.
     *
     * @generated from field: string text = 6;
     */
    text: string;
};
/**
 * Describes the message tidelog.v1.ChatMessage.
 * Use `create(ChatMessageSchema)` to create a new message.
 */
export declare const ChatMessageSchema: GenMessage<ChatMessage>;
/**
 * @generated from message tidelog.v1.SendMessageRequest
 */
export type SendMessageRequest = Message<"tidelog.v1.SendMessageRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * 1 to 500 characters.
     *
     * @generated from field: string text = 2;
     */
    text: string;
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.SendMessageRequest.
 * Use `create(SendMessageRequestSchema)` to create a new message.
 */
export declare const SendMessageRequestSchema: GenMessage<SendMessageRequest>;
/**
 * @generated from message tidelog.v1.SendMessageResponse
 */
export type SendMessageResponse = Message<"tidelog.v1.SendMessageResponse"> & {
    /**
     * @generated from field: tidelog.v1.ChatMessage message = 1;
     */
    message?: ChatMessage | undefined;
};
/**
 * Describes the message tidelog.v1.SendMessageResponse.
 * Use `create(SendMessageResponseSchema)` to create a new message.
 */
export declare const SendMessageResponseSchema: GenMessage<SendMessageResponse>;
/**
 * @generated from message tidelog.v1.WatchChatRequest
 */
export type WatchChatRequest = Message<"tidelog.v1.WatchChatRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: uint32 after_number = 2;
     */
    afterNumber: number;
    /**
     * @generated from field: google.protobuf.Duration heartbeat = 3;
     */
    heartbeat?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.WatchChatRequest.
 * Use `create(WatchChatRequestSchema)` to create a new message.
 */
export declare const WatchChatRequestSchema: GenMessage<WatchChatRequest>;
/**
 * @generated from message tidelog.v1.WatchChatResponse
 */
export type WatchChatResponse = Message<"tidelog.v1.WatchChatResponse"> & {
    /**
     * @generated from field: tidelog.v1.ChatMessage message = 1;
     */
    message?: ChatMessage | undefined;
    /**
     * A message that was erased while the stream was open.
     *
     * @generated from field: uint32 deleted_number = 2;
     */
    deletedNumber: number;
};
/**
 * Describes the message tidelog.v1.WatchChatResponse.
 * Use `create(WatchChatResponseSchema)` to create a new message.
 */
export declare const WatchChatResponseSchema: GenMessage<WatchChatResponse>;
/**
 * @generated from message tidelog.v1.DeleteMessageRequest
 */
export type DeleteMessageRequest = Message<"tidelog.v1.DeleteMessageRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: uint32 number = 2;
     */
    number: number;
};
/**
 * Describes the message tidelog.v1.DeleteMessageRequest.
 * Use `create(DeleteMessageRequestSchema)` to create a new message.
 */
export declare const DeleteMessageRequestSchema: GenMessage<DeleteMessageRequest>;
/**
 * @generated from message tidelog.v1.DeleteMessageResponse
 */
export type DeleteMessageResponse = Message<"tidelog.v1.DeleteMessageResponse"> & {};
/**
 * Describes the message tidelog.v1.DeleteMessageResponse.
 * Use `create(DeleteMessageResponseSchema)` to create a new message.
 */
export declare const DeleteMessageResponseSchema: GenMessage<DeleteMessageResponse>;
/**
 * Talk at a game's table, before, during and after it. Messages are no part of the log: they change
 * no sequence, are in no record, and are erased with their author or their game.
 *
 * The seated players have one channel, which only they read. Everyone else who can see the game has
 * another, which no seated player reads until the game is over. The operator and the back-end read both.
 *
 * @generated from service tidelog.v1.ChatService
 */
export declare const ChatService: GenService<{
    /**
     * Posts to the caller's channel. Needs a player's token.
     *
     * @generated from rpc tidelog.v1.ChatService.SendMessage
     */
    sendMessage: {
        methodKind: "unary";
        input: typeof SendMessageRequestSchema;
        output: typeof SendMessageResponseSchema;
    };
    /**
     * Streams the messages after a number, and then live.
     *
     * @generated from rpc tidelog.v1.ChatService.WatchChat
     */
    watchChat: {
        methodKind: "server_streaming";
        input: typeof WatchChatRequestSchema;
        output: typeof WatchChatResponseSchema;
    };
    /**
     * Erases a message. For its author, the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.ChatService.DeleteMessage
     */
    deleteMessage: {
        methodKind: "unary";
        input: typeof DeleteMessageRequestSchema;
        output: typeof DeleteMessageResponseSchema;
    };
}>;
