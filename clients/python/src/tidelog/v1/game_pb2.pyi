from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tidelog.v1 import battleship_pb2 as _battleship_pb2
from tidelog.v1 import blue_lagoon_pb2 as _blue_lagoon_pb2
from tidelog.v1 import custom_pb2 as _custom_pb2
from tidelog.v1 import score_pb2 as _score_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GameKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GAME_KIND_UNSPECIFIED: _ClassVar[GameKind]
    GAME_KIND_BATTLESHIP: _ClassVar[GameKind]
    GAME_KIND_BLUE_LAGOON: _ClassVar[GameKind]
    GAME_KIND_CUSTOM: _ClassVar[GameKind]

class BotLevel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    BOT_LEVEL_UNSPECIFIED: _ClassVar[BotLevel]
    BOT_LEVEL_RANDOM: _ClassVar[BotLevel]
    BOT_LEVEL_CASUAL: _ClassVar[BotLevel]
    BOT_LEVEL_STRONG: _ClassVar[BotLevel]
    BOT_LEVEL_EXPERT: _ClassVar[BotLevel]
GAME_KIND_UNSPECIFIED: GameKind
GAME_KIND_BATTLESHIP: GameKind
GAME_KIND_BLUE_LAGOON: GameKind
GAME_KIND_CUSTOM: GameKind
BOT_LEVEL_UNSPECIFIED: BotLevel
BOT_LEVEL_RANDOM: BotLevel
BOT_LEVEL_CASUAL: BotLevel
BOT_LEVEL_STRONG: BotLevel
BOT_LEVEL_EXPERT: BotLevel

