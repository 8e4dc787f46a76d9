from tidelog.v1 import battleship_pb2 as _battleship_pb2
from tidelog.v1 import blue_lagoon_pb2 as _blue_lagoon_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Score(_message.Message):
    __slots__ = ("total", "battleship", "blue_lagoon")
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    BATTLESHIP_FIELD_NUMBER: _ClassVar[int]
    BLUE_LAGOON_FIELD_NUMBER: _ClassVar[int]
    total: int
    battleship: _battleship_pb2.BattleshipScore
    blue_lagoon: _blue_lagoon_pb2.BlueLagoonScore
    def __init__(self, total: _Optional[int] = ..., battleship: _Optional[_Union[_battleship_pb2.BattleshipScore, _Mapping]] = ..., blue_lagoon: _Optional[_Union[_blue_lagoon_pb2.BlueLagoonScore, _Mapping]] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ("reason", "winners", "ranks", "rating_changes", "teams")
    class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REASON_UNSPECIFIED: _ClassVar[Outcome.Reason]
        REASON_COMPLETED: _ClassVar[Outcome.Reason]
        REASON_RESIGNATION: _ClassVar[Outcome.Reason]
        REASON_TIMEOUT: _ClassVar[Outcome.Reason]
        REASON_DRAW_AGREED: _ClassVar[Outcome.Reason]
        REASON_ABORTED: _ClassVar[Outcome.Reason]
        REASON_ADJUDICATED: _ClassVar[Outcome.Reason]
    REASON_UNSPECIFIED: Outcome.Reason
    REASON_COMPLETED: Outcome.Reason
    REASON_RESIGNATION: Outcome.Reason
    REASON_TIMEOUT: Outcome.Reason
    REASON_DRAW_AGREED: Outcome.Reason
    REASON_ABORTED: Outcome.Reason
    REASON_ADJUDICATED: Outcome.Reason
    class Team(_message.Message):
        __slots__ = ("seats",)
        SEATS_FIELD_NUMBER: _ClassVar[int]
        seats: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, seats: _Optional[_Iterable[int]] = ...) -> None: ...
    REASON_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    RATING_CHANGES_FIELD_NUMBER: _ClassVar[int]
    TEAMS_FIELD_NUMBER: _ClassVar[int]
    reason: Outcome.Reason
    winners: _containers.RepeatedScalarFieldContainer[int]
    ranks: _containers.RepeatedScalarFieldContainer[int]
    rating_changes: _containers.RepeatedScalarFieldContainer[float]
    teams: _containers.RepeatedCompositeFieldContainer[Outcome.Team]
    def __init__(self, reason: _Optional[_Union[Outcome.Reason, str]] = ..., winners: _Optional[_Iterable[int]] = ..., ranks: _Optional[_Iterable[int]] = ..., rating_changes: _Optional[_Iterable[float]] = ..., teams: _Optional[_Iterable[_Union[Outcome.Team, _Mapping]]] = ...) -> None: ...
