from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class ErrorReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ERROR_REASON_UNSPECIFIED: _ClassVar[ErrorReason]
    ERROR_REASON_INVALID_FIELD: _ClassVar[ErrorReason]
    ERROR_REASON_ILLEGAL_MOVE: _ClassVar[ErrorReason]
    ERROR_REASON_REQUEST_ID_REUSED: _ClassVar[ErrorReason]
    ERROR_REASON_INVALID_RECORD: _ClassVar[ErrorReason]
    ERROR_REASON_INVALID_TOKEN: _ClassVar[ErrorReason]
    ERROR_REASON_NOT_YOUR_SEAT: _ClassVar[ErrorReason]
    ERROR_REASON_NOT_ALLOWED: _ClassVar[ErrorReason]
    ERROR_REASON_GAME_NOT_FOUND: _ClassVar[ErrorReason]
    ERROR_REASON_PLAYER_NOT_FOUND: _ClassVar[ErrorReason]
    ERROR_REASON_NOT_YOUR_TURN: _ClassVar[ErrorReason]
    ERROR_REASON_WRONG_STATUS: _ClassVar[ErrorReason]
    ERROR_REASON_SEAT_TAKEN: _ClassVar[ErrorReason]
    ERROR_REASON_PROPOSAL_UNAVAILABLE: _ClassVar[ErrorReason]
    ERROR_REASON_STALE_SEQUENCE: _ClassVar[ErrorReason]
    ERROR_REASON_SEQUENCE_OUT_OF_RANGE: _ClassVar[ErrorReason]
    ERROR_REASON_LIMIT_REACHED: _ClassVar[ErrorReason]
    ERROR_REASON_TRY_AGAIN: _ClassVar[ErrorReason]
    ERROR_REASON_CORRUPT_LOG: _ClassVar[ErrorReason]
    ERROR_REASON_RULES_FAILED: _ClassVar[ErrorReason]
    ERROR_REASON_UNKNOWN_RULES: _ClassVar[ErrorReason]
    ERROR_REASON_SUSPENDED: _ClassVar[ErrorReason]
    ERROR_REASON_CURSOR_EXPIRED: _ClassVar[ErrorReason]
    ERROR_REASON_TOURNAMENT_NOT_FOUND: _ClassVar[ErrorReason]
ERROR_REASON_UNSPECIFIED: ErrorReason
ERROR_REASON_INVALID_FIELD: ErrorReason
ERROR_REASON_ILLEGAL_MOVE: ErrorReason
ERROR_REASON_REQUEST_ID_REUSED: ErrorReason
ERROR_REASON_INVALID_RECORD: ErrorReason
ERROR_REASON_INVALID_TOKEN: ErrorReason
ERROR_REASON_NOT_YOUR_SEAT: ErrorReason
ERROR_REASON_NOT_ALLOWED: ErrorReason
ERROR_REASON_GAME_NOT_FOUND: ErrorReason
ERROR_REASON_PLAYER_NOT_FOUND: ErrorReason
ERROR_REASON_NOT_YOUR_TURN: ErrorReason
ERROR_REASON_WRONG_STATUS: ErrorReason
ERROR_REASON_SEAT_TAKEN: ErrorReason
ERROR_REASON_PROPOSAL_UNAVAILABLE: ErrorReason
ERROR_REASON_STALE_SEQUENCE: ErrorReason
ERROR_REASON_SEQUENCE_OUT_OF_RANGE: ErrorReason
ERROR_REASON_LIMIT_REACHED: ErrorReason
ERROR_REASON_TRY_AGAIN: ErrorReason
ERROR_REASON_CORRUPT_LOG: ErrorReason
ERROR_REASON_RULES_FAILED: ErrorReason
ERROR_REASON_UNKNOWN_RULES: ErrorReason
ERROR_REASON_SUSPENDED: ErrorReason
ERROR_REASON_CURSOR_EXPIRED: ErrorReason
ERROR_REASON_TOURNAMENT_NOT_FOUND: ErrorReason
