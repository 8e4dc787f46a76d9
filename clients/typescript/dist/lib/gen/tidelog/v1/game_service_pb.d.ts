import type { GenEnum, GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Duration } from "@bufbuild/protobuf/wkt";
import type { WatchChatRequest, WatchChatResponse } from "./chat_service_pb.js";
import type { Event, GameRecord } from "./event_pb.js";
import type { BotLevel, Game, Game_Status, GameKind, Proposal_Kind, Settings, Viewpoint } from "./game_pb.js";
import type { Move } from "./move_pb.js";
import type { AnalyzePositionRequestSchema, AnalyzePositionResponseSchema, ReviewGameRequestSchema, ReviewGameResponseSchema } from "./review_pb.js";
import type { Tournament } from "./tournament_pb.js";
import type { WatchTournamentRequest, WatchTournamentResponse } from "./tournament_service_pb.js";
import type { JsonObject, Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/game_service.proto.
 */
export declare const file_tidelog_v1_game_service: GenFile;
/**
 * Who is to sit in a seat. Empty leaves it open to anyone.
 *
 * @generated from message tidelog.v1.SeatRequest
 */
export type SeatRequest = Message<"tidelog.v1.SeatRequest"> & {
    /**
     * @generated from oneof tidelog.v1.SeatRequest.occupant
     */
    occupant: {
        /**
         * A caller may take several seats, to play on one device.
         *
         * @generated from field: bool caller = 1;
         */
        value: boolean;
        case: "caller";
    } | {
        /**
         * @generated from field: tidelog.v1.BotLevel bot = 2;
         */
        value: BotLevel;
        case: "bot";
    } | {
        /**
         * @generated from field: string invited_player_id = 3;
         */
        value: string;
        case: "invitedPlayerId";
    } | {
        /**
         * Seats this player at once. For the back-end only, whose games have no creator.
         *
         * @generated from field: string player_id = 4;
         */
        value: string;
        case: "playerId";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.SeatRequest.
 * Use `create(SeatRequestSchema)` to create a new message.
 */
export declare const SeatRequestSchema: GenMessage<SeatRequest>;
/**
 * @generated from message tidelog.v1.CreateGameRequest
 */
export type CreateGameRequest = Message<"tidelog.v1.CreateGameRequest"> & {
    /**
     * @generated from field: tidelog.v1.Settings settings = 1;
     */
    settings?: Settings | undefined;
    /**
     * Empty means the caller and one open seat.
     *
     * @generated from field: repeated tidelog.v1.SeatRequest seats = 2;
     */
    seats: SeatRequest[];
    /**
     * Fixes all chance in the game, for tests, and makes it `scripted`.
     *
     * @generated from field: optional uint64 seed = 3;
     */
    seed?: bigint | undefined;
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.CreateGameRequest.
 * Use `create(CreateGameRequestSchema)` to create a new message.
 */
export declare const CreateGameRequestSchema: GenMessage<CreateGameRequest>;
/**
 * @generated from message tidelog.v1.CreateGameResponse
 */
export type CreateGameResponse = Message<"tidelog.v1.CreateGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.CreateGameResponse.
 * Use `create(CreateGameResponseSchema)` to create a new message.
 */
export declare const CreateGameResponseSchema: GenMessage<CreateGameResponse>;
/**
 * @generated from message tidelog.v1.JoinGameRequest
 */
export type JoinGameRequest = Message<"tidelog.v1.JoinGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * Unset: the seat kept for the caller, else the first open one.
     *
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * `Game.join_code`, in any letter case and with any spaces or hyphens. With it, `game_id` may be empty.
     *
     * @generated from field: string code = 3;
     */
    code: string;
};
/**
 * Describes the message tidelog.v1.JoinGameRequest.
 * Use `create(JoinGameRequestSchema)` to create a new message.
 */
export declare const JoinGameRequestSchema: GenMessage<JoinGameRequest>;
/**
 * @generated from message tidelog.v1.JoinGameResponse
 */
export type JoinGameResponse = Message<"tidelog.v1.JoinGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: uint32 seat = 2;
     */
    seat: number;
};
/**
 * Describes the message tidelog.v1.JoinGameResponse.
 * Use `create(JoinGameResponseSchema)` to create a new message.
 */
export declare const JoinGameResponseSchema: GenMessage<JoinGameResponse>;
/**
 * @generated from message tidelog.v1.LeaveGameRequest
 */
export type LeaveGameRequest = Message<"tidelog.v1.LeaveGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
};
/**
 * Describes the message tidelog.v1.LeaveGameRequest.
 * Use `create(LeaveGameRequestSchema)` to create a new message.
 */
export declare const LeaveGameRequestSchema: GenMessage<LeaveGameRequest>;
/**
 * @generated from message tidelog.v1.LeaveGameResponse
 */
export type LeaveGameResponse = Message<"tidelog.v1.LeaveGameResponse"> & {};
/**
 * Describes the message tidelog.v1.LeaveGameResponse.
 * Use `create(LeaveGameResponseSchema)` to create a new message.
 */
export declare const LeaveGameResponseSchema: GenMessage<LeaveGameResponse>;
/**
 * @generated from message tidelog.v1.FindGameRequest
 */
export type FindGameRequest = Message<"tidelog.v1.FindGameRequest"> & {
    /**
     * Public unless it says unlisted, which is a pool of its own. Private games and fixed deals are refused.
     *
     * @generated from field: tidelog.v1.Settings settings = 1;
     */
    settings?: Settings | undefined;
    /**
     * 0 means 2.
     *
     * @generated from field: uint32 seat_count = 2;
     */
    seatCount: number;
    /**
     * The widest gap in rating to accept. 0 means any. Every player's gap applies.
     *
     * @generated from field: uint32 max_rating_gap = 3;
     */
    maxRatingGap: number;
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
    /**
     * The caller leaves the waiting game once they have not watched it for 10 s.
     *
     * @generated from field: bool while_watching = 5;
     */
    whileWatching: boolean;
};
/**
 * Describes the message tidelog.v1.FindGameRequest.
 * Use `create(FindGameRequestSchema)` to create a new message.
 */
export declare const FindGameRequestSchema: GenMessage<FindGameRequest>;
/**
 * @generated from message tidelog.v1.FindGameResponse
 */
export type FindGameResponse = Message<"tidelog.v1.FindGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: uint32 seat = 2;
     */
    seat: number;
};
/**
 * Describes the message tidelog.v1.FindGameResponse.
 * Use `create(FindGameResponseSchema)` to create a new message.
 */
export declare const FindGameResponseSchema: GenMessage<FindGameResponse>;
/**
 * @generated from message tidelog.v1.GetGameRequest
 */
export type GetGameRequest = Message<"tidelog.v1.GetGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * 0 means the latest.
     *
     * @generated from field: uint32 at_sequence = 2;
     */
    atSequence: number;
    /**
     * @generated from field: tidelog.v1.Viewpoint viewpoint = 3;
     */
    viewpoint?: Viewpoint | undefined;
};
/**
 * Describes the message tidelog.v1.GetGameRequest.
 * Use `create(GetGameRequestSchema)` to create a new message.
 */
