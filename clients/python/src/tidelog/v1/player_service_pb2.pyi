from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tidelog.v1 import chat_service_pb2 as _chat_service_pb2
from tidelog.v1 import game_pb2 as _game_pb2
from tidelog.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Player(_message.Message):
    __slots__ = ("id", "name", "age", "ratings", "external_id", "suspended", "blocked_player_ids")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    AGE_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    age: int
    ratings: _containers.RepeatedCompositeFieldContainer[Rating]
    external_id: str
    suspended: bool
    blocked_player_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., age: _Optional[int] = ..., ratings: _Optional[_Iterable[_Union[Rating, _Mapping]]] = ..., external_id: _Optional[str] = ..., suspended: bool = ..., blocked_player_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class Rating(_message.Message):
    __slots__ = ("kind", "rating", "uncertainty", "games", "wins", "custom_game", "ladder")
    KIND_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    UNCERTAINTY_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_GAME_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    kind: _game_pb2.GameKind
    rating: float
    uncertainty: float
    games: int
    wins: int
    custom_game: str
    ladder: str
    def __init__(self, kind: _Optional[_Union[_game_pb2.GameKind, str]] = ..., rating: _Optional[float] = ..., uncertainty: _Optional[float] = ..., games: _Optional[int] = ..., wins: _Optional[int] = ..., custom_game: _Optional[str] = ..., ladder: _Optional[str] = ...) -> None: ...

class CreatePlayerRequest(_message.Message):
    __slots__ = ("name", "age", "external_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    AGE_FIELD_NUMBER: _ClassVar[int]
    EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    age: int
    external_id: str
    def __init__(self, name: _Optional[str] = ..., age: _Optional[int] = ..., external_id: _Optional[str] = ...) -> None: ...

class CreatePlayerResponse(_message.Message):
    __slots__ = ("player", "token")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    player: Player
    token: str
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class GetPlayerRequest(_message.Message):
    __slots__ = ("player_id", "external_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    external_id: str
    def __init__(self, player_id: _Optional[str] = ..., external_id: _Optional[str] = ...) -> None: ...

class GetPlayerResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: Player
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ...) -> None: ...

class UpdatePlayerRequest(_message.Message):
    __slots__ = ("name", "age", "player_id", "suspended")
    NAME_FIELD_NUMBER: _ClassVar[int]
    AGE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_FIELD_NUMBER: _ClassVar[int]
    name: str
    age: int
    player_id: str
    suspended: bool
    def __init__(self, name: _Optional[str] = ..., age: _Optional[int] = ..., player_id: _Optional[str] = ..., suspended: bool = ...) -> None: ...

class UpdatePlayerResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: Player
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ...) -> None: ...

class RotateTokenRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RotateTokenResponse(_message.Message):
    __slots__ = ("token",)
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class DeletePlayerRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class DeletePlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListLeadersRequest(_message.Message):
    __slots__ = ("kind", "page_size", "page_token", "custom_game", "ladder")
    KIND_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_GAME_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    kind: _game_pb2.GameKind
    page_size: int
    page_token: str
    custom_game: str
    ladder: str
    def __init__(self, kind: _Optional[_Union[_game_pb2.GameKind, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., custom_game: _Optional[str] = ..., ladder: _Optional[str] = ...) -> None: ...

class ListLeadersResponse(_message.Message):
    __slots__ = ("players", "next_page_token")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[Player]
    next_page_token: str
    def __init__(self, players: _Optional[_Iterable[_Union[Player, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class CreateSignInCodeRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class CreateSignInCodeResponse(_message.Message):
    __slots__ = ("code", "expire_time")
    CODE_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    code: str
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, code: _Optional[str] = ..., expire_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SignInRequest(_message.Message):
    __slots__ = ("code",)
    CODE_FIELD_NUMBER: _ClassVar[int]
    code: str
    def __init__(self, code: _Optional[str] = ...) -> None: ...

class SignInResponse(_message.Message):
    __slots__ = ("player", "token")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    player: Player
    token: str
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ..., token: _Optional[str] = ...) -> None: ...

class SignOutRequest(_message.Message):
    __slots__ = ("other_devices",)
    OTHER_DEVICES_FIELD_NUMBER: _ClassVar[int]
    other_devices: bool
    def __init__(self, other_devices: bool = ...) -> None: ...

class SignOutResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class LinkJwtRequest(_message.Message):
    __slots__ = ("jwt",)
    JWT_FIELD_NUMBER: _ClassVar[int]
    jwt: str
    def __init__(self, jwt: _Optional[str] = ...) -> None: ...

class LinkJwtResponse(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: Player
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ...) -> None: ...

class BlockPlayerRequest(_message.Message):
    __slots__ = ("player_id", "unblock")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    UNBLOCK_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    unblock: bool
    def __init__(self, player_id: _Optional[str] = ..., unblock: bool = ...) -> None: ...

class BlockPlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListPlayersRequest(_message.Message):
    __slots__ = ("name", "suspended_only", "page_size", "page_token")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_ONLY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    name: str
    suspended_only: bool
    page_size: int
    page_token: str
    def __init__(self, name: _Optional[str] = ..., suspended_only: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPlayersResponse(_message.Message):
    __slots__ = ("players", "next_page_token")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[Player]
    next_page_token: str
    def __init__(self, players: _Optional[_Iterable[_Union[Player, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExportPlayerRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class ExportPlayerResponse(_message.Message):
    __slots__ = ("player", "device", "said", "tournament")
    class Device(_message.Message):
        __slots__ = ("sign_in_time",)
        SIGN_IN_TIME_FIELD_NUMBER: _ClassVar[int]
        sign_in_time: _timestamp_pb2.Timestamp
        def __init__(self, sign_in_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
    class Said(_message.Message):
        __slots__ = ("game_id", "message")
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        MESSAGE_FIELD_NUMBER: _ClassVar[int]
        game_id: str
        message: _chat_service_pb2.ChatMessage
        def __init__(self, game_id: _Optional[str] = ..., message: _Optional[_Union[_chat_service_pb2.ChatMessage, _Mapping]] = ...) -> None: ...
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    SAID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    player: Player
    device: ExportPlayerResponse.Device
    said: ExportPlayerResponse.Said
    tournament: _tournament_pb2.Tournament
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ..., device: _Optional[_Union[ExportPlayerResponse.Device, _Mapping]] = ..., said: _Optional[_Union[ExportPlayerResponse.Said, _Mapping]] = ..., tournament: _Optional[_Union[_tournament_pb2.Tournament, _Mapping]] = ...) -> None: ...
