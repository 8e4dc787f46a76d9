from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tidelog.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Tournament(_message.Message):
    __slots__ = ("id", "name", "format", "status", "settings", "organiser_id", "round", "rounds", "start_time", "standings", "pairings", "update_time", "next_round_time")
    class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        FORMAT_UNSPECIFIED: _ClassVar[Tournament.Format]
        FORMAT_ROUND_ROBIN: _ClassVar[Tournament.Format]
        FORMAT_SWISS: _ClassVar[Tournament.Format]
        FORMAT_KNOCKOUT: _ClassVar[Tournament.Format]
    FORMAT_UNSPECIFIED: Tournament.Format
    FORMAT_ROUND_ROBIN: Tournament.Format
    FORMAT_SWISS: Tournament.Format
    FORMAT_KNOCKOUT: Tournament.Format
    class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATUS_UNSPECIFIED: _ClassVar[Tournament.Status]
        STATUS_OPEN: _ClassVar[Tournament.Status]
        STATUS_RUNNING: _ClassVar[Tournament.Status]
        STATUS_FINISHED: _ClassVar[Tournament.Status]
        STATUS_CANCELLED: _ClassVar[Tournament.Status]
    STATUS_UNSPECIFIED: Tournament.Status
    STATUS_OPEN: Tournament.Status
    STATUS_RUNNING: Tournament.Status
    STATUS_FINISHED: Tournament.Status
    STATUS_CANCELLED: Tournament.Status
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    ORGANISER_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    PAIRINGS_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    NEXT_ROUND_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    format: Tournament.Format
    status: Tournament.Status
    settings: _game_pb2.Settings
    organiser_id: str
    round: int
    rounds: int
    start_time: _timestamp_pb2.Timestamp
    standings: _containers.RepeatedCompositeFieldContainer[Standing]
    pairings: _containers.RepeatedCompositeFieldContainer[Pairing]
    update_time: _timestamp_pb2.Timestamp
    next_round_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., format: _Optional[_Union[Tournament.Format, str]] = ..., status: _Optional[_Union[Tournament.Status, str]] = ..., settings: _Optional[_Union[_game_pb2.Settings, _Mapping]] = ..., organiser_id: _Optional[str] = ..., round: _Optional[int] = ..., rounds: _Optional[int] = ..., start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., standings: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ..., pairings: _Optional[_Iterable[_Union[Pairing, _Mapping]]] = ..., update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., next_round_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ("rank", "player_id", "name", "points", "tie_break", "wins", "draws", "losses", "withdrawn", "disqualified", "seed")
    RANK_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAK_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    rank: int
    player_id: str
    name: str
    points: float
    tie_break: float
    wins: int
    draws: int
    losses: int
    withdrawn: bool
    disqualified: bool
    seed: int
    def __init__(self, rank: _Optional[int] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ..., points: _Optional[float] = ..., tie_break: _Optional[float] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., withdrawn: bool = ..., disqualified: bool = ..., seed: _Optional[int] = ...) -> None: ...

class Pairing(_message.Message):
    __slots__ = ("number", "round", "player_ids", "game_id", "result", "set_by_organiser", "forfeit")
    class Result(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        RESULT_UNSPECIFIED: _ClassVar[Pairing.Result]
        RESULT_FIRST_WINS: _ClassVar[Pairing.Result]
        RESULT_SECOND_WINS: _ClassVar[Pairing.Result]
        RESULT_DRAW: _ClassVar[Pairing.Result]
        RESULT_BOTH_LOSE: _ClassVar[Pairing.Result]
        RESULT_BYE: _ClassVar[Pairing.Result]
    RESULT_UNSPECIFIED: Pairing.Result
    RESULT_FIRST_WINS: Pairing.Result
    RESULT_SECOND_WINS: Pairing.Result
    RESULT_DRAW: Pairing.Result
    RESULT_BOTH_LOSE: Pairing.Result
    RESULT_BYE: Pairing.Result
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    SET_BY_ORGANISER_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_FIELD_NUMBER: _ClassVar[int]
    number: int
    round: int
    player_ids: _containers.RepeatedScalarFieldContainer[str]
    game_id: str
    result: Pairing.Result
    set_by_organiser: bool
    forfeit: bool
    def __init__(self, number: _Optional[int] = ..., round: _Optional[int] = ..., player_ids: _Optional[_Iterable[str]] = ..., game_id: _Optional[str] = ..., result: _Optional[_Union[Pairing.Result, str]] = ..., set_by_organiser: bool = ..., forfeit: bool = ...) -> None: ...