export declare const GetGameRequestSchema: GenMessage<GetGameRequest>;
/**
 * @generated from message tidelog.v1.GetGameResponse
 */
export type GetGameResponse = Message<"tidelog.v1.GetGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.GetGameResponse.
 * Use `create(GetGameResponseSchema)` to create a new message.
 */
export declare const GetGameResponseSchema: GenMessage<GetGameResponse>;
/**
 * A game must pass every filter that is set.
 *
 * @generated from message tidelog.v1.ListGamesRequest
 */
export type ListGamesRequest = Message<"tidelog.v1.ListGamesRequest"> & {
    /**
     * 0 means 50. More than 200 means 200.
     *
     * @generated from field: uint32 page_size = 1;
     */
    pageSize: number;
    /**
     * @generated from field: string page_token = 2;
     */
    pageToken: string;
    /**
     * @generated from field: tidelog.v1.GameKind kind = 3;
     */
    kind: GameKind;
    /**
     * @generated from field: tidelog.v1.Game.Status status = 4;
     */
    status: Game_Status;
    /**
     * Games that this player created, sits in or is invited to.
     *
     * @generated from field: string player_id = 5;
     */
    playerId: string;
    /**
     * Games that wait for the caller's move.
     *
     * @generated from field: bool my_turn = 6;
     */
    myTurn: boolean;
    /**
     * @generated from field: map<string, string> labels = 7;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * Games of the custom game with this name.
     *
     * @generated from field: string custom_game = 8;
     */
    customGame: string;
    /**
     * Games that this player created.
     *
     * @generated from field: string creator_id = 9;
     */
    creatorId: string;
    /**
     * Games of this tournament, for all who can see it.
     *
     * @generated from field: string tournament_id = 10;
     */
    tournamentId: string;
    /**
     * Waiting games with a seat that is open, or kept for the caller.
     *
     * @generated from field: bool joinable = 11;
     */
    joinable: boolean;
};
/**
 * Describes the message tidelog.v1.ListGamesRequest.
 * Use `create(ListGamesRequestSchema)` to create a new message.
 */
export declare const ListGamesRequestSchema: GenMessage<ListGamesRequest>;
/**
 * @generated from message tidelog.v1.ListGamesResponse
 */
export type ListGamesResponse = Message<"tidelog.v1.ListGamesResponse"> & {
    /**
     * @generated from field: repeated tidelog.v1.Game games = 1;
     */
    games: Game[];
    /**
     * Empty on the last page.
     *
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message tidelog.v1.ListGamesResponse.
 * Use `create(ListGamesResponseSchema)` to create a new message.
 */
export declare const ListGamesResponseSchema: GenMessage<ListGamesResponse>;
/**
 * @generated from message tidelog.v1.MakeMoveRequest
 */
export type MakeMoveRequest = Message<"tidelog.v1.MakeMoveRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * @generated from field: tidelog.v1.Move move = 3;
     */
    move?: Move | undefined;
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
    /**
     * If not 0, refuses the move unless the log ends at exactly this event.
     *
     * @generated from field: uint32 expected_sequence = 5;
     */
    expectedSequence: number;
    /**
     * Also returns the position after the move.
     *
     * @generated from field: bool include_game = 6;
     */
    includeGame: boolean;
    /**
     * Only checks that the move is legal: stores nothing, returns neither events
     * nor game, and ignores `request_id`.
     *
     * @generated from field: bool validate_only = 7;
     */
    validateOnly: boolean;
    /**
     * If not 0, refuses the move as stale if the board or the turn has changed since this event.
     * Unlike `expected_sequence`, it lets proposals, changes to clocks, and other seats' moves in the same turn pass.
     *
     * @generated from field: uint32 seen_sequence = 8;
     */
    seenSequence: number;
};
/**
 * Describes the message tidelog.v1.MakeMoveRequest.
 * Use `create(MakeMoveRequestSchema)` to create a new message.
 */
export declare const MakeMoveRequestSchema: GenMessage<MakeMoveRequest>;
/**
 * @generated from message tidelog.v1.MakeMoveResponse
 */
export type MakeMoveResponse = Message<"tidelog.v1.MakeMoveResponse"> & {
    /**
     * All that the move caused.
     *
     * @generated from field: repeated tidelog.v1.Event events = 1;
     */
    events: Event[];
    /**
     * @generated from field: tidelog.v1.Game game = 2;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.MakeMoveResponse.
 * Use `create(MakeMoveResponseSchema)` to create a new message.
 */
export declare const MakeMoveResponseSchema: GenMessage<MakeMoveResponse>;
/**
 * Refused in a rated game.
 *
 * @generated from message tidelog.v1.SuggestMoveRequest
 */
export type SuggestMoveRequest = Message<"tidelog.v1.SuggestMoveRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * Unspecified means strong.
     *
     * @generated from field: tidelog.v1.BotLevel level = 3;
     */
    level: BotLevel;
};
/**
 * Describes the message tidelog.v1.SuggestMoveRequest.
 * Use `create(SuggestMoveRequestSchema)` to create a new message.
 */
export declare const SuggestMoveRequestSchema: GenMessage<SuggestMoveRequest>;
/**
 * @generated from message tidelog.v1.SuggestMoveResponse
 */
export type SuggestMoveResponse = Message<"tidelog.v1.SuggestMoveResponse"> & {
    /**
     * @generated from field: tidelog.v1.Move move = 1;
     */
    move?: Move | undefined;
    /**
     * The same move as a person would type it.
     *
     * @generated from field: string text = 2;
     */
    text: string;
};
/**
 * Describes the message tidelog.v1.SuggestMoveResponse.
 * Use `create(SuggestMoveResponseSchema)` to create a new message.
 */
export declare const SuggestMoveResponseSchema: GenMessage<SuggestMoveResponse>;
/**
 * @generated from message tidelog.v1.ResignRequest
 */
export type ResignRequest = Message<"tidelog.v1.ResignRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.ResignRequest.
 * Use `create(ResignRequestSchema)` to create a new message.
 */
export declare const ResignRequestSchema: GenMessage<ResignRequest>;
/**
 * @generated from message tidelog.v1.ResignResponse
 */
export type ResignResponse = Message<"tidelog.v1.ResignResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.ResignResponse.
 * Use `create(ResignResponseSchema)` to create a new message.
 */
export declare const ResignResponseSchema: GenMessage<ResignResponse>;
/**
 * @generated from message tidelog.v1.ProposeRequest
 */
export type ProposeRequest = Message<"tidelog.v1.ProposeRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * @generated from field: tidelog.v1.Proposal.Kind kind = 3;
     */
    kind: Proposal_Kind;
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
    /**
     * For a pause: up to 30 days.
     *
     * @generated from field: google.protobuf.Duration pause = 5;
     */
    pause?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.ProposeRequest.
 * Use `create(ProposeRequestSchema)` to create a new message.
 */
