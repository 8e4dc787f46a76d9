import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { ChatMessage } from "./chat_service_pb.js";
import type { GameKind } from "./game_pb.js";
import type { Tournament } from "./tournament_pb.js";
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
    /**
     * Shown only to the player.
     *
     * @generated from field: repeated string blocked_player_ids = 7;
     */
    blockedPlayerIds: string[];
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
    /**
     * Empty for the rating of games outside ladders.
     *
     * @generated from field: string ladder = 7;
     */
    ladder: string;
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
    /**
     * Instead of `kind`.
     *
     * @generated from field: string ladder = 5;
     */
    ladder: string;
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
 * @generated from message tidelog.v1.CreateSignInCodeRequest
 */
export type CreateSignInCodeRequest = Message<"tidelog.v1.CreateSignInCodeRequest"> & {
    /**
     * Empty means the caller.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message tidelog.v1.CreateSignInCodeRequest.
 * Use `create(CreateSignInCodeRequestSchema)` to create a new message.
 */
export declare const CreateSignInCodeRequestSchema: GenMessage<CreateSignInCodeRequest>;
/**
 * @generated from message tidelog.v1.CreateSignInCodeResponse
 */
export type CreateSignInCodeResponse = Message<"tidelog.v1.CreateSignInCodeResponse"> & {
    /**
     * Easy to read out and type, and too long to guess within the quotas.
     *
     * @generated from field: string code = 1;
     */
    code: string;
    /**
     * @generated from field: google.protobuf.Timestamp expire_time = 2;
     */
    expireTime?: Timestamp | undefined;
};
/**
 * Describes the message tidelog.v1.CreateSignInCodeResponse.
 * Use `create(CreateSignInCodeResponseSchema)` to create a new message.
 */
export declare const CreateSignInCodeResponseSchema: GenMessage<CreateSignInCodeResponse>;
/**
 * @generated from message tidelog.v1.SignInRequest
 */
export type SignInRequest = Message<"tidelog.v1.SignInRequest"> & {
    /**
     * In any letter case, and with any spaces or hyphens.
     *
     * @generated from field: string code = 1;
     */
    code: string;
};
/**
 * Describes the message tidelog.v1.SignInRequest.
 * Use `create(SignInRequestSchema)` to create a new message.
 */
export declare const SignInRequestSchema: GenMessage<SignInRequest>;
/**
 * @generated from message tidelog.v1.SignInResponse
 */
export type SignInResponse = Message<"tidelog.v1.SignInResponse"> & {
    /**
     * @generated from field: tidelog.v1.Player player = 1;
     */
    player?: Player | undefined;
    /**
     * @generated from field: string token = 2;
     */
    token: string;
};
/**
 * Describes the message tidelog.v1.SignInResponse.
 * Use `create(SignInResponseSchema)` to create a new message.
 */
export declare const SignInResponseSchema: GenMessage<SignInResponse>;
/**
 * @generated from message tidelog.v1.SignOutRequest
 */
export type SignOutRequest = Message<"tidelog.v1.SignOutRequest"> & {
    /**
     * @generated from field: bool other_devices = 1;
     */
    otherDevices: boolean;
};
/**
 * Describes the message tidelog.v1.SignOutRequest.
 * Use `create(SignOutRequestSchema)` to create a new message.
 */
export declare const SignOutRequestSchema: GenMessage<SignOutRequest>;
/**
 * @generated from message tidelog.v1.SignOutResponse
 */
export type SignOutResponse = Message<"tidelog.v1.SignOutResponse"> & {};
/**
 * Describes the message tidelog.v1.SignOutResponse.
 * Use `create(SignOutResponseSchema)` to create a new message.
 */
export declare const SignOutResponseSchema: GenMessage<SignOutResponse>;
/**
 * @generated from message tidelog.v1.LinkJwtRequest
 */
export type LinkJwtRequest = Message<"tidelog.v1.LinkJwtRequest"> & {
    /**
     * @generated from field: string jwt = 1;
     */
    jwt: string;
};
/**
 * Describes the message tidelog.v1.LinkJwtRequest.
 * Use `create(LinkJwtRequestSchema)` to create a new message.
 */
export declare const LinkJwtRequestSchema: GenMessage<LinkJwtRequest>;
/**
 * @generated from message tidelog.v1.LinkJwtResponse
 */
export type LinkJwtResponse = Message<"tidelog.v1.LinkJwtResponse"> & {
    /**
     * @generated from field: tidelog.v1.Player player = 1;
     */
    player?: Player | undefined;
};
/**
 * Describes the message tidelog.v1.LinkJwtResponse.
 * Use `create(LinkJwtResponseSchema)` to create a new message.
 */
export declare const LinkJwtResponseSchema: GenMessage<LinkJwtResponse>;
/**
 * @generated from message tidelog.v1.BlockPlayerRequest
 */
export type BlockPlayerRequest = Message<"tidelog.v1.BlockPlayerRequest"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * @generated from field: bool unblock = 2;
     */
    unblock: boolean;
};
/**
 * Describes the message tidelog.v1.BlockPlayerRequest.
 * Use `create(BlockPlayerRequestSchema)` to create a new message.
 */
