import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Cell } from "./cell_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/blue_lagoon.proto.
 */
export declare const file_tidelog_v1_blue_lagoon: GenFile;
/**
 * The rules of one game of Blue Lagoon. Empty means the standard board.
 *
 * @generated from message tidelog.v1.BlueLagoonRules
 */
export type BlueLagoonRules = Message<"tidelog.v1.BlueLagoonRules"> & {
    /**
     * A game reports its board as `map`, however it was asked for.
     *
     * @generated from oneof tidelog.v1.BlueLagoonRules.board
     */
    board: {
        /**
         * @generated from field: tidelog.v1.LagoonMap map = 1;
         */
        value: LagoonMap;
        case: "map";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonRules.Generator generate = 2;
         */
        value: BlueLagoonRules_Generator;
        case: "generate";
    } | {
        case: undefined;
        value?: undefined;
    };
    /**
     * Fixes the deals of the first phase, or of both, and makes the game
     * `scripted`. Only an exported record reports it back.
     *
     * @generated from field: repeated tidelog.v1.Deal deals = 3;
     */
    deals: Deal[];
    /**
     * @generated from field: tidelog.v1.BlueLagoonRules.Variant variant = 4;
     */
    variant: BlueLagoonRules_Variant;
};
/**
 * Describes the message tidelog.v1.BlueLagoonRules.
 * Use `create(BlueLagoonRulesSchema)` to create a new message.
 */
export declare const BlueLagoonRulesSchema: GenMessage<BlueLagoonRules>;
/**
 * Asks for a new random map.
 *
 * @generated from message tidelog.v1.BlueLagoonRules.Generator
 */
export type BlueLagoonRules_Generator = Message<"tidelog.v1.BlueLagoonRules.Generator"> & {
    /**
     * 9 to 25. 0 means 13.
     *
     * @generated from field: uint32 rows = 1;
     */
    rows: number;
    /**
     * 2 to 16. 0 means 8.
     *
     * @generated from field: uint32 islands = 2;
     */
    islands: number;
    /**
     * The same seed and sizes give the same map. It decides nothing secret.
     *
     * @generated from field: optional uint64 seed = 3;
     */
    seed?: bigint | undefined;
};
/**
 * Describes the message tidelog.v1.BlueLagoonRules.Generator.
 * Use `create(BlueLagoonRules_GeneratorSchema)` to create a new message.
 */
export declare const BlueLagoonRules_GeneratorSchema: GenMessage<BlueLagoonRules_Generator>;
/**
 * @generated from enum tidelog.v1.BlueLagoonRules.Variant
 */
export declare enum BlueLagoonRules_Variant {
    /**
     * Standard.
     *
     * @generated from enum value: VARIANT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Villages stay for the second phase, which spreads out from them.
     *
     * @generated from enum value: VARIANT_STANDARD = 1;
     */
    STANDARD = 1,
    /**
     * The board is cleared, and the second phase is played like the first.
     *
     * @generated from enum value: VARIANT_FRESH_START = 2;
     */
    FRESH_START = 2
}
/**
 * Describes the enum tidelog.v1.BlueLagoonRules.Variant.
 */
export declare const BlueLagoonRules_VariantSchema: GenEnum<BlueLagoonRules_Variant>;
/**
 * A board of hexagons. Odd rows have `rows` cells; even rows have one fewer
 * and sit half a cell to the right. What is no island is water.
 *
 * @generated from message tidelog.v1.LagoonMap
 */
export type LagoonMap = Message<"tidelog.v1.LagoonMap"> & {
    /**
     * 5 to 25.
     *
     * @generated from field: uint32 rows = 1;
     */
    rows: number;
    /**
     * @generated from field: repeated tidelog.v1.LagoonMap.Island islands = 2;
     */
    islands: LagoonMap_Island[];
    /**
     * Exactly 32, all on land.
     *
     * @generated from field: repeated tidelog.v1.Cell stone_circles = 3;
     */
    stoneCircles: Cell[];
};
/**
 * Describes the message tidelog.v1.LagoonMap.
 * Use `create(LagoonMapSchema)` to create a new message.
 */
export declare const LagoonMapSchema: GenMessage<LagoonMap>;
/**
 * @generated from message tidelog.v1.LagoonMap.Island
 */
