from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CustomRules(_message.Message):
    __slots__ = ("name", "options", "version", "contract")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: _struct_pb2.Struct
    version: str
    contract: int
    def __init__(self, name: _Optional[str] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., version: _Optional[str] = ..., contract: _Optional[int] = ...) -> None: ...

class CustomMove(_message.Message):
    __slots__ = ("value",)
    VALUE_FIELD_NUMBER: _ClassVar[int]
    value: _struct_pb2.Value
    def __init__(self, value: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ...) -> None: ...

class CustomEvent(_message.Message):
    __slots__ = ("move", "move_text", "announcement", "change", "draws", "lines", "cause")
    class Cause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        CAUSE_UNSPECIFIED: _ClassVar[CustomEvent.Cause]
        CAUSE_PHASE_TIMEOUT: _ClassVar[CustomEvent.Cause]
        CAUSE_HIDDEN_MOVE: _ClassVar[CustomEvent.Cause]
    CAUSE_UNSPECIFIED: CustomEvent.Cause
    CAUSE_PHASE_TIMEOUT: CustomEvent.Cause
    CAUSE_HIDDEN_MOVE: CustomEvent.Cause
    class Line(_message.Message):
        __slots__ = ("text", "to")
        TEXT_FIELD_NUMBER: _ClassVar[int]
        TO_FIELD_NUMBER: _ClassVar[int]
        text: str
        to: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, text: _Optional[str] = ..., to: _Optional[_Iterable[int]] = ...) -> None: ...
    MOVE_FIELD_NUMBER: _ClassVar[int]
    MOVE_TEXT_FIELD_NUMBER: _ClassVar[int]
    ANNOUNCEMENT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    move: CustomMove
    move_text: str
    announcement: _struct_pb2.Value
    change: bytes
    draws: _containers.RepeatedScalarFieldContainer[int]
    lines: _containers.RepeatedCompositeFieldContainer[CustomEvent.Line]
    cause: CustomEvent.Cause
    def __init__(self, move: _Optional[_Union[CustomMove, _Mapping]] = ..., move_text: _Optional[str] = ..., announcement: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., change: _Optional[bytes] = ..., draws: _Optional[_Iterable[int]] = ..., lines: _Optional[_Iterable[_Union[CustomEvent.Line, _Mapping]]] = ..., cause: _Optional[_Union[CustomEvent.Cause, str]] = ...) -> None: ...

class CustomState(_message.Message):
    __slots__ = ("view", "choices", "state", "seat", "phase", "phase_deadline", "can_undo")
    class Choices(_message.Message):
        __slots__ = ("seat", "moves", "texts")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        MOVES_FIELD_NUMBER: _ClassVar[int]
        TEXTS_FIELD_NUMBER: _ClassVar[int]
        seat: int
        moves: _containers.RepeatedCompositeFieldContainer[CustomMove]
        texts: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, seat: _Optional[int] = ..., moves: _Optional[_Iterable[_Union[CustomMove, _Mapping]]] = ..., texts: _Optional[_Iterable[str]] = ...) -> None: ...
    VIEW_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    PHASE_DEADLINE_FIELD_NUMBER: _ClassVar[int]
    CAN_UNDO_FIELD_NUMBER: _ClassVar[int]
    view: _struct_pb2.Value
    choices: _containers.RepeatedCompositeFieldContainer[CustomState.Choices]
    state: _struct_pb2.Value
    seat: int
    phase: str
    phase_deadline: _timestamp_pb2.Timestamp
    can_undo: bool
    def __init__(self, view: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., choices: _Optional[_Iterable[_Union[CustomState.Choices, _Mapping]]] = ..., state: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., seat: _Optional[int] = ..., phase: _Optional[str] = ..., phase_deadline: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., can_undo: bool = ...) -> None: ...
