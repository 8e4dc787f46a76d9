import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { GameKind } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/player_service.proto.
 */
export declare const file_tidelog_v1_player_service: GenFile;
/**
 * @generated from message tidelog.v1.Player
 */
export type Player = Message<"tidelog.v1.Player"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: string name = 2;
     */
    name: string;
    /**
     * Shown only to the player. The youngest starts a game of Blue Lagoon in which no seat was open to strangers.
     *
     * @generated from field: optional uint32 age = 3;
     */
    age?: number | undefined;
    /**
     * @generated from field: repeated tidelog.v1.Rating ratings = 4;
     */
    ratings: Rating[];
    /**
     * The integrator's own id for this player, which is also their subject at the first JWT issuer.
     * Shown only to the player, the operator and the back-end.
     *
     * @generated from field: string external_id = 5;
     */
    externalId: string;
    /**
     * Shown to the same.
     *
     * @generated from field: bool suspended = 6;
     */
    suspended: boolean;
};
/**
 * Describes the message tidelog.v1.Player.
 * Use `create(PlayerSchema)` to create a new message.
 */
export declare const PlayerSchema: GenMessage<Player>;
/**
 * A new player starts at 1500, with an uncertainty of 500.
 *
 * @generated from message tidelog.v1.Rating
 */
export type Rating = Message<"tidelog.v1.Rating"> & {
    /**
     * @generated from field: tidelog.v1.GameKind kind = 1;
     */
    kind: GameKind;
    /**
     * @generated from field: double rating = 2;
     */
    rating: number;
    /**
     * @generated from field: double uncertainty = 3;
     */
    uncertainty: number;
    /**
     * @generated from field: uint32 games = 4;
     */
    games: number;
    /**
     * @generated from field: uint32 wins = 5;
     */
    wins: number;
    /**
     * The game's name, where `kind` is custom.
     *
     * @generated from field: string custom_game = 6;
     */
    customGame: string;
};
/**
 * Describes the message tidelog.v1.Rating.
 * Use `create(RatingSchema)` to create a new message.
 */
export declare const RatingSchema: GenMessage<Rating>;
/**
 * @generated from message tidelog.v1.CreatePlayerRequest
 */
export type CreatePlayerRequest = Message<"tidelog.v1.CreatePlayerRequest"> & {
    /**
     * 1 to 64 characters in any script, with no control characters. Need not be unique.
     *
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: optional uint32 age = 2;
     */
    age?: number | undefined;
    /**
     * For the back-end only: up to 255 bytes. If a player has it already, that
     * player is returned unchanged, with no token.
     *
     * @generated from field: string external_id = 3;
     */
    externalId: string;
};
/**
 * Describes the message tidelog.v1.CreatePlayerRequest.
 * Use `create(CreatePlayerRequestSchema)` to create a new message.
 */
export declare const CreatePlayerRequestSchema: GenMessage<CreatePlayerRequest>;
/**
 * @generated from message tidelog.v1.CreatePlayerResponse
 */
export type CreatePlayerResponse = Message<"tidelog.v1.CreatePlayerResponse"> & {
    /**
     * @generated from field: tidelog.v1.Player player = 1;
     */
    player?: Player | undefined;
    /**
     * Shown this once: the server keeps only its hash.
     *
     * @generated from field: string token = 2;
     */
    token: string;
};
/**
 * Describes the message tidelog.v1.CreatePlayerResponse.
 * Use `create(CreatePlayerResponseSchema)` to create a new message.
 */
export declare const CreatePlayerResponseSchema: GenMessage<CreatePlayerResponse>;
/**
 * @generated from message tidelog.v1.GetPlayerRequest
 */
export type GetPlayerRequest = Message<"tidelog.v1.GetPlayerRequest"> & {
    /**
     * Empty means the caller.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Instead of `player_id`, for the operator and the back-end.
     *
     * @generated from field: string external_id = 2;
     */
    externalId: string;
};
/**
 * Describes the message tidelog.v1.GetPlayerRequest.
 * Use `create(GetPlayerRequestSchema)` to create a new message.
 */