export declare const ProposeRequestSchema: GenMessage<ProposeRequest>;
/**
 * @generated from message tidelog.v1.ProposeResponse
 */
export type ProposeResponse = Message<"tidelog.v1.ProposeResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.ProposeResponse.
 * Use `create(ProposeResponseSchema)` to create a new message.
 */
export declare const ProposeResponseSchema: GenMessage<ProposeResponse>;
/**
 * @generated from message tidelog.v1.AnswerProposalRequest
 */
export type AnswerProposalRequest = Message<"tidelog.v1.AnswerProposalRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * `Proposal.sequence`, so that a newer proposal is not accepted by mistake.
     *
     * @generated from field: uint32 proposal_sequence = 3;
     */
    proposalSequence: number;
    /**
     * @generated from field: bool accept = 4;
     */
    accept: boolean;
    /**
     * @generated from field: string request_id = 5;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.AnswerProposalRequest.
 * Use `create(AnswerProposalRequestSchema)` to create a new message.
 */
export declare const AnswerProposalRequestSchema: GenMessage<AnswerProposalRequest>;
/**
 * @generated from message tidelog.v1.AnswerProposalResponse
 */
export type AnswerProposalResponse = Message<"tidelog.v1.AnswerProposalResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.AnswerProposalResponse.
 * Use `create(AnswerProposalResponseSchema)` to create a new message.
 */
export declare const AnswerProposalResponseSchema: GenMessage<AnswerProposalResponse>;
/**
 * @generated from message tidelog.v1.WatchGameRequest
 */
export type WatchGameRequest = Message<"tidelog.v1.WatchGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * The last event that the client has. 0 starts from the beginning.
     *
     * @generated from field: uint32 after_sequence = 2;
     */
    afterSequence: number;
    /**
     * @generated from field: tidelog.v1.Viewpoint viewpoint = 3;
     */
    viewpoint?: Viewpoint | undefined;
    /**
     * Also sends the position after each event.
     *
     * @generated from field: bool include_game = 4;
     */
    includeGame: boolean;
    /**
     * If set, an empty response follows this much silence, to keep proxies from closing the stream.
     *
     * @generated from field: google.protobuf.Duration heartbeat = 5;
     */
    heartbeat?: Duration | undefined;
    /**
     * Also sends each event in words.
     *
     * @generated from field: bool include_text = 6;
     */
    includeText: boolean;
};
/**
 * Describes the message tidelog.v1.WatchGameRequest.
 * Use `create(WatchGameRequestSchema)` to create a new message.
 */
export declare const WatchGameRequestSchema: GenMessage<WatchGameRequest>;
/**
 * @generated from message tidelog.v1.WatchGameResponse
 */
export type WatchGameResponse = Message<"tidelog.v1.WatchGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Event event = 1;
     */
    event?: Event | undefined;
    /**
     * If asked for, and always with `finished`, since it then holds what was secret.
     *
     * @generated from field: tidelog.v1.Game game = 2;
     */
    game?: Game | undefined;
    /**
     * If asked for: the event in an English sentence, such as "Ada fires at B7: miss." Plain text.
     *
     * @generated from field: string text = 3;
     */
    text: string;
};
/**
 * Describes the message tidelog.v1.WatchGameResponse.
 * Use `create(WatchGameResponseSchema)` to create a new message.
 */
export declare const WatchGameResponseSchema: GenMessage<WatchGameResponse>;
/**
 * @generated from message tidelog.v1.WatchMyGamesRequest
 */
export type WatchMyGamesRequest = Message<"tidelog.v1.WatchMyGamesRequest"> & {
    /**
     * @generated from field: google.protobuf.Duration heartbeat = 1;
     */
    heartbeat?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.WatchMyGamesRequest.
 * Use `create(WatchMyGamesRequestSchema)` to create a new message.
 */
export declare const WatchMyGamesRequestSchema: GenMessage<WatchMyGamesRequest>;
/**
 * @generated from message tidelog.v1.WatchMyGamesResponse
 */
export type WatchMyGamesResponse = Message<"tidelog.v1.WatchMyGamesResponse"> & {
    /**
     * Without its `state`. A slow reader skips to each game's latest.
     *
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * Sent once, after the games that existed when the stream opened.
     *
     * @generated from field: bool caught_up = 2;
     */
    caughtUp: boolean;
    /**
     * A game that the caller has left, or that was erased.
     *
     * @generated from field: string removed_game_id = 3;
     */
    removedGameId: string;
};
/**
 * Describes the message tidelog.v1.WatchMyGamesResponse.
 * Use `create(WatchMyGamesResponseSchema)` to create a new message.
 */
export declare const WatchMyGamesResponseSchema: GenMessage<WatchMyGamesResponse>;
/**
 * @generated from message tidelog.v1.ReplayGameRequest
 */
export type ReplayGameRequest = Message<"tidelog.v1.ReplayGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: uint32 after_sequence = 2;
     */
    afterSequence: number;
    /**
     * The last event to send. 0 means the latest.
     *
     * @generated from field: uint32 to_sequence = 3;
     */
    toSequence: number;
    /**
     * @generated from field: tidelog.v1.Viewpoint viewpoint = 4;
     */
    viewpoint?: Viewpoint | undefined;
    /**
     * Leaves the positions out.
     *
     * @generated from field: bool events_only = 5;
     */
    eventsOnly: boolean;
    /**
     * Also sends each event in words.
     *
     * @generated from field: bool include_text = 6;
     */
    includeText: boolean;
};
/**
 * Describes the message tidelog.v1.ReplayGameRequest.
 * Use `create(ReplayGameRequestSchema)` to create a new message.
 */
export declare const ReplayGameRequestSchema: GenMessage<ReplayGameRequest>;
/**
 * @generated from message tidelog.v1.ReplayGameResponse
 */
export type ReplayGameResponse = Message<"tidelog.v1.ReplayGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Event event = 1;
     */
    event?: Event | undefined;
    /**
     * @generated from field: tidelog.v1.Game game = 2;
     */
    game?: Game | undefined;
    /**
     * @generated from field: string text = 3;
     */
    text: string;
};
/**
 * Describes the message tidelog.v1.ReplayGameResponse.
 * Use `create(ReplayGameResponseSchema)` to create a new message.
 */
export declare const ReplayGameResponseSchema: GenMessage<ReplayGameResponse>;
/**
 * @generated from message tidelog.v1.RenderGameRequest
 */
export type RenderGameRequest = Message<"tidelog.v1.RenderGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: uint32 at_sequence = 2;
     */
    atSequence: number;
    /**
     * @generated from field: tidelog.v1.Viewpoint viewpoint = 3;
     */
    viewpoint?: Viewpoint | undefined;
    /**
     * @generated from field: tidelog.v1.RenderGameRequest.Format format = 4;
     */
    format: RenderGameRequest_Format;
    /**
     * Of a PNG, in pixels, from 200 to 2,000. 0 means 1,000.
     *
     * @generated from field: uint32 width = 5;
     */
    width: number;
};
/**
 * Describes the message tidelog.v1.RenderGameRequest.
 * Use `create(RenderGameRequestSchema)` to create a new message.
 */