class Game(_message.Message):
    __slots__ = ("id", "kind", "status", "sequence", "settings", "seats", "seats_to_move", "scores", "outcome", "battleship", "blue_lagoon", "custom", "create_time", "update_time", "creator_id", "scripted", "proposal", "parent_id", "rematch_id", "imported", "server_time", "tournament_id", "seats_that_may_move", "paused_until", "join_code", "annulled")
    class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATUS_UNSPECIFIED: _ClassVar[Game.Status]
        STATUS_WAITING: _ClassVar[Game.Status]
        STATUS_PLAYING: _ClassVar[Game.Status]
        STATUS_FINISHED: _ClassVar[Game.Status]
    STATUS_UNSPECIFIED: Game.Status
    STATUS_WAITING: Game.Status
    STATUS_PLAYING: Game.Status
    STATUS_FINISHED: Game.Status
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEATS_TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    BATTLESHIP_FIELD_NUMBER: _ClassVar[int]
    BLUE_LAGOON_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    CREATOR_ID_FIELD_NUMBER: _ClassVar[int]
    SCRIPTED_FIELD_NUMBER: _ClassVar[int]
    PROPOSAL_FIELD_NUMBER: _ClassVar[int]
    PARENT_ID_FIELD_NUMBER: _ClassVar[int]
    REMATCH_ID_FIELD_NUMBER: _ClassVar[int]
    IMPORTED_FIELD_NUMBER: _ClassVar[int]
    SERVER_TIME_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SEATS_THAT_MAY_MOVE_FIELD_NUMBER: _ClassVar[int]
    PAUSED_UNTIL_FIELD_NUMBER: _ClassVar[int]
    JOIN_CODE_FIELD_NUMBER: _ClassVar[int]
    ANNULLED_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: GameKind
    status: Game.Status
    sequence: int
    settings: Settings
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    seats_to_move: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedCompositeFieldContainer[_score_pb2.Score]
    outcome: _score_pb2.Outcome
    battleship: _battleship_pb2.BattleshipState
    blue_lagoon: _blue_lagoon_pb2.BlueLagoonState
    custom: _custom_pb2.CustomState
    create_time: _timestamp_pb2.Timestamp
    update_time: _timestamp_pb2.Timestamp
    creator_id: str
    scripted: bool
    proposal: Proposal
    parent_id: str
    rematch_id: str
    imported: bool
    server_time: _timestamp_pb2.Timestamp
    tournament_id: str
    seats_that_may_move: _containers.RepeatedScalarFieldContainer[int]
    paused_until: _timestamp_pb2.Timestamp
    join_code: str
    annulled: bool
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[GameKind, str]] = ..., status: _Optional[_Union[Game.Status, str]] = ..., sequence: _Optional[int] = ..., settings: _Optional[_Union[Settings, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., seats_to_move: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[_Union[_score_pb2.Score, _Mapping]]] = ..., outcome: _Optional[_Union[_score_pb2.Outcome, _Mapping]] = ..., battleship: _Optional[_Union[_battleship_pb2.BattleshipState, _Mapping]] = ..., blue_lagoon: _Optional[_Union[_blue_lagoon_pb2.BlueLagoonState, _Mapping]] = ..., custom: _Optional[_Union[_custom_pb2.CustomState, _Mapping]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., creator_id: _Optional[str] = ..., scripted: bool = ..., proposal: _Optional[_Union[Proposal, _Mapping]] = ..., parent_id: _Optional[str] = ..., rematch_id: _Optional[str] = ..., imported: bool = ..., server_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., tournament_id: _Optional[str] = ..., seats_that_may_move: _Optional[_Iterable[int]] = ..., paused_until: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., join_code: _Optional[str] = ..., annulled: bool = ...) -> None: ...

class Settings(_message.Message):
    __slots__ = ("visibility", "first_seat", "clock", "rated", "labels", "join_by_code", "ladder", "battleship", "blue_lagoon", "custom")
    class Visibility(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        VISIBILITY_UNSPECIFIED: _ClassVar[Settings.Visibility]
        VISIBILITY_UNLISTED: _ClassVar[Settings.Visibility]
        VISIBILITY_PUBLIC: _ClassVar[Settings.Visibility]
        VISIBILITY_PRIVATE: _ClassVar[Settings.Visibility]
    VISIBILITY_UNSPECIFIED: Settings.Visibility
    VISIBILITY_UNLISTED: Settings.Visibility
    VISIBILITY_PUBLIC: Settings.Visibility
    VISIBILITY_PRIVATE: Settings.Visibility
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    VISIBILITY_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEAT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    JOIN_BY_CODE_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    BATTLESHIP_FIELD_NUMBER: _ClassVar[int]
    BLUE_LAGOON_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    visibility: Settings.Visibility
    first_seat: int
    clock: Clock
    rated: bool
    labels: _containers.ScalarMap[str, str]
    join_by_code: bool
    ladder: str
    battleship: _battleship_pb2.BattleshipRules
    blue_lagoon: _blue_lagoon_pb2.BlueLagoonRules
    custom: _custom_pb2.CustomRules
    def __init__(self, visibility: _Optional[_Union[Settings.Visibility, str]] = ..., first_seat: _Optional[int] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., rated: bool = ..., labels: _Optional[_Mapping[str, str]] = ..., join_by_code: bool = ..., ladder: _Optional[str] = ..., battleship: _Optional[_Union[_battleship_pb2.BattleshipRules, _Mapping]] = ..., blue_lagoon: _Optional[_Union[_blue_lagoon_pb2.BlueLagoonRules, _Mapping]] = ..., custom: _Optional[_Union[_custom_pb2.CustomRules, _Mapping]] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ("initial", "increment", "per_move", "on_timeout")
    class OnTimeout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        ON_TIMEOUT_UNSPECIFIED: _ClassVar[Clock.OnTimeout]
        ON_TIMEOUT_FORFEIT: _ClassVar[Clock.OnTimeout]
        ON_TIMEOUT_AUTO_MOVE: _ClassVar[Clock.OnTimeout]
    ON_TIMEOUT_UNSPECIFIED: Clock.OnTimeout
    ON_TIMEOUT_FORFEIT: Clock.OnTimeout
    ON_TIMEOUT_AUTO_MOVE: Clock.OnTimeout
    INITIAL_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    PER_MOVE_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    initial: _duration_pb2.Duration
    increment: _duration_pb2.Duration
    per_move: _duration_pb2.Duration
    on_timeout: Clock.OnTimeout
    def __init__(self, initial: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., increment: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., per_move: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., on_timeout: _Optional[_Union[Clock.OnTimeout, str]] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ("player_id", "bot", "invited_player_id", "name", "out", "time_left", "deadline", "turn_start_time", "external_id", "eliminated")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    INVITED_PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OUT_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    TURN_START_TIME_FIELD_NUMBER: _ClassVar[int]
    EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
    ELIMINATED_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    bot: BotLevel
    invited_player_id: str
    name: str
    out: bool
    time_left: _duration_pb2.Duration
    deadline: _timestamp_pb2.Timestamp
    turn_start_time: _timestamp_pb2.Timestamp
    external_id: str
    eliminated: bool
    def __init__(self, player_id: _Optional[str] = ..., bot: _Optional[_Union[BotLevel, str]] = ..., invited_player_id: _Optional[str] = ..., name: _Optional[str] = ..., out: bool = ..., time_left: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., deadline: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., turn_start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., external_id: _Optional[str] = ..., eliminated: bool = ...) -> None: ...

class Proposal(_message.Message):
    __slots__ = ("kind", "agreed", "sequence", "pause")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Proposal.Kind]
        KIND_DRAW: _ClassVar[Proposal.Kind]
        KIND_ABORT: _ClassVar[Proposal.Kind]
        KIND_TAKEBACK: _ClassVar[Proposal.Kind]
        KIND_PAUSE: _ClassVar[Proposal.Kind]
        KIND_RESUME: _ClassVar[Proposal.Kind]
    KIND_UNSPECIFIED: Proposal.Kind
    KIND_DRAW: Proposal.Kind
    KIND_ABORT: Proposal.Kind
    KIND_TAKEBACK: Proposal.Kind
    KIND_PAUSE: Proposal.Kind
    KIND_RESUME: Proposal.Kind
    KIND_FIELD_NUMBER: _ClassVar[int]
    AGREED_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    kind: Proposal.Kind
    agreed: _containers.RepeatedScalarFieldContainer[int]
    sequence: int
    pause: _duration_pb2.Duration
    def __init__(self, kind: _Optional[_Union[Proposal.Kind, str]] = ..., agreed: _Optional[_Iterable[int]] = ..., sequence: _Optional[int] = ..., pause: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Viewpoint(_message.Message):
    __slots__ = ("seat", "spectator")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SPECTATOR_FIELD_NUMBER: _ClassVar[int]
    seat: int
    spectator: bool
    def __init__(self, seat: _Optional[int] = ..., spectator: bool = ...) -> None: ...