export declare const GetPlayerRequestSchema: GenMessage<GetPlayerRequest>;
/**
 * @generated from message tidelog.v1.GetPlayerResponse
 */
export type GetPlayerResponse = Message<"tidelog.v1.GetPlayerResponse"> & {
    /**
     * @generated from field: tidelog.v1.Player player = 1;
     */
    player?: Player | undefined;
};
/**
 * Describes the message tidelog.v1.GetPlayerResponse.
 * Use `create(GetPlayerResponseSchema)` to create a new message.
 */
export declare const GetPlayerResponseSchema: GenMessage<GetPlayerResponse>;
/**
 * What is unset stays as it is.
 *
 * @generated from message tidelog.v1.UpdatePlayerRequest
 */
export type UpdatePlayerRequest = Message<"tidelog.v1.UpdatePlayerRequest"> & {
    /**
     * @generated from field: optional string name = 1;
     */
    name?: string | undefined;
    /**
     * 0 erases the age.
     *
     * @generated from field: optional uint32 age = 2;
     */
    age?: number | undefined;
    /**
     * Empty means the caller. Only the operator and the back-end may name another.
     *
     * @generated from field: string player_id = 3;
     */
    playerId: string;
    /**
     * For those two only. It outlasts the erasure of a player who has an external id.
     *
     * @generated from field: optional bool suspended = 4;
     */
    suspended?: boolean | undefined;
};
/**
 * Describes the message tidelog.v1.UpdatePlayerRequest.
 * Use `create(UpdatePlayerRequestSchema)` to create a new message.
 */
export declare const UpdatePlayerRequestSchema: GenMessage<UpdatePlayerRequest>;
/**
 * @generated from message tidelog.v1.UpdatePlayerResponse
 */
export type UpdatePlayerResponse = Message<"tidelog.v1.UpdatePlayerResponse"> & {
    /**
     * @generated from field: tidelog.v1.Player player = 1;
     */
    player?: Player | undefined;
};
/**
 * Describes the message tidelog.v1.UpdatePlayerResponse.
 * Use `create(UpdatePlayerResponseSchema)` to create a new message.
 */
export declare const UpdatePlayerResponseSchema: GenMessage<UpdatePlayerResponse>;
/**
 * @generated from message tidelog.v1.RotateTokenRequest
 */
export type RotateTokenRequest = Message<"tidelog.v1.RotateTokenRequest"> & {};
/**
 * Describes the message tidelog.v1.RotateTokenRequest.
 * Use `create(RotateTokenRequestSchema)` to create a new message.
 */
export declare const RotateTokenRequestSchema: GenMessage<RotateTokenRequest>;
/**
 * @generated from message tidelog.v1.RotateTokenResponse
 */
export type RotateTokenResponse = Message<"tidelog.v1.RotateTokenResponse"> & {
    /**
     * @generated from field: string token = 1;
     */
    token: string;
};
/**
 * Describes the message tidelog.v1.RotateTokenResponse.
 * Use `create(RotateTokenResponseSchema)` to create a new message.
 */
export declare const RotateTokenResponseSchema: GenMessage<RotateTokenResponse>;
/**
 * @generated from message tidelog.v1.DeletePlayerRequest
 */
