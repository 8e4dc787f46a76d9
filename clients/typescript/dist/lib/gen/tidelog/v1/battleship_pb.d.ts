import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Cell } from "./cell_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file tidelog/v1/battleship.proto.
 */
export declare const file_tidelog_v1_battleship: GenFile;
/**
 * The rules of one game of Battleship. Empty means the classic 10x10 game.
 *
 * @generated from message tidelog.v1.BattleshipRules
 */
export type BattleshipRules = Message<"tidelog.v1.BattleshipRules"> & {
    /**
     * @generated from field: tidelog.v1.BattleshipRules.Variant variant = 1;
     */
    variant: BattleshipRules_Variant;
    /**
     * @generated from field: tidelog.v1.BattleshipRules.Naming naming = 2;
     */
    naming: BattleshipRules_Naming;
    /**
     * The side of the square board, 5 to 26. 0 means 10.
     *
     * @generated from field: uint32 board_size = 3;
     */
    boardSize: number;
    /**
     * 1 to 10 ships with distinct names, covering at most half of the board.
     * Empty means Carrier 5, Battleship 4, Cruiser 3, Submarine 3, Destroyer 2.
     *
     * @generated from field: repeated tidelog.v1.ShipClass fleet = 4;
     */
    fleet: ShipClass[];
};
/**
 * Describes the message tidelog.v1.BattleshipRules.
 * Use `create(BattleshipRulesSchema)` to create a new message.
 */
export declare const BattleshipRulesSchema: GenMessage<BattleshipRules>;
/**
 * @generated from enum tidelog.v1.BattleshipRules.Variant
 */
export declare enum BattleshipRules_Variant {
    /**
     * Classic.
     *
     * @generated from enum value: VARIANT_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * One shot a turn.
     *
     * @generated from enum value: VARIANT_CLASSIC = 1;
     */
    CLASSIC = 1,
    /**
     * One shot a turn for each of the shooter's ships that is still afloat.
     *
     * @generated from enum value: VARIANT_SALVO = 2;
     */
    SALVO = 2
}
/**
 * Describes the enum tidelog.v1.BattleshipRules.Variant.
 */
export declare const BattleshipRules_VariantSchema: GenEnum<BattleshipRules_Variant>;
/**
 * When the shooter learns which ship was struck.
 *
 * @generated from enum tidelog.v1.BattleshipRules.Naming
 */
export declare enum BattleshipRules_Naming {
    /**
     * On sinking in the classic game, on every hit in Salvo.
     *
     * @generated from enum value: NAMING_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: NAMING_ON_SINKING = 1;
     */
    ON_SINKING = 1,
    /**
     * @generated from enum value: NAMING_ON_HIT = 2;
     */
    ON_HIT = 2
}
/**
 * Describes the enum tidelog.v1.BattleshipRules.Naming.
 */
export declare const BattleshipRules_NamingSchema: GenEnum<BattleshipRules_Naming>;
/**
 * @generated from message tidelog.v1.ShipClass
 */
export type ShipClass = Message<"tidelog.v1.ShipClass"> & {
    /**
     * 1 to 32 letters, digits or inner spaces. Letter case does not tell two names apart.
     *
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * From 1 to the side of the board.
     *
     * @generated from field: uint32 length = 2;
     */
    length: number;
};
/**
 * Describes the message tidelog.v1.ShipClass.
 * Use `create(ShipClassSchema)` to create a new message.
 */
export declare const ShipClassSchema: GenMessage<ShipClass>;
/**
 * A ship on the board.
 *
 * @generated from message tidelog.v1.Ship
 */
export type Ship = Message<"tidelog.v1.Ship"> & {
    /**
     * A name from the rules' fleet, in any letter case.
     *
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * The ship's top or left end.
     *
     * @generated from field: tidelog.v1.Cell bow = 2;
     */
    bow?: Cell | undefined;
    /**
     * @generated from field: tidelog.v1.Ship.Orientation orientation = 3;
     */
    orientation: Ship_Orientation;
};
/**
 * Describes the message tidelog.v1.Ship.
 * Use `create(ShipSchema)` to create a new message.
 */
export declare const ShipSchema: GenMessage<Ship>;
/**
 * @generated from enum tidelog.v1.Ship.Orientation
 */
export declare enum Ship_Orientation {
    /**
     * @generated from enum value: ORIENTATION_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * From the bow to the right.
     *
     * @generated from enum value: ORIENTATION_HORIZONTAL = 1;
     */
    HORIZONTAL = 1,
    /**
     * From the bow downwards.
     *
     * @generated from enum value: ORIENTATION_VERTICAL = 2;
     */
    VERTICAL = 2
}
/**
 * Describes the enum tidelog.v1.Ship.Orientation.
 */
