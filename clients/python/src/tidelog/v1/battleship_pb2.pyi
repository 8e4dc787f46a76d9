from tidelog.v1 import cell_pb2 as _cell_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BattleshipRules(_message.Message):
    __slots__ = ("variant", "naming", "board_size", "fleet")
    class Variant(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        VARIANT_UNSPECIFIED: _ClassVar[BattleshipRules.Variant]
        VARIANT_CLASSIC: _ClassVar[BattleshipRules.Variant]
        VARIANT_SALVO: _ClassVar[BattleshipRules.Variant]
    VARIANT_UNSPECIFIED: BattleshipRules.Variant
    VARIANT_CLASSIC: BattleshipRules.Variant
    VARIANT_SALVO: BattleshipRules.Variant
    class Naming(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        NAMING_UNSPECIFIED: _ClassVar[BattleshipRules.Naming]
        NAMING_ON_SINKING: _ClassVar[BattleshipRules.Naming]
        NAMING_ON_HIT: _ClassVar[BattleshipRules.Naming]
    NAMING_UNSPECIFIED: BattleshipRules.Naming
    NAMING_ON_SINKING: BattleshipRules.Naming
    NAMING_ON_HIT: BattleshipRules.Naming
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    NAMING_FIELD_NUMBER: _ClassVar[int]
    BOARD_SIZE_FIELD_NUMBER: _ClassVar[int]
    FLEET_FIELD_NUMBER: _ClassVar[int]
    variant: BattleshipRules.Variant
    naming: BattleshipRules.Naming
    board_size: int
    fleet: _containers.RepeatedCompositeFieldContainer[ShipClass]
    def __init__(self, variant: _Optional[_Union[BattleshipRules.Variant, str]] = ..., naming: _Optional[_Union[BattleshipRules.Naming, str]] = ..., board_size: _Optional[int] = ..., fleet: _Optional[_Iterable[_Union[ShipClass, _Mapping]]] = ...) -> None: ...

class ShipClass(_message.Message):
    __slots__ = ("name", "length")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    name: str
    length: int
    def __init__(self, name: _Optional[str] = ..., length: _Optional[int] = ...) -> None: ...

class Ship(_message.Message):
    __slots__ = ("name", "bow", "orientation")
    class Orientation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        ORIENTATION_UNSPECIFIED: _ClassVar[Ship.Orientation]
        ORIENTATION_HORIZONTAL: _ClassVar[Ship.Orientation]
        ORIENTATION_VERTICAL: _ClassVar[Ship.Orientation]
    ORIENTATION_UNSPECIFIED: Ship.Orientation
    ORIENTATION_HORIZONTAL: Ship.Orientation
    ORIENTATION_VERTICAL: Ship.Orientation
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOW_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    name: str
    bow: _cell_pb2.Cell
    orientation: Ship.Orientation
    def __init__(self, name: _Optional[str] = ..., bow: _Optional[_Union[_cell_pb2.Cell, _Mapping]] = ..., orientation: _Optional[_Union[Ship.Orientation, str]] = ...) -> None: ...

class BattleshipMove(_message.Message):
    __slots__ = ("place_fleet", "fire")
    class PlaceFleet(_message.Message):
        __slots__ = ("ships", "fill_randomly")
        SHIPS_FIELD_NUMBER: _ClassVar[int]
        FILL_RANDOMLY_FIELD_NUMBER: _ClassVar[int]
        ships: _containers.RepeatedCompositeFieldContainer[Ship]
        fill_randomly: bool
        def __init__(self, ships: _Optional[_Iterable[_Union[Ship, _Mapping]]] = ..., fill_randomly: bool = ...) -> None: ...
    class Fire(_message.Message):
        __slots__ = ("targets",)
        TARGETS_FIELD_NUMBER: _ClassVar[int]
        targets: _containers.RepeatedCompositeFieldContainer[_cell_pb2.Cell]
        def __init__(self, targets: _Optional[_Iterable[_Union[_cell_pb2.Cell, _Mapping]]] = ...) -> None: ...
    PLACE_FLEET_FIELD_NUMBER: _ClassVar[int]
    FIRE_FIELD_NUMBER: _ClassVar[int]
    place_fleet: BattleshipMove.PlaceFleet
    fire: BattleshipMove.Fire
    def __init__(self, place_fleet: _Optional[_Union[BattleshipMove.PlaceFleet, _Mapping]] = ..., fire: _Optional[_Union[BattleshipMove.Fire, _Mapping]] = ...) -> None: ...

class Shot(_message.Message):
    __slots__ = ("target", "outcome", "ship")
    class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        OUTCOME_UNSPECIFIED: _ClassVar[Shot.Outcome]
        OUTCOME_MISS: _ClassVar[Shot.Outcome]
        OUTCOME_HIT: _ClassVar[Shot.Outcome]
        OUTCOME_SUNK: _ClassVar[Shot.Outcome]
    OUTCOME_UNSPECIFIED: Shot.Outcome
    OUTCOME_MISS: Shot.Outcome
    OUTCOME_HIT: Shot.Outcome
    OUTCOME_SUNK: Shot.Outcome
    TARGET_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    target: _cell_pb2.Cell
    outcome: Shot.Outcome
    ship: str
    def __init__(self, target: _Optional[_Union[_cell_pb2.Cell, _Mapping]] = ..., outcome: _Optional[_Union[Shot.Outcome, str]] = ..., ship: _Optional[str] = ...) -> None: ...

class Fleet(_message.Message):
    __slots__ = ("ships", "commitment", "salt")
    SHIPS_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    SALT_FIELD_NUMBER: _ClassVar[int]
    ships: _containers.RepeatedCompositeFieldContainer[Ship]
    commitment: str
    salt: str
    def __init__(self, ships: _Optional[_Iterable[_Union[Ship, _Mapping]]] = ..., commitment: _Optional[str] = ..., salt: _Optional[str] = ...) -> None: ...

class BattleshipEvent(_message.Message):
    __slots__ = ("fleet_placed", "shots_fired")
    class ShotsFired(_message.Message):
        __slots__ = ("shots",)
        SHOTS_FIELD_NUMBER: _ClassVar[int]
        shots: _containers.RepeatedCompositeFieldContainer[Shot]
        def __init__(self, shots: _Optional[_Iterable[_Union[Shot, _Mapping]]] = ...) -> None: ...
    FLEET_PLACED_FIELD_NUMBER: _ClassVar[int]
    SHOTS_FIRED_FIELD_NUMBER: _ClassVar[int]
    fleet_placed: Fleet
    shots_fired: BattleshipEvent.ShotsFired
    def __init__(self, fleet_placed: _Optional[_Union[Fleet, _Mapping]] = ..., shots_fired: _Optional[_Union[BattleshipEvent.ShotsFired, _Mapping]] = ...) -> None: ...

class BattleshipState(_message.Message):
    __slots__ = ("phase", "sides")
    class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PHASE_UNSPECIFIED: _ClassVar[BattleshipState.Phase]
        PHASE_PLACEMENT: _ClassVar[BattleshipState.Phase]
        PHASE_BATTLE: _ClassVar[BattleshipState.Phase]
    PHASE_UNSPECIFIED: BattleshipState.Phase
    PHASE_PLACEMENT: BattleshipState.Phase
    PHASE_BATTLE: BattleshipState.Phase
    class Side(_message.Message):
        __slots__ = ("fleet", "shots", "afloat", "shots_per_turn")
        FLEET_FIELD_NUMBER: _ClassVar[int]
        SHOTS_FIELD_NUMBER: _ClassVar[int]
        AFLOAT_FIELD_NUMBER: _ClassVar[int]
        SHOTS_PER_TURN_FIELD_NUMBER: _ClassVar[int]
        fleet: Fleet
        shots: _containers.RepeatedCompositeFieldContainer[Shot]
        afloat: _containers.RepeatedScalarFieldContainer[str]
        shots_per_turn: int
        def __init__(self, fleet: _Optional[_Union[Fleet, _Mapping]] = ..., shots: _Optional[_Iterable[_Union[Shot, _Mapping]]] = ..., afloat: _Optional[_Iterable[str]] = ..., shots_per_turn: _Optional[int] = ...) -> None: ...
    PHASE_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    phase: BattleshipState.Phase
    sides: _containers.RepeatedCompositeFieldContainer[BattleshipState.Side]
    def __init__(self, phase: _Optional[_Union[BattleshipState.Phase, str]] = ..., sides: _Optional[_Iterable[_Union[BattleshipState.Side, _Mapping]]] = ...) -> None: ...

class BattleshipScore(_message.Message):
    __slots__ = ("shots", "hits", "ships_sunk")
    SHOTS_FIELD_NUMBER: _ClassVar[int]
    HITS_FIELD_NUMBER: _ClassVar[int]
    SHIPS_SUNK_FIELD_NUMBER: _ClassVar[int]
    shots: int
    hits: int
    ships_sunk: int
    def __init__(self, shots: _Optional[int] = ..., hits: _Optional[int] = ..., ships_sunk: _Optional[int] = ...) -> None: ...
