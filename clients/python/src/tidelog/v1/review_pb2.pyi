from tidelog.v1 import move_pb2 as _move_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RatedMove(_message.Message):
    __slots__ = ("move", "text", "value")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    move: _move_pb2.Move
    text: str
    value: float
    def __init__(self, move: _Optional[_Union[_move_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...

class AnalyzePositionRequest(_message.Message):
    __slots__ = ("game_id", "at_sequence", "line", "seat", "max_moves")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AT_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MAX_MOVES_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    at_sequence: int
    line: _containers.RepeatedCompositeFieldContainer[_move_pb2.Move]
    seat: int
    max_moves: int
    def __init__(self, game_id: _Optional[str] = ..., at_sequence: _Optional[int] = ..., line: _Optional[_Iterable[_Union[_move_pb2.Move, _Mapping]]] = ..., seat: _Optional[int] = ..., max_moves: _Optional[int] = ...) -> None: ...

class AnalyzePositionResponse(_message.Message):
    __slots__ = ("seat", "moves", "uncertain")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    UNCERTAIN_FIELD_NUMBER: _ClassVar[int]
    seat: int
    moves: _containers.RepeatedCompositeFieldContainer[RatedMove]
    uncertain: bool
    def __init__(self, seat: _Optional[int] = ..., moves: _Optional[_Iterable[_Union[RatedMove, _Mapping]]] = ..., uncertain: bool = ...) -> None: ...

class ReviewGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class ReviewGameResponse(_message.Message):
    __slots__ = ("sequence", "seat", "played", "best", "verdict", "summaries")
    class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        VERDICT_UNSPECIFIED: _ClassVar[ReviewGameResponse.Verdict]
        VERDICT_GOOD: _ClassVar[ReviewGameResponse.Verdict]
        VERDICT_INACCURACY: _ClassVar[ReviewGameResponse.Verdict]
        VERDICT_MISTAKE: _ClassVar[ReviewGameResponse.Verdict]
        VERDICT_BLUNDER: _ClassVar[ReviewGameResponse.Verdict]
        VERDICT_UNCERTAIN: _ClassVar[ReviewGameResponse.Verdict]
    VERDICT_UNSPECIFIED: ReviewGameResponse.Verdict
    VERDICT_GOOD: ReviewGameResponse.Verdict
    VERDICT_INACCURACY: ReviewGameResponse.Verdict
    VERDICT_MISTAKE: ReviewGameResponse.Verdict
    VERDICT_BLUNDER: ReviewGameResponse.Verdict
    VERDICT_UNCERTAIN: ReviewGameResponse.Verdict
    class Summary(_message.Message):
        __slots__ = ("accuracy", "inaccuracies", "mistakes", "blunders", "luck", "judged_moves")
        ACCURACY_FIELD_NUMBER: _ClassVar[int]
        INACCURACIES_FIELD_NUMBER: _ClassVar[int]
        MISTAKES_FIELD_NUMBER: _ClassVar[int]
        BLUNDERS_FIELD_NUMBER: _ClassVar[int]
        LUCK_FIELD_NUMBER: _ClassVar[int]
        JUDGED_MOVES_FIELD_NUMBER: _ClassVar[int]
        accuracy: float
        inaccuracies: int
        mistakes: int
        blunders: int
        luck: float
        judged_moves: int
        def __init__(self, accuracy: _Optional[float] = ..., inaccuracies: _Optional[int] = ..., mistakes: _Optional[int] = ..., blunders: _Optional[int] = ..., luck: _Optional[float] = ..., judged_moves: _Optional[int] = ...) -> None: ...
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    BEST_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    seat: int
    played: RatedMove
    best: RatedMove
    verdict: ReviewGameResponse.Verdict
    summaries: _containers.RepeatedCompositeFieldContainer[ReviewGameResponse.Summary]
    def __init__(self, sequence: _Optional[int] = ..., seat: _Optional[int] = ..., played: _Optional[_Union[RatedMove, _Mapping]] = ..., best: _Optional[_Union[RatedMove, _Mapping]] = ..., verdict: _Optional[_Union[ReviewGameResponse.Verdict, str]] = ..., summaries: _Optional[_Iterable[_Union[ReviewGameResponse.Summary, _Mapping]]] = ...) -> None: ...