export declare const RenderGameRequestSchema: GenMessage<RenderGameRequest>;
/**
 * @generated from enum tidelog.v1.RenderGameRequest.Format
 */
export declare enum RenderGameRequest_Format {
    /**
     * Text.
     *
     * @generated from enum value: FORMAT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: FORMAT_TEXT = 1;
     */
    TEXT = 1,
    /**
     * @generated from enum value: FORMAT_SVG = 2;
     */
    SVG = 2,
    /**
     * @generated from enum value: FORMAT_PNG = 3;
     */
    PNG = 3
}
/**
 * Describes the enum tidelog.v1.RenderGameRequest.Format.
 */
export declare const RenderGameRequest_FormatSchema: GenEnum<RenderGameRequest_Format>;
/**
 * @generated from message tidelog.v1.RenderGameResponse
 */
export type RenderGameResponse = Message<"tidelog.v1.RenderGameResponse"> & {
    /**
     * Text or SVG.
     *
     * @generated from field: string content = 1;
     */
    content: string;
    /**
     * A PNG.
     *
     * @generated from field: bytes image = 2;
     */
    image: Uint8Array;
};
/**
 * Describes the message tidelog.v1.RenderGameResponse.
 * Use `create(RenderGameResponseSchema)` to create a new message.
 */
export declare const RenderGameResponseSchema: GenMessage<RenderGameResponse>;
/**
 * @generated from message tidelog.v1.ForkGameRequest
 */
export type ForkGameRequest = Message<"tidelog.v1.ForkGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * Rounds down to a position in which a move can be made. 0 means the latest.
     *
     * @generated from field: uint32 at_sequence = 2;
     */
    atSequence: number;
    /**
     * One for each seat of the parent. Empty gives the caller all of them.
     *
     * @generated from field: repeated tidelog.v1.SeatRequest seats = 3;
     */
    seats: SeatRequest[];
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
    /**
     * If set, the fork takes its visibility, clock and labels from here, not from the
     * parent, so an empty one gives an unlisted game with no clock. The rest must be unset.
     * A fork is never more visible than its parent, so there an unset visibility may mean private.
     *
     * @generated from field: tidelog.v1.Settings settings = 5;
     */
    settings?: Settings | undefined;
};
/**
 * Describes the message tidelog.v1.ForkGameRequest.
 * Use `create(ForkGameRequestSchema)` to create a new message.
 */
export declare const ForkGameRequestSchema: GenMessage<ForkGameRequest>;
/**
 * @generated from message tidelog.v1.ForkGameResponse
 */
export type ForkGameResponse = Message<"tidelog.v1.ForkGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.ForkGameResponse.
 * Use `create(ForkGameResponseSchema)` to create a new message.
 */
export declare const ForkGameResponseSchema: GenMessage<ForkGameResponse>;
/**
 * @generated from message tidelog.v1.RematchGameRequest
 */
export type RematchGameRequest = Message<"tidelog.v1.RematchGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message tidelog.v1.RematchGameRequest.
 * Use `create(RematchGameRequestSchema)` to create a new message.
 */
export declare const RematchGameRequestSchema: GenMessage<RematchGameRequest>;
/**
 * @generated from message tidelog.v1.RematchGameResponse
 */
export type RematchGameResponse = Message<"tidelog.v1.RematchGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.RematchGameResponse.
 * Use `create(RematchGameResponseSchema)` to create a new message.
 */
export declare const RematchGameResponseSchema: GenMessage<RematchGameResponse>;
/**
 * @generated from message tidelog.v1.ExportGameRequest
 */
export type ExportGameRequest = Message<"tidelog.v1.ExportGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message tidelog.v1.ExportGameRequest.
 * Use `create(ExportGameRequestSchema)` to create a new message.
 */
export declare const ExportGameRequestSchema: GenMessage<ExportGameRequest>;
/**
 * @generated from message tidelog.v1.ExportGameResponse
 */
export type ExportGameResponse = Message<"tidelog.v1.ExportGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.GameRecord record = 1;
     */
    record?: GameRecord | undefined;
};
/**
 * Describes the message tidelog.v1.ExportGameResponse.
 * Use `create(ExportGameResponseSchema)` to create a new message.
 */
export declare const ExportGameResponseSchema: GenMessage<ExportGameResponse>;
/**
 * @generated from message tidelog.v1.ImportGameRequest
 */
