import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { Settings } from "./game_pb.js";
import type { Pairing_Result, Tournament, Tournament_Format, Tournament_Status } from "./tournament_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/tournament_service.proto.
 */
export declare const file_tidelog_v1_tournament_service: GenFile;
/**
 * @generated from message tidelog.v1.CreateTournamentRequest
 */
export type CreateTournamentRequest = Message<"tidelog.v1.CreateTournamentRequest"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from field: tidelog.v1.Tournament.Format format = 2;
     */
    format: Tournament_Format;
    /**
     * Needs a clock that forfeits, so that every round ends. Fixed deals and `first_seat` are refused. Only the
     * operator and the back-end may make it rated. Its running games refuse hints, analysis, forks and takebacks.
     *
     * @generated from field: tidelog.v1.Settings settings = 3;
     */
    settings?: Settings | undefined;
    /**
     * Swiss: the rounds, by default enough to find one winner. Round robin: 2 plays it twice, with seats swapped.
     *
     * @generated from field: uint32 rounds = 4;
     */
    rounds: number;
    /**
     * If set, it starts by itself then, or is cancelled if it has fewer than two players.
     *
     * @generated from field: google.protobuf.Timestamp start_time = 5;
     */
    startTime?: Timestamp | undefined;
    /**
     * The pause between rounds.
     *
     * @generated from field: google.protobuf.Duration round_break = 6;
     */
    roundBreak?: Duration | undefined;
    /**
     * If any, only these players may join. When the back-end names them, they are entered at once.
     *
     * @generated from field: repeated string player_ids = 7;
     */
    playerIds: string[];
    /**
     * @generated from field: string request_id = 8;
     */
    requestId: string;
};
/**
 * Describes the message tidelog.v1.CreateTournamentRequest.
 * Use `create(CreateTournamentRequestSchema)` to create a new message.
 */
export declare const CreateTournamentRequestSchema: GenMessage<CreateTournamentRequest>;
/**
 * @generated from message tidelog.v1.CreateTournamentResponse
 */
export type CreateTournamentResponse = Message<"tidelog.v1.CreateTournamentResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.CreateTournamentResponse.
 * Use `create(CreateTournamentResponseSchema)` to create a new message.
 */
export declare const CreateTournamentResponseSchema: GenMessage<CreateTournamentResponse>;
/**
 * @generated from message tidelog.v1.JoinTournamentRequest
 */
export type JoinTournamentRequest = Message<"tidelog.v1.JoinTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
};
/**
 * Describes the message tidelog.v1.JoinTournamentRequest.
 * Use `create(JoinTournamentRequestSchema)` to create a new message.
 */
export declare const JoinTournamentRequestSchema: GenMessage<JoinTournamentRequest>;
/**
 * @generated from message tidelog.v1.JoinTournamentResponse
 */
export type JoinTournamentResponse = Message<"tidelog.v1.JoinTournamentResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.JoinTournamentResponse.
 * Use `create(JoinTournamentResponseSchema)` to create a new message.
 */
export declare const JoinTournamentResponseSchema: GenMessage<JoinTournamentResponse>;
/**
 * @generated from message tidelog.v1.LeaveTournamentRequest
 */
export type LeaveTournamentRequest = Message<"tidelog.v1.LeaveTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
    /**
     * Empty means the caller. Only the organiser may name another.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * For the organiser, also after the end: ranks the player last.
     *
     * @generated from field: bool disqualify = 3;
     */
    disqualify: boolean;
};
/**
 * Describes the message tidelog.v1.LeaveTournamentRequest.
 * Use `create(LeaveTournamentRequestSchema)` to create a new message.
 */
export declare const LeaveTournamentRequestSchema: GenMessage<LeaveTournamentRequest>;
/**
 * @generated from message tidelog.v1.LeaveTournamentResponse
 */
export type LeaveTournamentResponse = Message<"tidelog.v1.LeaveTournamentResponse"> & {};
/**
 * Describes the message tidelog.v1.LeaveTournamentResponse.
 * Use `create(LeaveTournamentResponseSchema)` to create a new message.
 */
export declare const LeaveTournamentResponseSchema: GenMessage<LeaveTournamentResponse>;
/**
 * @generated from message tidelog.v1.StartTournamentRequest
 */
export type StartTournamentRequest = Message<"tidelog.v1.StartTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
};
/**
 * Describes the message tidelog.v1.StartTournamentRequest.
 * Use `create(StartTournamentRequestSchema)` to create a new message.
 */
export declare const StartTournamentRequestSchema: GenMessage<StartTournamentRequest>;
/**
 * @generated from message tidelog.v1.StartTournamentResponse
 */
export type StartTournamentResponse = Message<"tidelog.v1.StartTournamentResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.StartTournamentResponse.
 * Use `create(StartTournamentResponseSchema)` to create a new message.
 */