export declare const BlockPlayerRequestSchema: GenMessage<BlockPlayerRequest>;
/**
 * @generated from message tidelog.v1.BlockPlayerResponse
 */
export type BlockPlayerResponse = Message<"tidelog.v1.BlockPlayerResponse"> & {};
/**
 * Describes the message tidelog.v1.BlockPlayerResponse.
 * Use `create(BlockPlayerResponseSchema)` to create a new message.
 */
export declare const BlockPlayerResponseSchema: GenMessage<BlockPlayerResponse>;
/**
 * @generated from message tidelog.v1.ListPlayersRequest
 */
export type ListPlayersRequest = Message<"tidelog.v1.ListPlayersRequest"> & {
    /**
     * The start of a name, in any letter case. Empty means everyone.
     *
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: bool suspended_only = 2;
     */
    suspendedOnly: boolean;
    /**
     * @generated from field: uint32 page_size = 3;
     */
    pageSize: number;
    /**
     * @generated from field: string page_token = 4;
     */
    pageToken: string;
};
/**
 * Describes the message tidelog.v1.ListPlayersRequest.
 * Use `create(ListPlayersRequestSchema)` to create a new message.
 */
export declare const ListPlayersRequestSchema: GenMessage<ListPlayersRequest>;
/**
 * @generated from message tidelog.v1.ListPlayersResponse
 */
