from tidelog.v1 import cell_pb2 as _cell_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Item(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ITEM_UNSPECIFIED: _ClassVar[Item]
    ITEM_COCONUT: _ClassVar[Item]
    ITEM_BAMBOO: _ClassVar[Item]
    ITEM_WATER: _ClassVar[Item]
    ITEM_PRECIOUS_STONE: _ClassVar[Item]
    ITEM_STATUETTE: _ClassVar[Item]

class Piece(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PIECE_UNSPECIFIED: _ClassVar[Piece]
    PIECE_SETTLER: _ClassVar[Piece]
    PIECE_VILLAGE: _ClassVar[Piece]

class LagoonPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LAGOON_PHASE_UNSPECIFIED: _ClassVar[LagoonPhase]
    LAGOON_PHASE_EXPLORATION: _ClassVar[LagoonPhase]
    LAGOON_PHASE_SETTLEMENT: _ClassVar[LagoonPhase]
ITEM_UNSPECIFIED: Item
ITEM_COCONUT: Item
ITEM_BAMBOO: Item
ITEM_WATER: Item
ITEM_PRECIOUS_STONE: Item
ITEM_STATUETTE: Item
PIECE_UNSPECIFIED: Piece
PIECE_SETTLER: Piece
PIECE_VILLAGE: Piece
LAGOON_PHASE_UNSPECIFIED: LagoonPhase
LAGOON_PHASE_EXPLORATION: LagoonPhase
LAGOON_PHASE_SETTLEMENT: LagoonPhase

class BlueLagoonRules(_message.Message):
    __slots__ = ("map", "generate", "deals", "variant")
    class Variant(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        VARIANT_UNSPECIFIED: _ClassVar[BlueLagoonRules.Variant]
        VARIANT_STANDARD: _ClassVar[BlueLagoonRules.Variant]
        VARIANT_FRESH_START: _ClassVar[BlueLagoonRules.Variant]
    VARIANT_UNSPECIFIED: BlueLagoonRules.Variant
    VARIANT_STANDARD: BlueLagoonRules.Variant
    VARIANT_FRESH_START: BlueLagoonRules.Variant
    class Generator(_message.Message):
        __slots__ = ("rows", "islands", "seed")
        ROWS_FIELD_NUMBER: _ClassVar[int]
        ISLANDS_FIELD_NUMBER: _ClassVar[int]
        SEED_FIELD_NUMBER: _ClassVar[int]
        rows: int
        islands: int
        seed: int
        def __init__(self, rows: _Optional[int] = ..., islands: _Optional[int] = ..., seed: _Optional[int] = ...) -> None: ...
    MAP_FIELD_NUMBER: _ClassVar[int]
    GENERATE_FIELD_NUMBER: _ClassVar[int]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    map: LagoonMap
    generate: BlueLagoonRules.Generator
    deals: _containers.RepeatedCompositeFieldContainer[Deal]
    variant: BlueLagoonRules.Variant
    def __init__(self, map: _Optional[_Union[LagoonMap, _Mapping]] = ..., generate: _Optional[_Union[BlueLagoonRules.Generator, _Mapping]] = ..., deals: _Optional[_Iterable[_Union[Deal, _Mapping]]] = ..., variant: _Optional[_Union[BlueLagoonRules.Variant, str]] = ...) -> None: ...

class LagoonMap(_message.Message):
    __slots__ = ("rows", "islands", "stone_circles")
    class Island(_message.Message):
        __slots__ = ("points", "cells")
        POINTS_FIELD_NUMBER: _ClassVar[int]
        CELLS_FIELD_NUMBER: _ClassVar[int]
        points: int
        cells: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
        def __init__(self, points: _Optional[int] = ..., cells: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ...) -> None: ...
    ROWS_FIELD_NUMBER: _ClassVar[int]
    ISLANDS_FIELD_NUMBER: _ClassVar[int]
    STONE_CIRCLES_FIELD_NUMBER: _ClassVar[int]
    rows: int
    islands: _containers.RepeatedCompositeFieldContainer[LagoonMap.Island]
    stone_circles: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
    def __init__(self, rows: _Optional[int] = ..., islands: _Optional[_Iterable[_Union[LagoonMap.Island, _Mapping]]] = ..., stone_circles: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ...) -> None: ...

class PlacedItem(_message.Message):
    __slots__ = ("cell", "item")
    CELL_FIELD_NUMBER: _ClassVar[int]
    ITEM_FIELD_NUMBER: _ClassVar[int]
    cell: _cell_pb2.Cell
    item: Item
    def __init__(self, cell: _Optional[_Union[_cell_pb2.Cell, _Mapping]] = ..., item: _Optional[_Union[Item, str]] = ...) -> None: ...

class Deal(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[PlacedItem]
    def __init__(self, items: _Optional[_Iterable[_Union[PlacedItem, _Mapping]]] = ...) -> None: ...

class BlueLagoonMove(_message.Message):
    __slots__ = ("piece", "cell")
    PIECE_FIELD_NUMBER: _ClassVar[int]
    CELL_FIELD_NUMBER: _ClassVar[int]
    piece: Piece
    cell: _cell_pb2.Cell
    def __init__(self, piece: _Optional[_Union[Piece, str]] = ..., cell: _Optional[_Union[_cell_pb2.Cell, _Mapping]] = ...) -> None: ...

class BlueLagoonEvent(_message.Message):
    __slots__ = ("phase_started", "piece_placed", "phase_scored")
    class PhaseStarted(_message.Message):
        __slots__ = ("phase", "deal", "next_deal_commitment", "salt", "next_deal", "next_salt")
        PHASE_FIELD_NUMBER: _ClassVar[int]
        DEAL_FIELD_NUMBER: _ClassVar[int]
        NEXT_DEAL_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
        SALT_FIELD_NUMBER: _ClassVar[int]
        NEXT_DEAL_FIELD_NUMBER: _ClassVar[int]
        NEXT_SALT_FIELD_NUMBER: _ClassVar[int]
        phase: LagoonPhase
        deal: Deal
        next_deal_commitment: str
        salt: str
        next_deal: Deal
        next_salt: str
        def __init__(self, phase: _Optional[_Union[LagoonPhase, str]] = ..., deal: _Optional[_Union[Deal, _Mapping]] = ..., next_deal_commitment: _Optional[str] = ..., salt: _Optional[str] = ..., next_deal: _Optional[_Union[Deal, _Mapping]] = ..., next_salt: _Optional[str] = ...) -> None: ...
    class PiecePlaced(_message.Message):
        __slots__ = ("piece", "cell", "claimed")
        PIECE_FIELD_NUMBER: _ClassVar[int]
        CELL_FIELD_NUMBER: _ClassVar[int]
        CLAIMED_FIELD_NUMBER: _ClassVar[int]
        piece: Piece
        cell: _cell_pb2.Cell
        claimed: Item
        def __init__(self, piece: _Optional[_Union[Piece, str]] = ..., cell: _Optional[_Union[_cell_pb2.Cell, _Mapping]] = ..., claimed: _Optional[_Union[Item, str]] = ...) -> None: ...
    class PhaseScored(_message.Message):
        __slots__ = ("phase", "scores")
        PHASE_FIELD_NUMBER: _ClassVar[int]
        SCORES_FIELD_NUMBER: _ClassVar[int]
        phase: LagoonPhase
        scores: _containers.RepeatedCompositeFieldContainer[PhaseScore]
        def __init__(self, phase: _Optional[_Union[LagoonPhase, str]] = ..., scores: _Optional[_Iterable[_Union[PhaseScore, _Mapping]]] = ...) -> None: ...
    PHASE_STARTED_FIELD_NUMBER: _ClassVar[int]
    PIECE_PLACED_FIELD_NUMBER: _ClassVar[int]
    PHASE_SCORED_FIELD_NUMBER: _ClassVar[int]
    phase_started: BlueLagoonEvent.PhaseStarted
    piece_placed: BlueLagoonEvent.PiecePlaced
    phase_scored: BlueLagoonEvent.PhaseScored
    def __init__(self, phase_started: _Optional[_Union[BlueLagoonEvent.PhaseStarted, _Mapping]] = ..., piece_placed: _Optional[_Union[BlueLagoonEvent.PiecePlaced, _Mapping]] = ..., phase_scored: _Optional[_Union[BlueLagoonEvent.PhaseScored, _Mapping]] = ...) -> None: ...

class BlueLagoonState(_message.Message):
    __slots__ = ("phase", "tribes", "items", "settler_targets", "village_targets")
    class Tribe(_message.Message):
        __slots__ = ("settlers", "villages", "settlers_left", "villages_left", "items")
        SETTLERS_FIELD_NUMBER: _ClassVar[int]
        VILLAGES_FIELD_NUMBER: _ClassVar[int]
        SETTLERS_LEFT_FIELD_NUMBER: _ClassVar[int]
        VILLAGES_LEFT_FIELD_NUMBER: _ClassVar[int]
        ITEMS_FIELD_NUMBER: _ClassVar[int]
        settlers: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
        villages: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
        settlers_left: int
        villages_left: int
        items: _containers.RepeatedScalarFieldContainer[Item]
        def __init__(self, settlers: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ..., villages: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ..., settlers_left: _Optional[int] = ..., villages_left: _Optional[int] = ..., items: _Optional[_Iterable[_Union[Item, str]]] = ...) -> None: ...
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TRIBES_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SETTLER_TARGETS_FIELD_NUMBER: _ClassVar[int]
    VILLAGE_TARGETS_FIELD_NUMBER: _ClassVar[int]
    phase: LagoonPhase
    tribes: _containers.RepeatedCompositeFieldContainer[BlueLagoonState.Tribe]
    items: _containers.RepeatedCompositeFieldContainer[PlacedItem]
    settler_targets: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
    village_targets: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
    def __init__(self, phase: _Optional[_Union[LagoonPhase, str]] = ..., tribes: _Optional[_Iterable[_Union[BlueLagoonState.Tribe, _Mapping]]] = ..., items: _Optional[_Iterable[_Union[PlacedItem, _Mapping]]] = ..., settler_targets: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ..., village_targets: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ...) -> None: ...

class PhaseScore(_message.Message):
    __slots__ = ("islands", "links", "majorities", "resources", "statuettes")
    ISLANDS_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    MAJORITIES_FIELD_NUMBER: _ClassVar[int]
    RESOURCES_FIELD_NUMBER: _ClassVar[int]
    STATUETTES_FIELD_NUMBER: _ClassVar[int]
    islands: int
    links: int
    majorities: int
    resources: int
    statuettes: int
    def __init__(self, islands: _Optional[int] = ..., links: _Optional[int] = ..., majorities: _Optional[int] = ..., resources: _Optional[int] = ..., statuettes: _Optional[int] = ...) -> None: ...

class BlueLagoonScore(_message.Message):
    __slots__ = ("phases", "current")
    PHASES_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    phases: _containers.RepeatedCompositeFieldContainer[PhaseScore]
    current: PhaseScore
    def __init__(self, phases: _Optional[_Iterable[_Union[PhaseScore, _Mapping]]] = ..., current: _Optional[_Union[PhaseScore, _Mapping]] = ...) -> None: ...