export declare const StartTournamentResponseSchema: GenMessage<StartTournamentResponse>;
/**
 * @generated from message tidelog.v1.SetResultRequest
 */
export type SetResultRequest = Message<"tidelog.v1.SetResultRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
    /**
     * @generated from field: uint32 pairing_number = 2;
     */
    pairingNumber: number;
    /**
     * @generated from field: tidelog.v1.Pairing.Result result = 3;
     */
    result: Pairing_Result;
};
/**
 * Describes the message tidelog.v1.SetResultRequest.
 * Use `create(SetResultRequestSchema)` to create a new message.
 */
export declare const SetResultRequestSchema: GenMessage<SetResultRequest>;
/**
 * @generated from message tidelog.v1.SetResultResponse
 */
export type SetResultResponse = Message<"tidelog.v1.SetResultResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.SetResultResponse.
 * Use `create(SetResultResponseSchema)` to create a new message.
 */
export declare const SetResultResponseSchema: GenMessage<SetResultResponse>;
/**
 * @generated from message tidelog.v1.CancelTournamentRequest
 */
export type CancelTournamentRequest = Message<"tidelog.v1.CancelTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
};
/**
 * Describes the message tidelog.v1.CancelTournamentRequest.
 * Use `create(CancelTournamentRequestSchema)` to create a new message.
 */
export declare const CancelTournamentRequestSchema: GenMessage<CancelTournamentRequest>;
/**
 * @generated from message tidelog.v1.CancelTournamentResponse
 */
export type CancelTournamentResponse = Message<"tidelog.v1.CancelTournamentResponse"> & {};
/**
 * Describes the message tidelog.v1.CancelTournamentResponse.
 * Use `create(CancelTournamentResponseSchema)` to create a new message.
 */
export declare const CancelTournamentResponseSchema: GenMessage<CancelTournamentResponse>;
/**
 * @generated from message tidelog.v1.DeleteTournamentRequest
 */
export type DeleteTournamentRequest = Message<"tidelog.v1.DeleteTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
};
/**
 * Describes the message tidelog.v1.DeleteTournamentRequest.
 * Use `create(DeleteTournamentRequestSchema)` to create a new message.
 */
export declare const DeleteTournamentRequestSchema: GenMessage<DeleteTournamentRequest>;
/**
 * @generated from message tidelog.v1.DeleteTournamentResponse
 */
export type DeleteTournamentResponse = Message<"tidelog.v1.DeleteTournamentResponse"> & {};
/**
 * Describes the message tidelog.v1.DeleteTournamentResponse.
 * Use `create(DeleteTournamentResponseSchema)` to create a new message.
 */
export declare const DeleteTournamentResponseSchema: GenMessage<DeleteTournamentResponse>;
/**
 * @generated from message tidelog.v1.GetTournamentRequest
 */
export type GetTournamentRequest = Message<"tidelog.v1.GetTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
};
/**
 * Describes the message tidelog.v1.GetTournamentRequest.
 * Use `create(GetTournamentRequestSchema)` to create a new message.
 */
export declare const GetTournamentRequestSchema: GenMessage<GetTournamentRequest>;
/**
 * @generated from message tidelog.v1.GetTournamentResponse
 */
export type GetTournamentResponse = Message<"tidelog.v1.GetTournamentResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.GetTournamentResponse.
 * Use `create(GetTournamentResponseSchema)` to create a new message.
 */
export declare const GetTournamentResponseSchema: GenMessage<GetTournamentResponse>;
/**
 * @generated from message tidelog.v1.ListTournamentsRequest
 */
export type ListTournamentsRequest = Message<"tidelog.v1.ListTournamentsRequest"> & {
    /**
     * @generated from field: uint32 page_size = 1;
     */
    pageSize: number;
    /**
     * @generated from field: string page_token = 2;
     */
    pageToken: string;
    /**
     * @generated from field: tidelog.v1.Tournament.Status status = 3;
     */
    status: Tournament_Status;
};
/**
 * Describes the message tidelog.v1.ListTournamentsRequest.
 * Use `create(ListTournamentsRequestSchema)` to create a new message.
 */
export declare const ListTournamentsRequestSchema: GenMessage<ListTournamentsRequest>;
/**
 * @generated from message tidelog.v1.ListTournamentsResponse
 */
export type ListTournamentsResponse = Message<"tidelog.v1.ListTournamentsResponse"> & {
    /**
     * @generated from field: repeated tidelog.v1.Tournament tournaments = 1;
     */
    tournaments: Tournament[];
    /**
     * @generated from field: string next_page_token = 2;
     */
    nextPageToken: string;
};
/**
 * Describes the message tidelog.v1.ListTournamentsResponse.
 * Use `create(ListTournamentsResponseSchema)` to create a new message.
 */
export declare const ListTournamentsResponseSchema: GenMessage<ListTournamentsResponse>;
/**
 * @generated from message tidelog.v1.WatchTournamentRequest
 */