export type ImportGameRequest = Message<"tidelog.v1.ImportGameRequest"> & {
    /**
     * Must end in `finished`. The caller becomes the creator.
     *
     * @generated from field: tidelog.v1.GameRecord record = 1;
     */
    record?: GameRecord | undefined;
    /**
     * @generated from field: string request_id = 2;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.ImportGameRequest.
 * Use `create(ImportGameRequestSchema)` to create a new message.
 */
export declare const ImportGameRequestSchema: GenMessage<ImportGameRequest>;
/**
 * @generated from message tidelog.v1.ImportGameResponse
 */
export type ImportGameResponse = Message<"tidelog.v1.ImportGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.ImportGameResponse.
 * Use `create(ImportGameResponseSchema)` to create a new message.
 */
export declare const ImportGameResponseSchema: GenMessage<ImportGameResponse>;
/**
 * @generated from message tidelog.v1.DeleteGameRequest
 */
export type DeleteGameRequest = Message<"tidelog.v1.DeleteGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message tidelog.v1.DeleteGameRequest.
 * Use `create(DeleteGameRequestSchema)` to create a new message.
 */
export declare const DeleteGameRequestSchema: GenMessage<DeleteGameRequest>;
/**
 * @generated from message tidelog.v1.DeleteGameResponse
 */
export type DeleteGameResponse = Message<"tidelog.v1.DeleteGameResponse"> & {};
/**
 * Describes the message tidelog.v1.DeleteGameResponse.
 * Use `create(DeleteGameResponseSchema)` to create a new message.
 */
export declare const DeleteGameResponseSchema: GenMessage<DeleteGameResponse>;
/**
 * @generated from message tidelog.v1.AdjudicateGameRequest
 */
export type AdjudicateGameRequest = Message<"tidelog.v1.AdjudicateGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * By seat, from 1, as in `Outcome`. Ratings change as for any result. Empty aborts the game.
     *
     * @generated from field: repeated uint32 ranks = 2;
     */
    ranks: number[];
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.AdjudicateGameRequest.
 * Use `create(AdjudicateGameRequestSchema)` to create a new message.
 */
export declare const AdjudicateGameRequestSchema: GenMessage<AdjudicateGameRequest>;
/**
 * @generated from message tidelog.v1.AdjudicateGameResponse
 */
export type AdjudicateGameResponse = Message<"tidelog.v1.AdjudicateGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.AdjudicateGameResponse.
 * Use `create(AdjudicateGameResponseSchema)` to create a new message.
 */
export declare const AdjudicateGameResponseSchema: GenMessage<AdjudicateGameResponse>;
/**
 * @generated from message tidelog.v1.GiveTimeRequest
 */
export type GiveTimeRequest = Message<"tidelog.v1.GiveTimeRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * The seat that gets it.
     *
     * @generated from field: uint32 seat = 2;
     */
    seat: number;
    /**
     * More than 0. No clock may pass 365 days.
     *
     * @generated from field: google.protobuf.Duration time = 3;
     */
    time?: Duration | undefined;
    /**
     * @generated from field: string request_id = 4;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.GiveTimeRequest.
 * Use `create(GiveTimeRequestSchema)` to create a new message.
 */
export declare const GiveTimeRequestSchema: GenMessage<GiveTimeRequest>;
/**
 * @generated from message tidelog.v1.GiveTimeResponse
 */
export type GiveTimeResponse = Message<"tidelog.v1.GiveTimeResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.GiveTimeResponse.
 * Use `create(GiveTimeResponseSchema)` to create a new message.
 */
export declare const GiveTimeResponseSchema: GenMessage<GiveTimeResponse>;
/**
 * @generated from message tidelog.v1.WatchAllGamesRequest
 */
export type WatchAllGamesRequest = Message<"tidelog.v1.WatchAllGamesRequest"> & {
    /**
     * The last cursor that the client has handled, from any server of this database.
     * Empty starts at the oldest event that the feed holds.
     *
     * @generated from field: string cursor = 1;
     */
    cursor: string;
    /**
     * Starts at the present, where there is no `cursor`.
     *
     * @generated from field: bool from_now = 2;
     */
    fromNow: boolean;
    /**
     * Ends with OK after `caught_up`, for a client that polls.
     *
     * @generated from field: bool until_caught_up = 3;
     */
    untilCaughtUp: boolean;
    /**
     * Only games with all these labels. Any player can set a label, so it proves nothing.
     *
     * @generated from field: map<string, string> labels = 4;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * @generated from field: google.protobuf.Duration heartbeat = 5;
     */
    heartbeat?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.WatchAllGamesRequest.
 * Use `create(WatchAllGamesRequestSchema)` to create a new message.
 */
export declare const WatchAllGamesRequestSchema: GenMessage<WatchAllGamesRequest>;
/**
 * @generated from message tidelog.v1.WatchAllGamesResponse
 */
export type WatchAllGamesResponse = Message<"tidelog.v1.WatchAllGamesResponse"> & {
    /**
     * Opaque. In every response, heartbeats too.
     *
     * @generated from field: string cursor = 1;
     */
    cursor: string;
    /**
     * @generated from field: tidelog.v1.Event event = 2;
     */
    event?: Event | undefined;
    /**
     * The game after that event, without its `state`.
     *
     * @generated from field: tidelog.v1.Game game = 3;
     */
    game?: Game | undefined;
    /**
     * The event in words.
     *
     * @generated from field: string text = 4;
     */
    text: string;
    /**
     * Sent once, after all that was committed when the stream opened.
     *
     * @generated from field: bool caught_up = 5;
     */
    caughtUp: boolean;
    /**
     * A game that was erased. The feed no longer has its events.
     *
     * @generated from field: string deleted_game_id = 6;
     */
    deletedGameId: string;
    /**
     * A tournament that has begun a round or ended, without its standings and pairings.
     *
     * @generated from field: tidelog.v1.Tournament tournament = 7;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.WatchAllGamesResponse.
 * Use `create(WatchAllGamesResponseSchema)` to create a new message.
 */
export declare const WatchAllGamesResponseSchema: GenMessage<WatchAllGamesResponse>;
/**
 * A game that the operator has added, as a script or in Rust.
 *
 * @generated from message tidelog.v1.CustomGame
 */
export type CustomGame = Message<"tidelog.v1.CustomGame"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: string title = 2;
     */
    title: string;
    /**
     * @generated from field: string version = 3;
     */
    version: string;
    /**
     * @generated from field: uint32 min_seats = 4;
     */
    minSeats: number;
    /**
     * @generated from field: uint32 max_seats = 5;
     */
    maxSeats: number;
    /**
     * Nothing in it is secret.
     *
     * @generated from field: bool open = 6;
     */
    open: boolean;
    /**
     * The bots that can take its seats.
     *
     * @generated from field: repeated tidelog.v1.BotLevel bot_levels = 7;
     */
    botLevels: BotLevel[];
    /**
     * How to play, as plain text.
     *
     * @generated from field: string about = 8;
     */
    about: string;
    /**
     * Each option by its name, as a JSON Schema.
     *
     * @generated from field: google.protobuf.Struct options = 9;
     */
    options?: JsonObject | undefined;
    /**
     * @generated from field: bool cooperative = 10;
     */
    cooperative: boolean;
};
/**
 * Describes the message tidelog.v1.CustomGame.
 * Use `create(CustomGameSchema)` to create a new message.
 */
export declare const CustomGameSchema: GenMessage<CustomGame>;
/**
 * @generated from message tidelog.v1.ListCustomGamesRequest
 */
export type ListCustomGamesRequest = Message<"tidelog.v1.ListCustomGamesRequest"> & {};
/**
 * Describes the message tidelog.v1.ListCustomGamesRequest.
 * Use `create(ListCustomGamesRequestSchema)` to create a new message.
 */
export declare const ListCustomGamesRequestSchema: GenMessage<ListCustomGamesRequest>;
/**
 * @generated from message tidelog.v1.ListCustomGamesResponse
 */
export type ListCustomGamesResponse = Message<"tidelog.v1.ListCustomGamesResponse"> & {
    /**
     * @generated from field: repeated tidelog.v1.CustomGame games = 1;
     */
    games: CustomGame[];
};
/**
 * Describes the message tidelog.v1.ListCustomGamesResponse.
 * Use `create(ListCustomGamesResponseSchema)` to create a new message.
 */
export declare const ListCustomGamesResponseSchema: GenMessage<ListCustomGamesResponse>;
/**
 * Requests for one game take effect in the order sent. A refusal does not end the stream.
 *
 * @generated from message tidelog.v1.PlayRequest
 */
export type PlayRequest = Message<"tidelog.v1.PlayRequest"> & {
    /**
     * The client's own number for this request, given back in its answer. Only those of open watches must differ.
     *
     * @generated from field: uint32 tag = 1;
     */
    tag: number;
    /**
     * @generated from oneof tidelog.v1.PlayRequest.kind
     */
    kind: {
        /**
         * Answered by `watched` for each event, with this tag, and then by `done`.
         *
         * @generated from field: tidelog.v1.WatchGameRequest watch = 2;
         */
        value: WatchGameRequest;
        case: "watch";
    } | {
        /**
         * Answered by `moved`. If this stream watches the game, that holds no events or
         * game: they come once, as `watched`, before it.
         *
         * @generated from field: tidelog.v1.MakeMoveRequest move = 3;
         */
        value: MakeMoveRequest;
        case: "move";
    } | {
        /**
         * Ends the watch that has this request's tag, with `done`.
         *
         * @generated from field: bool unwatch = 4;
         */
        value: boolean;
        case: "unwatch";
    } | {
        /**
         * On a WebSocket, as the first request: who the caller is. Answered by `done`.
         *
         * @generated from field: string token = 5;
         */
        value: string;
        case: "token";
    } | {
        /**
         * Each is a watch too: answered by the field of its name with this tag, until `done`.
         *
         * @generated from field: tidelog.v1.WatchMyGamesRequest my_games = 6;
         */
        value: WatchMyGamesRequest;
        case: "myGames";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchTournamentRequest tournament = 7;
         */
        value: WatchTournamentRequest;
        case: "tournament";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchChatRequest chat = 8;
         */
        value: WatchChatRequest;
        case: "chat";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchPresenceRequest presence = 9;
         */
        value: WatchPresenceRequest;
        case: "presence";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.PlayRequest.
 * Use `create(PlayRequestSchema)` to create a new message.
 */
export declare const PlayRequestSchema: GenMessage<PlayRequest>;
/**
 * @generated from message tidelog.v1.PlayResponse
 */
export type PlayResponse = Message<"tidelog.v1.PlayResponse"> & {
    /**
     * @generated from field: uint32 tag = 1;
     */
    tag: number;
    /**
     * @generated from oneof tidelog.v1.PlayResponse.kind
     */
    kind: {
        /**
         * @generated from field: tidelog.v1.WatchGameResponse watched = 2;
         */
        value: WatchGameResponse;
        case: "watched";
    } | {
        /**
         * @generated from field: tidelog.v1.MakeMoveResponse moved = 3;
         */
        value: MakeMoveResponse;
        case: "moved";
    } | {
        /**
         * @generated from field: bool done = 4;
         */
        value: boolean;
        case: "done";
    } | {
        /**
         * @generated from field: tidelog.v1.PlayResponse.Refused refused = 5;
         */
        value: PlayResponse_Refused;
        case: "refused";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchMyGamesResponse my_games = 6;
         */
        value: WatchMyGamesResponse;
        case: "myGames";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchTournamentResponse tournament = 7;
         */
        value: WatchTournamentResponse;
        case: "tournament";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchChatResponse chat = 8;
         */
        value: WatchChatResponse;
        case: "chat";
    } | {
        /**
         * @generated from field: tidelog.v1.WatchPresenceResponse presence = 9;
         */
        value: WatchPresenceResponse;
        case: "presence";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.PlayResponse.
 * Use `create(PlayResponseSchema)` to create a new message.
 */
export declare const PlayResponseSchema: GenMessage<PlayResponse>;
/**
 * @generated from message tidelog.v1.PlayResponse.Refused
 */
export type PlayResponse_Refused = Message<"tidelog.v1.PlayResponse.Refused"> & {
    /**
     * The gRPC status code, reason and message that the call of the same name would give.
     *
     * @generated from field: uint32 code = 1;
     */
    code: number;
    /**
     * @generated from field: string reason = 2;
     */
    reason: string;
    /**
     * @generated from field: string message = 3;
     */
    message: string;
    /**
     * @generated from field: map<string, string> metadata = 4;
     */
    metadata: {
        [key: string]: string;
    };
};
/**
 * Describes the message tidelog.v1.PlayResponse.Refused.
 * Use `create(PlayResponse_RefusedSchema)` to create a new message.
 */
export declare const PlayResponse_RefusedSchema: GenMessage<PlayResponse_Refused>;
/**
 * @generated from message tidelog.v1.StartGameRequest
 */
export type StartGameRequest = Message<"tidelog.v1.StartGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * Takes each seat that is still open or kept. Unspecified removes those seats, if the rules
     * can do with fewer, and the others are numbered anew in their order.
     *
     * @generated from field: tidelog.v1.BotLevel bot = 2;
     */
    bot: BotLevel;
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.StartGameRequest.
 * Use `create(StartGameRequestSchema)` to create a new message.
 */
export declare const StartGameRequestSchema: GenMessage<StartGameRequest>;
/**
 * @generated from message tidelog.v1.StartGameResponse
 */
export type StartGameResponse = Message<"tidelog.v1.StartGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.StartGameResponse.
 * Use `create(StartGameResponseSchema)` to create a new message.
 */
export declare const StartGameResponseSchema: GenMessage<StartGameResponse>;
/**
 * @generated from message tidelog.v1.UndoMoveRequest
 */
export type UndoMoveRequest = Message<"tidelog.v1.UndoMoveRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.UndoMoveRequest.
 * Use `create(UndoMoveRequestSchema)` to create a new message.
 */
export declare const UndoMoveRequestSchema: GenMessage<UndoMoveRequest>;
/**
 * @generated from message tidelog.v1.UndoMoveResponse
 */
export type UndoMoveResponse = Message<"tidelog.v1.UndoMoveResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.UndoMoveResponse.
 * Use `create(UndoMoveResponseSchema)` to create a new message.
 */
export declare const UndoMoveResponseSchema: GenMessage<UndoMoveResponse>;
/**
 * @generated from message tidelog.v1.PauseGameRequest
 */
export type PauseGameRequest = Message<"tidelog.v1.PauseGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * From now, up to 365 days. 0 ends a pause.
     *
     * @generated from field: google.protobuf.Duration pause = 2;
     */
    pause?: Duration | undefined;
    /**
     * @generated from field: string request_id = 3;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.PauseGameRequest.
 * Use `create(PauseGameRequestSchema)` to create a new message.
 */
export declare const PauseGameRequestSchema: GenMessage<PauseGameRequest>;
/**
 * @generated from message tidelog.v1.PauseGameResponse
 */
export type PauseGameResponse = Message<"tidelog.v1.PauseGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.PauseGameResponse.
 * Use `create(PauseGameResponseSchema)` to create a new message.
 */
export declare const PauseGameResponseSchema: GenMessage<PauseGameResponse>;
/**
 * @generated from message tidelog.v1.AnnulGameRequest
 */
export type AnnulGameRequest = Message<"tidelog.v1.AnnulGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message tidelog.v1.AnnulGameRequest.
 * Use `create(AnnulGameRequestSchema)` to create a new message.
 */
export declare const AnnulGameRequestSchema: GenMessage<AnnulGameRequest>;
/**
 * @generated from message tidelog.v1.AnnulGameResponse
 */
export type AnnulGameResponse = Message<"tidelog.v1.AnnulGameResponse"> & {
    /**
     * @generated from field: tidelog.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message tidelog.v1.AnnulGameResponse.
 * Use `create(AnnulGameResponseSchema)` to create a new message.
 */
export declare const AnnulGameResponseSchema: GenMessage<AnnulGameResponse>;
/**
 * @generated from message tidelog.v1.UpgradeGamesRequest
 */
export type UpgradeGamesRequest = Message<"tidelog.v1.UpgradeGamesRequest"> & {
    /**
     * @generated from field: string custom_game = 1;
     */
    customGame: string;
    /**
     * Empty means all of its running games that have another version.
     *
     * @generated from field: repeated string game_ids = 2;
     */
    gameIds: string[];
};
/**
 * Describes the message tidelog.v1.UpgradeGamesRequest.
 * Use `create(UpgradeGamesRequestSchema)` to create a new message.
 */
export declare const UpgradeGamesRequestSchema: GenMessage<UpgradeGamesRequest>;
/**
 * @generated from message tidelog.v1.UpgradeGamesResponse
 */
export type UpgradeGamesResponse = Message<"tidelog.v1.UpgradeGamesResponse"> & {
    /**
     * @generated from field: uint32 upgraded = 1;
     */
    upgraded: number;
    /**
     * Games whose state the new rules could not take. They stay as they were.
     *
     * @generated from field: repeated string failed_game_ids = 2;
     */
    failedGameIds: string[];
};
/**
 * Describes the message tidelog.v1.UpgradeGamesResponse.
 * Use `create(UpgradeGamesResponseSchema)` to create a new message.
 */
export declare const UpgradeGamesResponseSchema: GenMessage<UpgradeGamesResponse>;
/**
 * @generated from message tidelog.v1.WatchPresenceRequest
 */
export type WatchPresenceRequest = Message<"tidelog.v1.WatchPresenceRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * @generated from field: google.protobuf.Duration heartbeat = 2;
     */
    heartbeat?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.WatchPresenceRequest.
 * Use `create(WatchPresenceRequestSchema)` to create a new message.
 */
export declare const WatchPresenceRequestSchema: GenMessage<WatchPresenceRequest>;
/**
 * @generated from message tidelog.v1.WatchPresenceResponse
 */
export type WatchPresenceResponse = Message<"tidelog.v1.WatchPresenceResponse"> & {
    /**
     * Unset in a heartbeat.
     *
     * @generated from field: tidelog.v1.WatchPresenceResponse.Presence presence = 1;
     */
    presence?: WatchPresenceResponse_Presence | undefined;
};
/**
 * Describes the message tidelog.v1.WatchPresenceResponse.
 * Use `create(WatchPresenceResponseSchema)` to create a new message.
 */
export declare const WatchPresenceResponseSchema: GenMessage<WatchPresenceResponse>;
/**
 * @generated from message tidelog.v1.WatchPresenceResponse.Presence
 */
export type WatchPresenceResponse_Presence = Message<"tidelog.v1.WatchPresenceResponse.Presence"> & {
    /**
     * Seats whose player watches this game, on any server, or did within the last 5 s. And bots.
     *
     * @generated from field: repeated uint32 seats = 1;
     */
    seats: number[];
    /**
     * @generated from field: uint32 spectators = 2;
     */
    spectators: number;
};
/**
 * Describes the message tidelog.v1.WatchPresenceResponse.Presence.
 * Use `create(WatchPresenceResponse_PresenceSchema)` to create a new message.
 */
export declare const WatchPresenceResponse_PresenceSchema: GenMessage<WatchPresenceResponse_Presence>;
/**
 * Creates, plays, watches and replays games.
 *
 * Send a player's token as "authorization: Bearer TOKEN". Reading a game that
 * is not private needs none. A reply, or an event on a stream, means that the
 * change is on disk.
 *
 * The back-end's token may do all that the operator's may. With the header
 * "tidelog-act-as: PLAYER_ID" it is that player instead, and no more, except that
 * it cannot rotate their token. With any other token, or none, the header is refused.
 *
 * A `request_id` is any text of up to 64 bytes that the caller has not used
 * before. The same request sent again, also after a restart, gets the first
 * reply and changes nothing. Without one, every request counts as new.
 *
 * A `seat` may be left out wherever only one of the caller's seats fits.
 *
 * @generated from service tidelog.v1.GameService
 */
export declare const GameService: GenService<{
    /**
     * Creates a game. It starts as soon as every seat is taken.
     *
     * @generated from rpc tidelog.v1.GameService.CreateGame
     */
    createGame: {
        methodKind: "unary";
        input: typeof CreateGameRequestSchema;
        output: typeof CreateGameResponseSchema;
    };
    /**
     * Takes a seat. A player who has one already, and names no other, keeps it.
     *
     * @generated from rpc tidelog.v1.GameService.JoinGame
     */
    joinGame: {
        methodKind: "unary";
        input: typeof JoinGameRequestSchema;
        output: typeof JoinGameResponseSchema;
    };
    /**
     * Gives up a seat or an invitation before the start. That aborts the game if it is
     * private, if the seat was by invitation, or if the caller, seated or not, created it,
     * unless by `FindGame` and others wait in it.
     *
     * @generated from rpc tidelog.v1.GameService.LeaveGame
     */
    leaveGame: {
        methodKind: "unary";
        input: typeof LeaveGameRequestSchema;
        output: typeof LeaveGameResponseSchema;
    };
    /**
     * Joins the longest-waiting public game with these settings, defaults filled in, or
     * creates one. Never picks a scripted game or a fork. A caller who is already
     * waiting in such a game gets that one.
     *
     * @generated from rpc tidelog.v1.GameService.FindGame
     */
    findGame: {
        methodKind: "unary";
        input: typeof FindGameRequestSchema;
        output: typeof FindGameResponseSchema;
    };
    /**
     * Returns the game now, or as it was after any event.
     *
     * @generated from rpc tidelog.v1.GameService.GetGame
     */
    getGame: {
        methodKind: "unary";
        input: typeof GetGameRequestSchema;
        output: typeof GetGameResponseSchema;
    };
    /**
     * Lists public games and the caller's own, newest first.
     *
     * @generated from rpc tidelog.v1.GameService.ListGames
     */
    listGames: {
        methodKind: "unary";
        input: typeof ListGamesRequestSchema;
        output: typeof ListGamesResponseSchema;
    };
    /**
     * Plays a move.
     *
     * @generated from rpc tidelog.v1.GameService.MakeMove
     */
    makeMove: {
        methodKind: "unary";
        input: typeof MakeMoveRequestSchema;
        output: typeof MakeMoveResponseSchema;
    };
    /**
     * Returns the move that a bot would make, knowing only what the seat knows.
     *
     * @generated from rpc tidelog.v1.GameService.SuggestMove
     */
    suggestMove: {
        methodKind: "unary";
        input: typeof SuggestMoveRequestSchema;
        output: typeof SuggestMoveResponseSchema;
    };
    /**
     * Takes the seat out of the game, on its turn or not.
     *
     * @generated from rpc tidelog.v1.GameService.Resign
     */
    resign: {
        methodKind: "unary";
        input: typeof ResignRequestSchema;
        output: typeof ResignResponseSchema;
    };
    /**
     * Offers a draw, an abort or a takeback. The next move or departure withdraws the offer.
     *
     * @generated from rpc tidelog.v1.GameService.Propose
     */
    propose: {
        methodKind: "unary";
        input: typeof ProposeRequestSchema;
        output: typeof ProposeResponseSchema;
    };
    /**
     * Accepts or declines the open proposal.
     *
     * @generated from rpc tidelog.v1.GameService.AnswerProposal
     */
    answerProposal: {
        methodKind: "unary";
        input: typeof AnswerProposalRequestSchema;
        output: typeof AnswerProposalResponseSchema;
    };
    /**
     * Streams the log from any point, then live, as the caller may see it when each
     * event is sent. Ends with OK once the game has finished.
     *
     * @generated from rpc tidelog.v1.GameService.WatchGame
     */
    watchGame: {
        methodKind: "server_streaming";
        input: typeof WatchGameRequestSchema;
        output: typeof WatchGameResponseSchema;
    };
    /**
     * Streams the caller's unfinished games and invitations, then each one again when it changes.
     *
     * @generated from rpc tidelog.v1.GameService.WatchMyGames
     */
    watchMyGames: {
        methodKind: "server_streaming";
        input: typeof WatchMyGamesRequestSchema;
        output: typeof WatchMyGamesResponseSchema;
    };
    /**
     * Streams the stored events, each with the position after it, and ends.
     *
     * @generated from rpc tidelog.v1.GameService.ReplayGame
     */
    replayGame: {
        methodKind: "server_streaming";
        input: typeof ReplayGameRequestSchema;
        output: typeof ReplayGameResponseSchema;
    };
    /**
     * Draws a position.
     *
     * @generated from rpc tidelog.v1.GameService.RenderGame
     */
    renderGame: {
        methodKind: "unary";
        input: typeof RenderGameRequestSchema;
        output: typeof RenderGameResponseSchema;
    };
    /**
     * Starts an unrated game from any position of another, where that gives no secret away.
     * Its log is `created`, the parent's moves and departures so far, any `joined`, then `started`.
     *
     * @generated from rpc tidelog.v1.GameService.ForkGame
     */
    forkGame: {
        methodKind: "unary";
        input: typeof ForkGameRequestSchema;
        output: typeof ForkGameResponseSchema;
    };
    /**
     * Creates a finished game's one rematch, inviting the others, or joins it.
     *
     * @generated from rpc tidelog.v1.GameService.RematchGame
     */
    rematchGame: {
        methodKind: "unary";
        input: typeof RematchGameRequestSchema;
        output: typeof RematchGameResponseSchema;
    };
    /**
     * Returns the record of a finished game.
     *
     * @generated from rpc tidelog.v1.GameService.ExportGame
     */
    exportGame: {
        methodKind: "unary";
        input: typeof ExportGameRequestSchema;
        output: typeof ExportGameResponseSchema;
    };
    /**
     * Checks a record against the rules and stores it as a new, unrated game.
     *
     * @generated from rpc tidelog.v1.GameService.ImportGame
     */
    importGame: {
        methodKind: "unary";
        input: typeof ImportGameRequestSchema;
        output: typeof ImportGameResponseSchema;
    };
    /**
     * Erases a game. For the operator, and for a fork's creator who holds every seat or plays only bots.
     * Ratings keep the changes that it made.
     *
     * @generated from rpc tidelog.v1.GameService.DeleteGame
     */
    deleteGame: {
        methodKind: "unary";
        input: typeof DeleteGameRequestSchema;
        output: typeof DeleteGameResponseSchema;
    };
    /**
     * Ends an unfinished game with given ranks, or aborts it. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.GameService.AdjudicateGame
     */
    adjudicateGame: {
        methodKind: "unary";
        input: typeof AdjudicateGameRequestSchema;
        output: typeof AdjudicateGameResponseSchema;
    };
    /**
     * Adds time to a clock. A seated player may give it to another's seat in an unrated
     * game outside a tournament, and the operator and the back-end to any seat in any game.
     *
     * @generated from rpc tidelog.v1.GameService.GiveTime
     */
    giveTime: {
        methodKind: "unary";
        input: typeof GiveTimeRequestSchema;
        output: typeof GiveTimeResponseSchema;
    };
    /**
     * The feed: streams the events of all games from a cursor, as a spectator saw them when
     * they happened. Each comes once, and a game's come in order. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.GameService.WatchAllGames
     */
    watchAllGames: {
        methodKind: "server_streaming";
        input: typeof WatchAllGamesRequestSchema;
        output: typeof WatchAllGamesResponseSchema;
    };
    /**
     * Lists the custom games that can be created here.
     *
     * @generated from rpc tidelog.v1.GameService.ListCustomGames
     */
    listCustomGames: {
        methodKind: "unary";
        input: typeof ListCustomGamesRequestSchema;
        output: typeof ListCustomGamesResponseSchema;
    };
    /**
     * Watches and moves in any number of games over one stream, at far less cost than a call a move.
     *
     * @generated from rpc tidelog.v1.GameService.Play
     */
    play: {
        methodKind: "bidi_streaming";
        input: typeof PlayRequestSchema;
        output: typeof PlayResponseSchema;
    };
    /**
     * Ranks the moves in a position, from what the seat to move knew there. Stores nothing.
     *
     * @generated from rpc tidelog.v1.GameService.AnalyzePosition
     */
    analyzePosition: {
        methodKind: "unary";
        input: typeof AnalyzePositionRequestSchema;
        output: typeof AnalyzePositionResponseSchema;
    };
    /**
     * Judges each move of a finished game against the best one found, and ends. Stores nothing.
     *
     * @generated from rpc tidelog.v1.GameService.ReviewGame
     */
    reviewGame: {
        methodKind: "server_streaming";
        input: typeof ReviewGameRequestSchema;
        output: typeof ReviewGameResponseSchema;
    };
    /**
     * Starts a waiting, unrated game with whoever has come. For its creator, unless `FindGame` made it.
     *
     * @generated from rpc tidelog.v1.GameService.StartGame
     */
    startGame: {
        methodKind: "unary";
        input: typeof StartGameRequestSchema;
        output: typeof StartGameResponseSchema;
    };
    /**
     * Takes back the seat's last move with nobody's consent, where the rules allow that.
     *
     * @generated from rpc tidelog.v1.GameService.UndoMove
     */
    undoMove: {
        methodKind: "unary";
        input: typeof UndoMoveRequestSchema;
        output: typeof UndoMoveResponseSchema;
    };
    /**
     * Stops a game's clocks for a time, or starts them again. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.GameService.PauseGame
     */
    pauseGame: {
        methodKind: "unary";
        input: typeof PauseGameRequestSchema;
        output: typeof PauseGameResponseSchema;
    };
    /**
     * Takes back a finished game's changes to ratings, once. Its log stays. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.GameService.AnnulGame
     */
    annulGame: {
        methodKind: "unary";
        input: typeof AnnulGameRequestSchema;
        output: typeof AnnulGameResponseSchema;
    };
    /**
     * Moves running custom games to the version that is loaded. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.GameService.UpgradeGames
     */
    upgradeGames: {
        methodKind: "unary";
        input: typeof UpgradeGamesRequestSchema;
        output: typeof UpgradeGamesResponseSchema;
    };
    /**
     * Streams who is at a game now, and again at each change.
     *
     * @generated from rpc tidelog.v1.GameService.WatchPresence
     */
    watchPresence: {
        methodKind: "server_streaming";
        input: typeof WatchPresenceRequestSchema;
        output: typeof WatchPresenceResponseSchema;
    };
}>;