export declare const Ship_OrientationSchema: GenEnum<Ship_Orientation>;
/**
 * @generated from message tidelog.v1.BattleshipMove
 */
export type BattleshipMove = Message<"tidelog.v1.BattleshipMove"> & {
    /**
     * @generated from oneof tidelog.v1.BattleshipMove.action
     */
    action: {
        /**
         * @generated from field: tidelog.v1.BattleshipMove.PlaceFleet place_fleet = 1;
         */
        value: BattleshipMove_PlaceFleet;
        case: "placeFleet";
    } | {
        /**
         * @generated from field: tidelog.v1.BattleshipMove.Fire fire = 2;
         */
        value: BattleshipMove_Fire;
        case: "fire";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.BattleshipMove.
 * Use `create(BattleshipMoveSchema)` to create a new message.
 */
export declare const BattleshipMoveSchema: GenMessage<BattleshipMove>;
/**
 * @generated from message tidelog.v1.BattleshipMove.PlaceFleet
 */
export type BattleshipMove_PlaceFleet = Message<"tidelog.v1.BattleshipMove.PlaceFleet"> & {
    /**
     * @generated from field: repeated tidelog.v1.Ship ships = 1;
     */
    ships: Ship[];
    /**
     * Has the server place, at random, every ship that `ships` leaves out.
     *
     * @generated from field: bool fill_randomly = 2;
     */
    fillRandomly: boolean;
};
/**
 * Describes the message tidelog.v1.BattleshipMove.PlaceFleet.
 * Use `create(BattleshipMove_PlaceFleetSchema)` to create a new message.
 */
export declare const BattleshipMove_PlaceFleetSchema: GenMessage<BattleshipMove_PlaceFleet>;
/**
 * @generated from message tidelog.v1.BattleshipMove.Fire
 */
export type BattleshipMove_Fire = Message<"tidelog.v1.BattleshipMove.Fire"> & {
    /**
     * Exactly `shots_per_turn` distinct cells, none fired at before.
     *
     * @generated from field: repeated tidelog.v1.Cell targets = 1;
     */
    targets: Cell[];
};
/**
 * Describes the message tidelog.v1.BattleshipMove.Fire.
 * Use `create(BattleshipMove_FireSchema)` to create a new message.
 */
export declare const BattleshipMove_FireSchema: GenMessage<BattleshipMove_Fire>;
/**
 * @generated from message tidelog.v1.Shot
 */
export type Shot = Message<"tidelog.v1.Shot"> & {
    /**
     * @generated from field: tidelog.v1.Cell target = 1;
     */
    target?: Cell | undefined;
    /**
     * @generated from field: tidelog.v1.Shot.Outcome outcome = 2;
     */
    outcome: Shot_Outcome;
    /**
     * The ship struck, where the rules' naming tells it.
     *
     * @generated from field: string ship = 3;
     */
    ship: string;
};
/**
 * Describes the message tidelog.v1.Shot.
 * Use `create(ShotSchema)` to create a new message.
 */
export declare const ShotSchema: GenMessage<Shot>;
/**
 * @generated from enum tidelog.v1.Shot.Outcome
 */
export declare enum Shot_Outcome {
    /**
     * @generated from enum value: OUTCOME_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: OUTCOME_MISS = 1;
     */
    MISS = 1,
    /**
     * @generated from enum value: OUTCOME_HIT = 2;
     */
    HIT = 2,
    /**
     * The hit that sank a ship: in a salvo, the last one listed on that ship.
     *
     * @generated from enum value: OUTCOME_SUNK = 3;
     */
    SUNK = 3
}
/**
 * Describes the enum tidelog.v1.Shot.Outcome.
 */
export declare const Shot_OutcomeSchema: GenEnum<Shot_Outcome>;
/**
 * Where a seat's ships lie.
 *
 * @generated from message tidelog.v1.Fleet
 */
export type Fleet = Message<"tidelog.v1.Fleet"> & {
    /**
     * Secret: empty for other viewers until the game is over.
     *
     * @generated from field: repeated tidelog.v1.Ship ships = 1;
     */
    ships: Ship[];
    /**
     * Public from the start: shows afterwards that the ships never moved.
     *
     * @generated from field: string commitment = 2;
     */
    commitment: string;
    /**
     * Secret like `ships`. With them, it reproduces `commitment`.
     *
     * @generated from field: string salt = 3;
     */
    salt: string;
};
/**
 * Describes the message tidelog.v1.Fleet.
 * Use `create(FleetSchema)` to create a new message.
 */
export declare const FleetSchema: GenMessage<Fleet>;
/**
 * @generated from message tidelog.v1.BattleshipEvent
 */
export type BattleshipEvent = Message<"tidelog.v1.BattleshipEvent"> & {
    /**
     * @generated from oneof tidelog.v1.BattleshipEvent.kind
     */
    kind: {
        /**
         * @generated from field: tidelog.v1.Fleet fleet_placed = 1;
         */
        value: Fleet;
        case: "fleetPlaced";
    } | {
        /**
         * @generated from field: tidelog.v1.BattleshipEvent.ShotsFired shots_fired = 2;
         */
        value: BattleshipEvent_ShotsFired;
        case: "shotsFired";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message tidelog.v1.BattleshipEvent.
 * Use `create(BattleshipEventSchema)` to create a new message.
 */
export declare const BattleshipEventSchema: GenMessage<BattleshipEvent>;
/**
 * @generated from message tidelog.v1.BattleshipEvent.ShotsFired
 */
export type BattleshipEvent_ShotsFired = Message<"tidelog.v1.BattleshipEvent.ShotsFired"> & {
    /**
     * @generated from field: repeated tidelog.v1.Shot shots = 1;
     */
    shots: Shot[];
};
/**
 * Describes the message tidelog.v1.BattleshipEvent.ShotsFired.
 * Use `create(BattleshipEvent_ShotsFiredSchema)` to create a new message.
 */
export declare const BattleshipEvent_ShotsFiredSchema: GenMessage<BattleshipEvent_ShotsFired>;
/**
 * A position, as one viewer may see it.
 *
 * @generated from message tidelog.v1.BattleshipState
 */
export type BattleshipState = Message<"tidelog.v1.BattleshipState"> & {
    /**
     * @generated from field: tidelog.v1.BattleshipState.Phase phase = 1;
     */
    phase: BattleshipState_Phase;
    /**
     * By seat.
     *
     * @generated from field: repeated tidelog.v1.BattleshipState.Side sides = 2;
     */
    sides: BattleshipState_Side[];
};
/**
 * Describes the message tidelog.v1.BattleshipState.
 * Use `create(BattleshipStateSchema)` to create a new message.
 */
export declare const BattleshipStateSchema: GenMessage<BattleshipState>;
/**
 * @generated from message tidelog.v1.BattleshipState.Side
 */
export type BattleshipState_Side = Message<"tidelog.v1.BattleshipState.Side"> & {
    /**
     * The ship grid. Unset until the seat has placed its fleet.
     *
     * @generated from field: tidelog.v1.Fleet fleet = 1;
     */
    fleet?: Fleet | undefined;
    /**
     * The target grid: this seat's shots at the other, oldest first.
     *
     * @generated from field: repeated tidelog.v1.Shot shots = 2;
     */
    shots: Shot[];
    /**
     * Names of this seat's ships that are still afloat.
     *
     * @generated from field: repeated string afloat = 3;
     */
    afloat: string[];
    /**
     * How many targets this seat's next `Fire` must name.
     *
     * @generated from field: uint32 shots_per_turn = 4;
     */
    shotsPerTurn: number;
};
/**
 * Describes the message tidelog.v1.BattleshipState.Side.
 * Use `create(BattleshipState_SideSchema)` to create a new message.
 */
export declare const BattleshipState_SideSchema: GenMessage<BattleshipState_Side>;
/**
 * @generated from enum tidelog.v1.BattleshipState.Phase
 */
export declare enum BattleshipState_Phase {
    /**
     * @generated from enum value: PHASE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Both seats place their fleets, in either order.
     *
     * @generated from enum value: PHASE_PLACEMENT = 1;
     */
    PLACEMENT = 1,
    /**
     * @generated from enum value: PHASE_BATTLE = 2;
     */
    BATTLE = 2
}
/**
 * Describes the enum tidelog.v1.BattleshipState.Phase.
 */
export declare const BattleshipState_PhaseSchema: GenEnum<BattleshipState_Phase>;
/**
 * A seat's shooting so far. Its `Score.total` is `hits`.
 *
 * @generated from message tidelog.v1.BattleshipScore
 */
export type BattleshipScore = Message<"tidelog.v1.BattleshipScore"> & {
    /**
     * @generated from field: uint32 shots = 1;
     */
    shots: number;
    /**
     * @generated from field: uint32 hits = 2;
     */
    hits: number;
    /**
     * @generated from field: uint32 ships_sunk = 3;
     */
    shipsSunk: number;
};
/**
 * Describes the message tidelog.v1.BattleshipScore.
 * Use `create(BattleshipScoreSchema)` to create a new message.
 */
export declare const BattleshipScoreSchema: GenMessage<BattleshipScore>;