export type LagoonMap_Island = Message<"tidelog.v1.LagoonMap.Island"> & {
    /**
     * What a majority on this island is worth.
     *
     * @generated from field: uint32 points = 1;
     */
    points: number;
    /**
     * @generated from field: repeated tidelog.v1.Cell cells = 2;
     */
    cells: Cell[];
};
/**
 * Describes the message tidelog.v1.LagoonMap.Island.
 * Use `create(LagoonMap_IslandSchema)` to create a new message.
 */
export declare const LagoonMap_IslandSchema: GenMessage<LagoonMap_Island>;
/**
 * @generated from message tidelog.v1.PlacedItem
 */
export type PlacedItem = Message<"tidelog.v1.PlacedItem"> & {
    /**
     * @generated from field: tidelog.v1.Cell cell = 1;
     */
    cell?: Cell | undefined;
    /**
     * @generated from field: tidelog.v1.Item item = 2;
     */
    item: Item;
};
/**
 * Describes the message tidelog.v1.PlacedItem.
 * Use `create(PlacedItemSchema)` to create a new message.
 */
export declare const PlacedItemSchema: GenMessage<PlacedItem>;
/**
 * One item for each stone circle: six of each resource and eight statuettes.
 *
 * @generated from message tidelog.v1.Deal
 */
export type Deal = Message<"tidelog.v1.Deal"> & {
    /**
     * @generated from field: repeated tidelog.v1.PlacedItem items = 1;
     */
    items: PlacedItem[];
};
/**
 * Describes the message tidelog.v1.Deal.
 * Use `create(DealSchema)` to create a new message.
 */
export declare const DealSchema: GenMessage<Deal>;
/**
 * @generated from message tidelog.v1.BlueLagoonMove
 */
export type BlueLagoonMove = Message<"tidelog.v1.BlueLagoonMove"> & {
    /**
     * @generated from field: tidelog.v1.Piece piece = 1;
     */
    piece: Piece;
    /**
     * @generated from field: tidelog.v1.Cell cell = 2;
     */
    cell?: Cell | undefined;
};
/**
 * Describes the message tidelog.v1.BlueLagoonMove.
 * Use `create(BlueLagoonMoveSchema)` to create a new message.
 */
export declare const BlueLagoonMoveSchema: GenMessage<BlueLagoonMove>;
/**
 * @generated from message tidelog.v1.BlueLagoonEvent
 */
