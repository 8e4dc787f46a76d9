from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from tidelog.v1 import chat_service_pb2 as _chat_service_pb2
from tidelog.v1 import event_pb2 as _event_pb2
from tidelog.v1 import game_pb2 as _game_pb2
from tidelog.v1 import move_pb2 as _move_pb2
from tidelog.v1 import review_pb2 as _review_pb2
from tidelog.v1 import tournament_pb2 as _tournament_pb2
from tidelog.v1 import tournament_service_pb2 as _tournament_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SeatRequest(_message.Message):
    __slots__ = ("caller", "bot", "invited_player_id", "player_id")
    CALLER_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    INVITED_PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    caller: bool
    bot: _game_pb2.BotLevel
    invited_player_id: str
    player_id: str
    def __init__(self, caller: bool = ..., bot: _Optional[_Union[_game_pb2.BotLevel, str]] = ..., invited_player_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class CreateGameRequest(_message.Message):
    __slots__ = ("settings", "seats", "seed", "request_id")
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    settings: _game_pb2.Settings
    seats: _containers.RepeatedCompositeFieldContainer[SeatRequest]
    seed: int
    request_id: str
    def __init__(self, settings: _Optional[_Union[_game_pb2.Settings, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[SeatRequest, _Mapping]]] = ..., seed: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class CreateGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class JoinGameRequest(_message.Message):
    __slots__ = ("game_id", "seat", "code")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    code: str
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., code: _Optional[str] = ...) -> None: ...

class JoinGameResponse(_message.Message):
    __slots__ = ("game", "seat")
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    seat: int
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., seat: _Optional[int] = ...) -> None: ...

class LeaveGameRequest(_message.Message):
    __slots__ = ("game_id", "seat")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ...) -> None: ...

class LeaveGameResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class FindGameRequest(_message.Message):
    __slots__ = ("settings", "seat_count", "max_rating_gap", "request_id", "while_watching")
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SEAT_COUNT_FIELD_NUMBER: _ClassVar[int]
    MAX_RATING_GAP_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    WHILE_WATCHING_FIELD_NUMBER: _ClassVar[int]
    settings: _game_pb2.Settings
    seat_count: int
    max_rating_gap: int
    request_id: str
    while_watching: bool
    def __init__(self, settings: _Optional[_Union[_game_pb2.Settings, _Mapping]] = ..., seat_count: _Optional[int] = ..., max_rating_gap: _Optional[int] = ..., request_id: _Optional[str] = ..., while_watching: bool = ...) -> None: ...

class FindGameResponse(_message.Message):
    __slots__ = ("game", "seat")
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    seat: int
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., seat: _Optional[int] = ...) -> None: ...

class GetGameRequest(_message.Message):
    __slots__ = ("game_id", "at_sequence", "viewpoint")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AT_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    VIEWPOINT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    at_sequence: int
    viewpoint: _game_pb2.Viewpoint
    def __init__(self, game_id: _Optional[str] = ..., at_sequence: _Optional[int] = ..., viewpoint: _Optional[_Union[_game_pb2.Viewpoint, _Mapping]] = ...) -> None: ...

class GetGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "kind", "status", "player_id", "my_turn", "labels", "custom_game", "creator_id", "tournament_id", "joinable")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    MY_TURN_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_GAME_FIELD_NUMBER: _ClassVar[int]
    CREATOR_ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    JOINABLE_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    kind: _game_pb2.GameKind
    status: _game_pb2.Game.Status
    player_id: str
    my_turn: bool
    labels: _containers.ScalarMap[str, str]
    custom_game: str
    creator_id: str
    tournament_id: str
    joinable: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., kind: _Optional[_Union[_game_pb2.GameKind, str]] = ..., status: _Optional[_Union[_game_pb2.Game.Status, str]] = ..., player_id: _Optional[str] = ..., my_turn: bool = ..., labels: _Optional[_Mapping[str, str]] = ..., custom_game: _Optional[str] = ..., creator_id: _Optional[str] = ..., tournament_id: _Optional[str] = ..., joinable: bool = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games", "next_page_token")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_game_pb2.Game]
    next_page_token: str
    def __init__(self, games: _Optional[_Iterable[_Union[_game_pb2.Game, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class MakeMoveRequest(_message.Message):
    __slots__ = ("game_id", "seat", "move", "request_id", "expected_sequence", "include_game", "validate_only", "seen_sequence")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_GAME_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    SEEN_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    move: _move_pb2.Move
    request_id: str
    expected_sequence: int
    include_game: bool
    validate_only: bool
    seen_sequence: int
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., move: _Optional[_Union[_move_pb2.Move, _Mapping]] = ..., request_id: _Optional[str] = ..., expected_sequence: _Optional[int] = ..., include_game: bool = ..., validate_only: bool = ..., seen_sequence: _Optional[int] = ...) -> None: ...

class MakeMoveResponse(_message.Message):
    __slots__ = ("events", "game")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_event_pb2.Event]
    game: _game_pb2.Game
    def __init__(self, events: _Optional[_Iterable[_Union[_event_pb2.Event, _Mapping]]] = ..., game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class SuggestMoveRequest(_message.Message):
    __slots__ = ("game_id", "seat", "level")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    level: _game_pb2.BotLevel
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., level: _Optional[_Union[_game_pb2.BotLevel, str]] = ...) -> None: ...

class SuggestMoveResponse(_message.Message):
    __slots__ = ("move", "text")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    move: _move_pb2.Move
    text: str
    def __init__(self, move: _Optional[_Union[_move_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class ResignRequest(_message.Message):
    __slots__ = ("game_id", "seat", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class ResignResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class ProposeRequest(_message.Message):
    __slots__ = ("game_id", "seat", "kind", "request_id", "pause")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    kind: _game_pb2.Proposal.Kind
    request_id: str
    pause: _duration_pb2.Duration
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., kind: _Optional[_Union[_game_pb2.Proposal.Kind, str]] = ..., request_id: _Optional[str] = ..., pause: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class ProposeResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class AnswerProposalRequest(_message.Message):
    __slots__ = ("game_id", "seat", "proposal_sequence", "accept", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PROPOSAL_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    ACCEPT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    proposal_sequence: int
    accept: bool
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., proposal_sequence: _Optional[int] = ..., accept: bool = ..., request_id: _Optional[str] = ...) -> None: ...

class AnswerProposalResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class WatchGameRequest(_message.Message):
    __slots__ = ("game_id", "after_sequence", "viewpoint", "include_game", "heartbeat", "include_text")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    VIEWPOINT_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_GAME_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_TEXT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    after_sequence: int
    viewpoint: _game_pb2.Viewpoint
    include_game: bool
    heartbeat: _duration_pb2.Duration
    include_text: bool
    def __init__(self, game_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., viewpoint: _Optional[_Union[_game_pb2.Viewpoint, _Mapping]] = ..., include_game: bool = ..., heartbeat: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., include_text: bool = ...) -> None: ...

class WatchGameResponse(_message.Message):
    __slots__ = ("event", "game", "text")
    EVENT_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    event: _event_pb2.Event
    game: _game_pb2.Game
    text: str
    def __init__(self, event: _Optional[_Union[_event_pb2.Event, _Mapping]] = ..., game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class WatchMyGamesRequest(_message.Message):
    __slots__ = ("heartbeat",)
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    heartbeat: _duration_pb2.Duration
    def __init__(self, heartbeat: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchMyGamesResponse(_message.Message):
    __slots__ = ("game", "caught_up", "removed_game_id")
    GAME_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_UP_FIELD_NUMBER: _ClassVar[int]
    REMOVED_GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    caught_up: bool
    removed_game_id: str
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., caught_up: bool = ..., removed_game_id: _Optional[str] = ...) -> None: ...

class ReplayGameRequest(_message.Message):
    __slots__ = ("game_id", "after_sequence", "to_sequence", "viewpoint", "events_only", "include_text")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TO_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    VIEWPOINT_FIELD_NUMBER: _ClassVar[int]
    EVENTS_ONLY_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_TEXT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    after_sequence: int
    to_sequence: int
    viewpoint: _game_pb2.Viewpoint
    events_only: bool
    include_text: bool
    def __init__(self, game_id: _Optional[str] = ..., after_sequence: _Optional[int] = ..., to_sequence: _Optional[int] = ..., viewpoint: _Optional[_Union[_game_pb2.Viewpoint, _Mapping]] = ..., events_only: bool = ..., include_text: bool = ...) -> None: ...

class ReplayGameResponse(_message.Message):
    __slots__ = ("event", "game", "text")
    EVENT_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    event: _event_pb2.Event
    game: _game_pb2.Game
    text: str
    def __init__(self, event: _Optional[_Union[_event_pb2.Event, _Mapping]] = ..., game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class RenderGameRequest(_message.Message):
    __slots__ = ("game_id", "at_sequence", "viewpoint", "format", "width")
    class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        FORMAT_UNSPECIFIED: _ClassVar[RenderGameRequest.Format]
        FORMAT_TEXT: _ClassVar[RenderGameRequest.Format]
        FORMAT_SVG: _ClassVar[RenderGameRequest.Format]
        FORMAT_PNG: _ClassVar[RenderGameRequest.Format]
    FORMAT_UNSPECIFIED: RenderGameRequest.Format
    FORMAT_TEXT: RenderGameRequest.Format
    FORMAT_SVG: RenderGameRequest.Format
    FORMAT_PNG: RenderGameRequest.Format
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AT_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    VIEWPOINT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    at_sequence: int
    viewpoint: _game_pb2.Viewpoint
    format: RenderGameRequest.Format
    width: int
    def __init__(self, game_id: _Optional[str] = ..., at_sequence: _Optional[int] = ..., viewpoint: _Optional[_Union[_game_pb2.Viewpoint, _Mapping]] = ..., format: _Optional[_Union[RenderGameRequest.Format, str]] = ..., width: _Optional[int] = ...) -> None: ...

class RenderGameResponse(_message.Message):
    __slots__ = ("content", "image")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    content: str
    image: bytes
    def __init__(self, content: _Optional[str] = ..., image: _Optional[bytes] = ...) -> None: ...

class ForkGameRequest(_message.Message):
    __slots__ = ("game_id", "at_sequence", "seats", "request_id", "settings")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    AT_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    at_sequence: int
    seats: _containers.RepeatedCompositeFieldContainer[SeatRequest]
    request_id: str
    settings: _game_pb2.Settings
    def __init__(self, game_id: _Optional[str] = ..., at_sequence: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[SeatRequest, _Mapping]]] = ..., request_id: _Optional[str] = ..., settings: _Optional[_Union[_game_pb2.Settings, _Mapping]] = ...) -> None: ...

class ForkGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class RematchGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class RematchGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class ExportGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class ExportGameResponse(_message.Message):
    __slots__ = ("record",)
    RECORD_FIELD_NUMBER: _ClassVar[int]
    record: _event_pb2.GameRecord
    def __init__(self, record: _Optional[_Union[_event_pb2.GameRecord, _Mapping]] = ...) -> None: ...

class ImportGameRequest(_message.Message):
    __slots__ = ("record", "request_id")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    record: _event_pb2.GameRecord
    request_id: str
    def __init__(self, record: _Optional[_Union[_event_pb2.GameRecord, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class ImportGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class DeleteGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class DeleteGameResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class AdjudicateGameRequest(_message.Message):
    __slots__ = ("game_id", "ranks", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    ranks: _containers.RepeatedScalarFieldContainer[int]
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., ranks: _Optional[_Iterable[int]] = ..., request_id: _Optional[str] = ...) -> None: ...

class AdjudicateGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class GiveTimeRequest(_message.Message):
    __slots__ = ("game_id", "seat", "time", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    time: _duration_pb2.Duration
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., time: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class GiveTimeResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class WatchAllGamesRequest(_message.Message):
    __slots__ = ("cursor", "from_now", "until_caught_up", "labels", "heartbeat")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    FROM_NOW_FIELD_NUMBER: _ClassVar[int]
    UNTIL_CAUGHT_UP_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    from_now: bool
    until_caught_up: bool
    labels: _containers.ScalarMap[str, str]
    heartbeat: _duration_pb2.Duration
    def __init__(self, cursor: _Optional[str] = ..., from_now: bool = ..., until_caught_up: bool = ..., labels: _Optional[_Mapping[str, str]] = ..., heartbeat: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchAllGamesResponse(_message.Message):
    __slots__ = ("cursor", "event", "game", "text", "caught_up", "deleted_game_id", "tournament")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_UP_FIELD_NUMBER: _ClassVar[int]
    DELETED_GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    event: _event_pb2.Event
    game: _game_pb2.Game
    text: str
    caught_up: bool
    deleted_game_id: str
    tournament: _tournament_pb2.Tournament
    def __init__(self, cursor: _Optional[str] = ..., event: _Optional[_Union[_event_pb2.Event, _Mapping]] = ..., game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., text: _Optional[str] = ..., caught_up: bool = ..., deleted_game_id: _Optional[str] = ..., tournament: _Optional[_Union[_tournament_pb2.Tournament, _Mapping]] = ...) -> None: ...

class CustomGame(_message.Message):
    __slots__ = ("name", "title", "version", "min_seats", "max_seats", "open", "bot_levels", "about", "options", "cooperative")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    MIN_SEATS_FIELD_NUMBER: _ClassVar[int]
    MAX_SEATS_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVELS_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    COOPERATIVE_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    version: str
    min_seats: int
    max_seats: int
    open: bool
    bot_levels: _containers.RepeatedScalarFieldContainer[_game_pb2.BotLevel]
    about: str
    options: _struct_pb2.Struct
    cooperative: bool
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., version: _Optional[str] = ..., min_seats: _Optional[int] = ..., max_seats: _Optional[int] = ..., open: bool = ..., bot_levels: _Optional[_Iterable[_Union[_game_pb2.BotLevel, str]]] = ..., about: _Optional[str] = ..., options: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., cooperative: bool = ...) -> None: ...

class ListCustomGamesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListCustomGamesResponse(_message.Message):
    __slots__ = ("games",)
    GAMES_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[CustomGame]
    def __init__(self, games: _Optional[_Iterable[_Union[CustomGame, _Mapping]]] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ("tag", "watch", "move", "unwatch", "token", "my_games", "tournament", "chat", "presence")
    TAG_FIELD_NUMBER: _ClassVar[int]
    WATCH_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    UNWATCH_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    MY_GAMES_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    PRESENCE_FIELD_NUMBER: _ClassVar[int]
    tag: int
    watch: WatchGameRequest
    move: MakeMoveRequest
    unwatch: bool
    token: str
    my_games: WatchMyGamesRequest
    tournament: _tournament_service_pb2.WatchTournamentRequest
    chat: _chat_service_pb2.WatchChatRequest
    presence: WatchPresenceRequest
    def __init__(self, tag: _Optional[int] = ..., watch: _Optional[_Union[WatchGameRequest, _Mapping]] = ..., move: _Optional[_Union[MakeMoveRequest, _Mapping]] = ..., unwatch: bool = ..., token: _Optional[str] = ..., my_games: _Optional[_Union[WatchMyGamesRequest, _Mapping]] = ..., tournament: _Optional[_Union[_tournament_service_pb2.WatchTournamentRequest, _Mapping]] = ..., chat: _Optional[_Union[_chat_service_pb2.WatchChatRequest, _Mapping]] = ..., presence: _Optional[_Union[WatchPresenceRequest, _Mapping]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("tag", "watched", "moved", "done", "refused", "my_games", "tournament", "chat", "presence")
    class Refused(_message.Message):
        __slots__ = ("code", "reason", "message", "metadata")
        class MetadataEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: str
            def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
        CODE_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        MESSAGE_FIELD_NUMBER: _ClassVar[int]
        METADATA_FIELD_NUMBER: _ClassVar[int]
        code: int
        reason: str
        message: str
        metadata: _containers.ScalarMap[str, str]
        def __init__(self, code: _Optional[int] = ..., reason: _Optional[str] = ..., message: _Optional[str] = ..., metadata: _Optional[_Mapping[str, str]] = ...) -> None: ...
    TAG_FIELD_NUMBER: _ClassVar[int]
    WATCHED_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    REFUSED_FIELD_NUMBER: _ClassVar[int]
    MY_GAMES_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    PRESENCE_FIELD_NUMBER: _ClassVar[int]
    tag: int
    watched: WatchGameResponse
    moved: MakeMoveResponse
    done: bool
    refused: PlayResponse.Refused
    my_games: WatchMyGamesResponse
    tournament: _tournament_service_pb2.WatchTournamentResponse
    chat: _chat_service_pb2.WatchChatResponse
    presence: WatchPresenceResponse
    def __init__(self, tag: _Optional[int] = ..., watched: _Optional[_Union[WatchGameResponse, _Mapping]] = ..., moved: _Optional[_Union[MakeMoveResponse, _Mapping]] = ..., done: bool = ..., refused: _Optional[_Union[PlayResponse.Refused, _Mapping]] = ..., my_games: _Optional[_Union[WatchMyGamesResponse, _Mapping]] = ..., tournament: _Optional[_Union[_tournament_service_pb2.WatchTournamentResponse, _Mapping]] = ..., chat: _Optional[_Union[_chat_service_pb2.WatchChatResponse, _Mapping]] = ..., presence: _Optional[_Union[WatchPresenceResponse, _Mapping]] = ...) -> None: ...

class StartGameRequest(_message.Message):
    __slots__ = ("game_id", "bot", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    bot: _game_pb2.BotLevel
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., bot: _Optional[_Union[_game_pb2.BotLevel, str]] = ..., request_id: _Optional[str] = ...) -> None: ...

class StartGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class UndoMoveRequest(_message.Message):
    __slots__ = ("game_id", "seat", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., request_id: _Optional[str] = ...) -> None: ...

class UndoMoveResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class PauseGameRequest(_message.Message):
    __slots__ = ("game_id", "pause", "request_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    pause: _duration_pb2.Duration
    request_id: str
    def __init__(self, game_id: _Optional[str] = ..., pause: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class PauseGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class AnnulGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class AnnulGameResponse(_message.Message):
    __slots__ = ("game",)
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class UpgradeGamesRequest(_message.Message):
    __slots__ = ("custom_game", "game_ids")
    CUSTOM_GAME_FIELD_NUMBER: _ClassVar[int]
    GAME_IDS_FIELD_NUMBER: _ClassVar[int]
    custom_game: str
    game_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, custom_game: _Optional[str] = ..., game_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class UpgradeGamesResponse(_message.Message):
    __slots__ = ("upgraded", "failed_game_ids")
    UPGRADED_FIELD_NUMBER: _ClassVar[int]
    FAILED_GAME_IDS_FIELD_NUMBER: _ClassVar[int]
    upgraded: int
    failed_game_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, upgraded: _Optional[int] = ..., failed_game_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class WatchPresenceRequest(_message.Message):
    __slots__ = ("game_id", "heartbeat")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    heartbeat: _duration_pb2.Duration
    def __init__(self, game_id: _Optional[str] = ..., heartbeat: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchPresenceResponse(_message.Message):
    __slots__ = ("presence",)
    class Presence(_message.Message):
        __slots__ = ("seats", "spectators")
        SEATS_FIELD_NUMBER: _ClassVar[int]
        SPECTATORS_FIELD_NUMBER: _ClassVar[int]
        seats: _containers.RepeatedScalarFieldContainer[int]
        spectators: int
        def __init__(self, seats: _Optional[_Iterable[int]] = ..., spectators: _Optional[int] = ...) -> None: ...
    PRESENCE_FIELD_NUMBER: _ClassVar[int]
    presence: WatchPresenceResponse.Presence
    def __init__(self, presence: _Optional[_Union[WatchPresenceResponse.Presence, _Mapping]] = ...) -> None: ...
