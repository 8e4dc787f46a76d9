import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { Settings } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/tournament.proto.
 */
export declare const file_tidelog_v1_tournament: GenFile;
/**
 * @generated from message tidelog.v1.Tournament
 */
export type Tournament = Message<"tidelog.v1.Tournament"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: string name = 2;
     */
    name: string;
    /**
     * @generated from field: tidelog.v1.Tournament.Format format = 3;
     */
    format: Tournament_Format;
    /**
     * @generated from field: tidelog.v1.Tournament.Status status = 4;
     */
    status: Tournament_Status;
    /**
     * Of every game, and the visibility also of the tournament.
     *
     * @generated from field: tidelog.v1.Settings settings = 5;
     */
    settings?: Settings | undefined;
    /**
     * @generated from field: string organiser_id = 6;
     */
    organiserId: string;
    /**
     * The round in play, from 1, and how many there are.
     *
     * @generated from field: uint32 round = 7;
     */
    round: number;
    /**
     * @generated from field: uint32 rounds = 8;
     */
    rounds: number;
    /**
     * @generated from field: google.protobuf.Timestamp start_time = 9;
     */
    startTime?: Timestamp | undefined;
    /**
     * The best first. Unset in lists.
     *
     * @generated from field: repeated tidelog.v1.Standing standings = 10;
     */
    standings: Standing[];
    /**
     * Those of all rounds so far. Unset in lists.
     *
     * @generated from field: repeated tidelog.v1.Pairing pairings = 11;
     */
    pairings: Pairing[];
    /**
     * When it began its round, or ended. Unset until then.
     *
     * @generated from field: google.protobuf.Timestamp update_time = 15;
     */
    updateTime?: Timestamp | undefined;
    /**
     * Set during the break before a round.
     *
     * @generated from field: google.protobuf.Timestamp next_round_time = 12;
     */
    nextRoundTime?: Timestamp | undefined;
};
/**
 * Describes the message tidelog.v1.Tournament.
 * Use `create(TournamentSchema)` to create a new message.
 */
export declare const TournamentSchema: GenMessage<Tournament>;
/**
 * @generated from enum tidelog.v1.Tournament.Format
 */
export declare enum Tournament_Format {
    /**
     * @generated from enum value: FORMAT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Everyone meets everyone. Ties go by Sonneborn-Berger.
     *
     * @generated from enum value: FORMAT_ROUND_ROBIN = 1;
     */
    ROUND_ROBIN = 1,
    /**
     * Players meet others on like points, and nobody twice. Ties go by Buchholz.
     *
     * @generated from enum value: FORMAT_SWISS = 2;
     */
    SWISS = 2,
    /**
     * Seeded by rating, with byes for the top seeds, and ranked by the round reached. A draw is played again, as a
     * new pairing of the same round with the other player starting. After the second draw the higher
     * seed goes on. Where both lose, neither does.
     *
     * @generated from enum value: FORMAT_KNOCKOUT = 3;
     */
    KNOCKOUT = 3
}
/**
 * Describes the enum tidelog.v1.Tournament.Format.
 */
export declare const Tournament_FormatSchema: GenEnum<Tournament_Format>;
/**
 * @generated from enum tidelog.v1.Tournament.Status
 */
export declare enum Tournament_Status {
    /**
     * @generated from enum value: STATUS_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: STATUS_OPEN = 1;
     */
    OPEN = 1,
    /**
     * @generated from enum value: STATUS_RUNNING = 2;
     */
    RUNNING = 2,
    /**
     * @generated from enum value: STATUS_FINISHED = 3;
     */
    FINISHED = 3,
    /**
     * @generated from enum value: STATUS_CANCELLED = 4;
     */
    CANCELLED = 4
}
/**
 * Describes the enum tidelog.v1.Tournament.Status.
 */
export declare const Tournament_StatusSchema: GenEnum<Tournament_Status>;
/**
 * @generated from message tidelog.v1.Standing
 */
export type Standing = Message<"tidelog.v1.Standing"> & {
    /**
     * From 1. Players who are level on points and the tie-break share a rank.
     *
     * @generated from field: uint32 rank = 1;
     */
    rank: number;
    /**
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * @generated from field: string name = 3;
     */
    name: string;
    /**
     * 1 for a win or a Swiss bye, and a half for a draw.
     *
     * @generated from field: double points = 4;
     */
    points: number;
    /**
     * @generated from field: double tie_break = 5;
     */
    tieBreak: number;
    /**
     * @generated from field: uint32 wins = 6;
     */
    wins: number;
    /**
     * @generated from field: uint32 draws = 7;
     */
    draws: number;
    /**
     * @generated from field: uint32 losses = 8;
     */
    losses: number;
    /**
     * @generated from field: bool withdrawn = 9;
     */
    withdrawn: boolean;
    /**
     * Ranked below everyone else.
     *
     * @generated from field: bool disqualified = 10;
     */
    disqualified: boolean;
    /**
     * From 1, once it has started.
     *
     * @generated from field: uint32 seed = 11;
     */
    seed: number;
};
/**
 * Describes the message tidelog.v1.Standing.
 * Use `create(StandingSchema)` to create a new message.
 */
export declare const StandingSchema: GenMessage<Standing>;
/**
 * @generated from message tidelog.v1.Pairing
 */
export type Pairing = Message<"tidelog.v1.Pairing"> & {
    /**
     * From 1, within the tournament.
     *
     * @generated from field: uint32 number = 1;
     */
    number: number;
    /**
     * @generated from field: uint32 round = 2;
     */
    round: number;
    /**
     * By seat, and seat 0 starts. A bye has one.
     *
     * @generated from field: repeated string player_ids = 3;
     */
    playerIds: string[];
    /**
     * @generated from field: string game_id = 4;
     */
    gameId: string;
    /**
     * @generated from field: tidelog.v1.Pairing.Result result = 5;
     */
    result: Pairing_Result;
    /**
     * @generated from field: bool set_by_organiser = 6;
     */
    setByOrganiser: boolean;
    /**
     * A loser never moved.
     *
     * @generated from field: bool forfeit = 7;
     */
    forfeit: boolean;
};
/**
 * Describes the message tidelog.v1.Pairing.
 * Use `create(PairingSchema)` to create a new message.
 */
export declare const PairingSchema: GenMessage<Pairing>;
/**
 * @generated from enum tidelog.v1.Pairing.Result
 */
export declare enum Pairing_Result {
    /**
     * Not decided yet.
     *
     * @generated from enum value: RESULT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: RESULT_FIRST_WINS = 1;
     */
    FIRST_WINS = 1,
    /**
     * @generated from enum value: RESULT_SECOND_WINS = 2;
     */
    SECOND_WINS = 2,
    /**
     * @generated from enum value: RESULT_DRAW = 3;
     */
    DRAW = 3,
    /**
     * Neither showed up, or the game was aborted.
     *
     * @generated from enum value: RESULT_BOTH_LOSE = 4;
     */
    BOTH_LOSE = 4,
    /**
     * @generated from enum value: RESULT_BYE = 5;
     */
    BYE = 5
}
/**
 * Describes the enum tidelog.v1.Pairing.Result.
 */
export declare const Pairing_ResultSchema: GenEnum<Pairing_Result>;
