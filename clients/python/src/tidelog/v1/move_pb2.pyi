from tidelog.v1 import battleship_pb2 as _battleship_pb2
from tidelog.v1 import blue_lagoon_pb2 as _blue_lagoon_pb2
from tidelog.v1 import custom_pb2 as _custom_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Move(_message.Message):
    __slots__ = ("text", "battleship", "blue_lagoon", "custom")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BATTLESHIP_FIELD_NUMBER: _ClassVar[int]
    BLUE_LAGOON_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    text: str
    battleship: _battleship_pb2.BattleshipMove
    blue_lagoon: _blue_lagoon_pb2.BlueLagoonMove
    custom: _custom_pb2.CustomMove
    def __init__(self, text: _Optional[str] = ..., battleship: _Optional[_Union[_battleship_pb2.BattleshipMove, _Mapping]] = ..., blue_lagoon: _Optional[_Union[_blue_lagoon_pb2.BlueLagoonMove, _Mapping]] = ..., custom: _Optional[_Union[_custom_pb2.CustomMove, _Mapping]] = ...) -> None: ...