export type DeletePlayerRequest = Message<"tidelog.v1.DeletePlayerRequest"> & {
    /**
     * Empty means the caller. Only the operator may name another.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message tidelog.v1.DeletePlayerRequest.
 * Use `create(DeletePlayerRequestSchema)` to create a new message.
 */
export declare const DeletePlayerRequestSchema: GenMessage<DeletePlayerRequest>;
/**
 * @generated from message tidelog.v1.DeletePlayerResponse
 */
export type DeletePlayerResponse = Message<"tidelog.v1.DeletePlayerResponse"> & {};
/**
 * Describes the message tidelog.v1.DeletePlayerResponse.
 * Use `create(DeletePlayerResponseSchema)` to create a new message.
 */
export declare const DeletePlayerResponseSchema: GenMessage<DeletePlayerResponse>;
/**
 * @generated from message tidelog.v1.ListLeadersRequest
 */
export type ListLeadersRequest = Message<"tidelog.v1.ListLeadersRequest"> & {
    /**
     * @generated from field: tidelog.v1.GameKind kind = 1;
     */
    kind: GameKind;
    /**
     * @generated from field: uint32 page_size = 2;
     */
    pageSize: number;
    /**
     * @generated from field: string page_token = 3;
     */
    pageToken: string;
    /**
     * The game's name, where `kind` is custom.
     *
     * @generated from field: string custom_game = 4;
     */
    customGame: string;
};
/**
 * Describes the message tidelog.v1.ListLeadersRequest.
 * Use `create(ListLeadersRequestSchema)` to create a new message.
 */
export declare const ListLeadersRequestSchema: GenMessage<ListLeadersRequest>;
/**
 * @generated from message tidelog.v1.ListLeadersResponse
 */
export type ListLeadersResponse = Message<"tidelog.v1.ListLeadersResponse"> & {
    /**
     * @generated from field: repeated tidelog.v1.Player players = 1;
     */
    players: Player[];
    /**
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message tidelog.v1.ListLeadersResponse.
 * Use `create(ListLeadersResponseSchema)` to create a new message.
 */
export declare const ListLeadersResponseSchema: GenMessage<ListLeadersResponse>;
/**
 * Who plays. A player is known by a token from `CreatePlayer`, or by a JWT
 * from the integrator's own sign-in, whose subject becomes a player on first use:
 * with a random id, never the subject itself, and the name from the `name` claim.
 *
 * @generated from service tidelog.v1.PlayerService
 */
export declare const PlayerService: GenService<{
    /**
     * Registers a player. Needs no token, unless the operator has closed sign-up.
     *
     * @generated from rpc tidelog.v1.PlayerService.CreatePlayer
     */
    createPlayer: {
        methodKind: "unary";
        input: typeof CreatePlayerRequestSchema;
        output: typeof CreatePlayerResponseSchema;
    };
    /**
     * Returns a player with their ratings.
     *
     * @generated from rpc tidelog.v1.PlayerService.GetPlayer
     */
    getPlayer: {
        methodKind: "unary";
        input: typeof GetPlayerRequestSchema;
        output: typeof GetPlayerResponseSchema;
    };
    /**
     * Changes the caller's name or age. The operator may change anyone's, and suspend them.
     *
     * @generated from rpc tidelog.v1.PlayerService.UpdatePlayer
     */
    updatePlayer: {
        methodKind: "unary";
        input: typeof UpdatePlayerRequestSchema;
        output: typeof UpdatePlayerResponseSchema;
    };
    /**
     * Replaces the caller's token. The old one stops working, on open streams too,
     * when the new one is first used, so a lost reply locks nobody out. Not for JWT callers.
     *
     * @generated from rpc tidelog.v1.PlayerService.RotateToken
     */
    rotateToken: {
        methodKind: "unary";
        input: typeof RotateTokenRequestSchema;
        output: typeof RotateTokenResponseSchema;
    };
    /**
     * Erases a player's name, age and token, and resigns their games. The logs stay whole.
     *
     * @generated from rpc tidelog.v1.PlayerService.DeletePlayer
     */
    deletePlayer: {
        methodKind: "unary";
        input: typeof DeletePlayerRequestSchema;
        output: typeof DeletePlayerResponseSchema;
    };
    /**
     * Lists the rated players of one game, by rating less three times its uncertainty. Leaves out the suspended.
     *
     * @generated from rpc tidelog.v1.PlayerService.ListLeaders
     */
    listLeaders: {
        methodKind: "unary";
        input: typeof ListLeadersRequestSchema;
        output: typeof ListLeadersResponseSchema;
    };
}>;