export type ListPlayersResponse = Message<"tidelog.v1.ListPlayersResponse"> & {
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
 * Describes the message tidelog.v1.ListPlayersResponse.
 * Use `create(ListPlayersResponseSchema)` to create a new message.
 */
export declare const ListPlayersResponseSchema: GenMessage<ListPlayersResponse>;
/**
 * @generated from message tidelog.v1.ExportPlayerRequest
 */
export type ExportPlayerRequest = Message<"tidelog.v1.ExportPlayerRequest"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message tidelog.v1.ExportPlayerRequest.
 * Use `create(ExportPlayerRequestSchema)` to create a new message.
 */
export declare const ExportPlayerRequestSchema: GenMessage<ExportPlayerRequest>;
/**
 * @generated from message tidelog.v1.ExportPlayerResponse
 */
export type ExportPlayerResponse = Message<"tidelog.v1.ExportPlayerResponse"> & {
    /**
     * @generated from oneof tidelog.v1.ExportPlayerResponse.part
     */
    part: {
        /**
         * It comes first, with the fields that only the player sees.
         *
         * @generated from field: tidelog.v1.Player player = 1;
         */
        value: Player;
        case: "player";
    } | {
        /**
         * @generated from field: tidelog.v1.ExportPlayerResponse.Device device = 2;
         */
        value: ExportPlayerResponse_Device;
        case: "device";
    } | {
        /**
         * @generated from field: tidelog.v1.ExportPlayerResponse.Said said = 3;
         */
        value: ExportPlayerResponse_Said;
        case: "said";
    } | {
        /**
         * One that they organise, are in or are invited to. Without standings and pairings.
         *
         * @generated from field: tidelog.v1.Tournament tournament = 4;
         */
        value: Tournament;
        case: "tournament";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.ExportPlayerResponse.
 * Use `create(ExportPlayerResponseSchema)` to create a new message.
 */
export declare const ExportPlayerResponseSchema: GenMessage<ExportPlayerResponse>;
/**
 * A token that works. Only its hash is stored.
 *
 * @generated from message tidelog.v1.ExportPlayerResponse.Device
 */
export type ExportPlayerResponse_Device = Message<"tidelog.v1.ExportPlayerResponse.Device"> & {
    /**
     * Unset for the token, or the JWT's subject, that the player began with.
     *
     * @generated from field: google.protobuf.Timestamp sign_in_time = 1;
     */
    signInTime?: Timestamp | undefined;
};
/**
 * Describes the message tidelog.v1.ExportPlayerResponse.Device.
 * Use `create(ExportPlayerResponse_DeviceSchema)` to create a new message.
 */
export declare const ExportPlayerResponse_DeviceSchema: GenMessage<ExportPlayerResponse_Device>;
/**
 * @generated from message tidelog.v1.ExportPlayerResponse.Said
 */
export type ExportPlayerResponse_Said = Message<"tidelog.v1.ExportPlayerResponse.Said"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: tidelog.v1.ChatMessage message = 2;
     */
    message?: ChatMessage | undefined;
};
/**
 * Describes the message tidelog.v1.ExportPlayerResponse.Said.
 * Use `create(ExportPlayerResponse_SaidSchema)` to create a new message.
 */
export declare const ExportPlayerResponse_SaidSchema: GenMessage<ExportPlayerResponse_Said>;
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
     * Lists the rated players of one game or ladder, by rating less three times its uncertainty. Leaves out the suspended.
     *
     * @generated from rpc tidelog.v1.PlayerService.ListLeaders
     */
    listLeaders: {
        methodKind: "unary";
        input: typeof ListLeadersRequestSchema;
        output: typeof ListLeadersResponseSchema;
    };
    /**
     * Makes a code that signs one more device in, once and within ten minutes. The back-end, but not
     * the operator, may make one for a player who has lost their token. Refused for a caller who came
     * with a JWT, since a token never expires.
     *
     * @generated from rpc tidelog.v1.PlayerService.CreateSignInCode
     */
    createSignInCode: {
        methodKind: "unary";
        input: typeof CreateSignInCodeRequestSchema;
        output: typeof CreateSignInCodeResponseSchema;
    };
    /**
     * Exchanges a code for a token of its own. Needs no token, also where sign-up is closed.
     *
     * @generated from rpc tidelog.v1.PlayerService.SignIn
     */
    signIn: {
        methodKind: "unary";
        input: typeof SignInRequestSchema;
        output: typeof SignInResponseSchema;
    };
    /**
     * Ends the caller's token, or all of their others, on open streams too.
     *
     * @generated from rpc tidelog.v1.PlayerService.SignOut
     */
    signOut: {
        methodKind: "unary";
        input: typeof SignOutRequestSchema;
        output: typeof SignOutResponseSchema;
    };
    /**
     * Makes a JWT's subject the caller, so that a guest keeps their games. Refused if either is linked to another,
     * or is suspended.
     *
     * @generated from rpc tidelog.v1.PlayerService.LinkJwt
     */
    linkJwt: {
        methodKind: "unary";
        input: typeof LinkJwtRequestSchema;
        output: typeof LinkJwtResponseSchema;
    };
    /**
     * Blocks a player or lifts that. The two are not matched, cannot invite each other or join the
     * other's games, and the caller gets none of their messages. Nothing tells the blocked player why.
     * A tournament pairs them all the same.
     *
     * @generated from rpc tidelog.v1.PlayerService.BlockPlayer
     */
    blockPlayer: {
        methodKind: "unary";
        input: typeof BlockPlayerRequestSchema;
        output: typeof BlockPlayerResponseSchema;
    };
    /**
     * Finds players. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.PlayerService.ListPlayers
     */
    listPlayers: {
        methodKind: "unary";
        input: typeof ListPlayersRequestSchema;
        output: typeof ListPlayersResponseSchema;
    };
    /**
     * Streams what is stored about a player outside their games, which `ListGames` finds, and ends.
     * For the operator and the back-end, to answer a request under privacy law.
     *
     * @generated from rpc tidelog.v1.PlayerService.ExportPlayer
     */
    exportPlayer: {
        methodKind: "server_streaming";
        input: typeof ExportPlayerRequestSchema;
        output: typeof ExportPlayerResponseSchema;
    };
}>;