export type WatchTournamentRequest = Message<"tidelog.v1.WatchTournamentRequest"> & {
    /**
     * @generated from field: string tournament_id = 1;
     */
    tournamentId: string;
    /**
     * @generated from field: google.protobuf.Duration heartbeat = 2;
     */
    heartbeat?: Duration | undefined;
};
/**
 * Describes the message tidelog.v1.WatchTournamentRequest.
 * Use `create(WatchTournamentRequestSchema)` to create a new message.
 */
export declare const WatchTournamentRequestSchema: GenMessage<WatchTournamentRequest>;
/**
 * @generated from message tidelog.v1.WatchTournamentResponse
 */
export type WatchTournamentResponse = Message<"tidelog.v1.WatchTournamentResponse"> & {
    /**
     * @generated from field: tidelog.v1.Tournament tournament = 1;
     */
    tournament?: Tournament | undefined;
};
/**
 * Describes the message tidelog.v1.WatchTournamentResponse.
 * Use `create(WatchTournamentResponseSchema)` to create a new message.
 */
export declare const WatchTournamentResponseSchema: GenMessage<WatchTournamentResponse>;
/**
 * Runs tournaments of two-seat games. The server pairs each round, starts its games with
 * both players seated, and goes on when the last one ends. Tokens, request ids and
 * visibility are as in `GameService`.
 *
 * The organiser is the player who created the tournament. The operator and the back-end may do all that they may.
 *
 * @generated from service tidelog.v1.TournamentService
 */
export declare const TournamentService: GenService<{
    /**
     * @generated from rpc tidelog.v1.TournamentService.CreateTournament
     */
    createTournament: {
        methodKind: "unary";
        input: typeof CreateTournamentRequestSchema;
        output: typeof CreateTournamentResponseSchema;
    };
    /**
     * Enters the caller, before the start. A Swiss also takes them, on no points, until half of its rounds are
     * over. Entering twice changes nothing.
     *
     * @generated from rpc tidelog.v1.TournamentService.JoinTournament
     */
    joinTournament: {
        methodKind: "unary";
        input: typeof JoinTournamentRequestSchema;
        output: typeof JoinTournamentResponseSchema;
    };
    /**
     * Takes a player out. Their results stand, and they lose a game that is running or yet to come.
     *
     * @generated from rpc tidelog.v1.TournamentService.LeaveTournament
     */
    leaveTournament: {
        methodKind: "unary";
        input: typeof LeaveTournamentRequestSchema;
        output: typeof LeaveTournamentResponseSchema;
    };
    /**
     * Pairs the first round. For the organiser.
     *
     * @generated from rpc tidelog.v1.TournamentService.StartTournament
     */
    startTournament: {
        methodKind: "unary";
        input: typeof StartTournamentRequestSchema;
        output: typeof StartTournamentResponseSchema;
    };
    /**
     * Decides a pairing, or corrects it, also after the end. A running game is aborted. A finished game's
     * log and ratings stay. In a knockout, refused once the winner's next game has begun. For the organiser.
     *
     * @generated from rpc tidelog.v1.TournamentService.SetResult
     */
    setResult: {
        methodKind: "unary";
        input: typeof SetResultRequestSchema;
        output: typeof SetResultResponseSchema;
    };
    /**
     * Calls it off, and aborts its running games. For the organiser.
     *
     * @generated from rpc tidelog.v1.TournamentService.CancelTournament
     */
    cancelTournament: {
        methodKind: "unary";
        input: typeof CancelTournamentRequestSchema;
        output: typeof CancelTournamentResponseSchema;
    };
    /**
     * Erases a tournament that has ended. Its games stay. For the operator and the back-end.
     *
     * @generated from rpc tidelog.v1.TournamentService.DeleteTournament
     */
    deleteTournament: {
        methodKind: "unary";
        input: typeof DeleteTournamentRequestSchema;
        output: typeof DeleteTournamentResponseSchema;
    };
    /**
     * @generated from rpc tidelog.v1.TournamentService.GetTournament
     */
    getTournament: {
        methodKind: "unary";
        input: typeof GetTournamentRequestSchema;
        output: typeof GetTournamentResponseSchema;
    };
    /**
     * Lists public tournaments and the caller's own, newest first.
     *
     * @generated from rpc tidelog.v1.TournamentService.ListTournaments
     */
    listTournaments: {
        methodKind: "unary";
        input: typeof ListTournamentsRequestSchema;
        output: typeof ListTournamentsResponseSchema;
    };
    /**
     * Streams the tournament now and after each change, and ends with it. A slow reader skips to the latest.
     *
     * @generated from rpc tidelog.v1.TournamentService.WatchTournament
     */
    watchTournament: {
        methodKind: "server_streaming";
        input: typeof WatchTournamentRequestSchema;
        output: typeof WatchTournamentResponseSchema;
    };
}>;