export type BlueLagoonEvent = Message<"tidelog.v1.BlueLagoonEvent"> & {
    /**
     * @generated from oneof tidelog.v1.BlueLagoonEvent.kind
     */
    kind: {
        /**
         * @generated from field: tidelog.v1.BlueLagoonEvent.PhaseStarted phase_started = 1;
         */
        value: BlueLagoonEvent_PhaseStarted;
        case: "phaseStarted";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonEvent.PiecePlaced piece_placed = 2;
         */
        value: BlueLagoonEvent_PiecePlaced;
        case: "piecePlaced";
    } | {
        /**
         * @generated from field: tidelog.v1.BlueLagoonEvent.PhaseScored phase_scored = 3;
         */
        value: BlueLagoonEvent_PhaseScored;
        case: "phaseScored";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.BlueLagoonEvent.
 * Use `create(BlueLagoonEventSchema)` to create a new message.
 */
export declare const BlueLagoonEventSchema: GenMessage<BlueLagoonEvent>;
/**
 * @generated from message tidelog.v1.BlueLagoonEvent.PhaseStarted
 */
export type BlueLagoonEvent_PhaseStarted = Message<"tidelog.v1.BlueLagoonEvent.PhaseStarted"> & {
    /**
     * @generated from field: tidelog.v1.LagoonPhase phase = 1;
     */
    phase: LagoonPhase;
    /**
     * @generated from field: tidelog.v1.Deal deal = 2;
     */
    deal?: Deal | undefined;
    /**
     * In exploration: binds the server to the settlement deal, drawn already.
     *
     * @generated from field: string next_deal_commitment = 3;
     */
    nextDealCommitment: string;
    /**
     * In settlement: with `deal`, it reproduces that commitment.
     *
     * @generated from field: string salt = 4;
     */
    salt: string;
    /**
     * In exploration: that deal and its salt. Secret, so only in an exported record.
     *
     * @generated from field: tidelog.v1.Deal next_deal = 5;
     */
    nextDeal?: Deal | undefined;
    /**
     * @generated from field: string next_salt = 6;
     */
    nextSalt: string;
};
/**
 * Describes the message tidelog.v1.BlueLagoonEvent.PhaseStarted.
 * Use `create(BlueLagoonEvent_PhaseStartedSchema)` to create a new message.
 */
export declare const BlueLagoonEvent_PhaseStartedSchema: GenMessage<BlueLagoonEvent_PhaseStarted>;
/**
 * @generated from message tidelog.v1.BlueLagoonEvent.PiecePlaced
 */
export type BlueLagoonEvent_PiecePlaced = Message<"tidelog.v1.BlueLagoonEvent.PiecePlaced"> & {
    /**
     * @generated from field: tidelog.v1.Piece piece = 1;
     */
    piece: Piece;
    /**
     * @generated from field: tidelog.v1.Cell cell = 2;
     */
    cell?: Cell | undefined;
    /**
     * What lay on the cell, if anything.
     *
     * @generated from field: tidelog.v1.Item claimed = 3;
     */
    claimed: Item;
};
/**
 * Describes the message tidelog.v1.BlueLagoonEvent.PiecePlaced.
 * Use `create(BlueLagoonEvent_PiecePlacedSchema)` to create a new message.
 */
export declare const BlueLagoonEvent_PiecePlacedSchema: GenMessage<BlueLagoonEvent_PiecePlaced>;
/**
 * @generated from message tidelog.v1.BlueLagoonEvent.PhaseScored
 */
export type BlueLagoonEvent_PhaseScored = Message<"tidelog.v1.BlueLagoonEvent.PhaseScored"> & {
    /**
     * @generated from field: tidelog.v1.LagoonPhase phase = 1;
     */
    phase: LagoonPhase;
    /**
     * By seat.
     *
     * @generated from field: repeated tidelog.v1.PhaseScore scores = 2;
     */
    scores: PhaseScore[];
};
/**
 * Describes the message tidelog.v1.BlueLagoonEvent.PhaseScored.
 * Use `create(BlueLagoonEvent_PhaseScoredSchema)` to create a new message.
 */
export declare const BlueLagoonEvent_PhaseScoredSchema: GenMessage<BlueLagoonEvent_PhaseScored>;
/**
 * A position. The map is in the game's settings.
 *
 * @generated from message tidelog.v1.BlueLagoonState
 */
export type BlueLagoonState = Message<"tidelog.v1.BlueLagoonState"> & {
    /**
     * @generated from field: tidelog.v1.LagoonPhase phase = 1;
     */
    phase: LagoonPhase;
    /**
     * By seat.
     *
     * @generated from field: repeated tidelog.v1.BlueLagoonState.Tribe tribes = 2;
     */
    tribes: BlueLagoonState_Tribe[];
    /**
     * Still on their stone circles.
     *
     * @generated from field: repeated tidelog.v1.PlacedItem items = 3;
     */
    items: PlacedItem[];
    /**
     * The legal moves of the seat to move.
     *
     * @generated from field: repeated tidelog.v1.Cell settler_targets = 4;
     */
    settlerTargets: Cell[];
    /**
     * @generated from field: repeated tidelog.v1.Cell village_targets = 5;
     */
    villageTargets: Cell[];
};
/**
 * Describes the message tidelog.v1.BlueLagoonState.
 * Use `create(BlueLagoonStateSchema)` to create a new message.
 */
export declare const BlueLagoonStateSchema: GenMessage<BlueLagoonState>;
/**
 * @generated from message tidelog.v1.BlueLagoonState.Tribe
 */
export type BlueLagoonState_Tribe = Message<"tidelog.v1.BlueLagoonState.Tribe"> & {
    /**
     * @generated from field: repeated tidelog.v1.Cell settlers = 1;
     */
    settlers: Cell[];
    /**
     * @generated from field: repeated tidelog.v1.Cell villages = 2;
     */
    villages: Cell[];
    /**
     * @generated from field: uint32 settlers_left = 3;
     */
    settlersLeft: number;
    /**
     * @generated from field: uint32 villages_left = 4;
     */
    villagesLeft: number;
    /**
     * Claimed in this phase.
     *
     * @generated from field: repeated tidelog.v1.Item items = 5;
     */
    items: Item[];
};
/**
 * Describes the message tidelog.v1.BlueLagoonState.Tribe.
 * Use `create(BlueLagoonState_TribeSchema)` to create a new message.
 */
export declare const BlueLagoonState_TribeSchema: GenMessage<BlueLagoonState_Tribe>;
/**
 * One seat's points for one phase.
 *
 * @generated from message tidelog.v1.PhaseScore
 */
export type PhaseScore = Message<"tidelog.v1.PhaseScore"> & {
    /**
     * @generated from field: uint32 islands = 1;
     */
    islands: number;
    /**
     * @generated from field: uint32 links = 2;
     */
    links: number;
    /**
     * @generated from field: uint32 majorities = 3;
     */
    majorities: number;
    /**
     * Sets of one kind, and the bonus for holding all four kinds.
     *
     * @generated from field: uint32 resources = 4;
     */
    resources: number;
    /**
     * @generated from field: uint32 statuettes = 5;
     */
    statuettes: number;
};
/**
 * Describes the message tidelog.v1.PhaseScore.
 * Use `create(PhaseScoreSchema)` to create a new message.
 */
export declare const PhaseScoreSchema: GenMessage<PhaseScore>;
/**
 * A seat's points. Its `Score.total` is the sum of `phases`.
 *
 * @generated from message tidelog.v1.BlueLagoonScore
 */
export type BlueLagoonScore = Message<"tidelog.v1.BlueLagoonScore"> & {
    /**
     * The phases scored so far.
     *
     * @generated from field: repeated tidelog.v1.PhaseScore phases = 1;
     */
    phases: PhaseScore[];
    /**
     * What the running phase would give if it ended now.
     *
     * @generated from field: tidelog.v1.PhaseScore current = 2;
     */
    current?: PhaseScore | undefined;
};
/**
 * Describes the message tidelog.v1.BlueLagoonScore.
 * Use `create(BlueLagoonScoreSchema)` to create a new message.
 */
export declare const BlueLagoonScoreSchema: GenMessage<BlueLagoonScore>;
/**
 * @generated from enum tidelog.v1.Item
 */
export declare enum Item {
    /**
     * @generated from enum value: ITEM_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: ITEM_COCONUT = 1;
     */
    COCONUT = 1,
    /**
     * @generated from enum value: ITEM_BAMBOO = 2;
     */
    BAMBOO = 2,
    /**
     * @generated from enum value: ITEM_WATER = 3;
     */
    WATER = 3,
    /**
     * @generated from enum value: ITEM_PRECIOUS_STONE = 4;
     */
    PRECIOUS_STONE = 4,
    /**
     * The only item that is not a resource.
     *
     * @generated from enum value: ITEM_STATUETTE = 5;
     */
    STATUETTE = 5
}
/**
 * Describes the enum tidelog.v1.Item.
 */
export declare const ItemSchema: GenEnum<Item>;
/**
 * @generated from enum tidelog.v1.Piece
 */
export declare enum Piece {
    /**
     * @generated from enum value: PIECE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: PIECE_SETTLER = 1;
     */
    SETTLER = 1,
    /**
     * @generated from enum value: PIECE_VILLAGE = 2;
     */
    VILLAGE = 2
}
/**
 * Describes the enum tidelog.v1.Piece.
 */
export declare const PieceSchema: GenEnum<Piece>;
/**
 * @generated from enum tidelog.v1.LagoonPhase
 */
export declare enum LagoonPhase {
    /**
     * @generated from enum value: LAGOON_PHASE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: LAGOON_PHASE_EXPLORATION = 1;
     */
    EXPLORATION = 1,
    /**
     * @generated from enum value: LAGOON_PHASE_SETTLEMENT = 2;
     */
    SETTLEMENT = 2
}
/**
 * Describes the enum tidelog.v1.LagoonPhase.
 */
export declare const LagoonPhaseSchema: GenEnum<LagoonPhase>;
