from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tidelog.v1 import battleship_pb2 as _battleship_pb2
from tidelog.v1 import blue_lagoon_pb2 as _blue_lagoon_pb2
from tidelog.v1 import custom_pb2 as _custom_pb2
from tidelog.v1 import game_pb2 as _game_pb2
from tidelog.v1 import score_pb2 as _score_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Event(_message.Message):
    __slots__ = ("sequence", "time", "seat", "seats_to_move", "battleship", "blue_lagoon", "custom", "created", "joined", "left", "started", "resigned", "timed_out", "proposed", "answered", "taken_back", "time_credited", "finished", "time_given", "paused", "resumed", "rules_changed", "reseated")
    class Created(_message.Message):
        __slots__ = ("settings", "seats", "creator_id", "scripted", "parent_id", "seed", "imported", "tournament_id", "untimed_bots", "join_code")
        SETTINGS_FIELD_NUMBER: _ClassVar[int]
        SEATS_FIELD_NUMBER: _ClassVar[int]
        CREATOR_ID_FIELD_NUMBER: _ClassVar[int]
        SCRIPTED_FIELD_NUMBER: _ClassVar[int]
        PARENT_ID_FIELD_NUMBER: _ClassVar[int]
        SEED_FIELD_NUMBER: _ClassVar[int]
        IMPORTED_FIELD_NUMBER: _ClassVar[int]
        TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
        UNTIMED_BOTS_FIELD_NUMBER: _ClassVar[int]
        JOIN_CODE_FIELD_NUMBER: _ClassVar[int]
        settings: _game_pb2.Settings
        seats: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
        creator_id: str
        scripted: bool
        parent_id: str
        seed: int
        imported: bool
        tournament_id: str
        untimed_bots: bool
        join_code: str
        def __init__(self, settings: _Optional[_Union[_game_pb2.Settings, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., creator_id: _Optional[str] = ..., scripted: bool = ..., parent_id: _Optional[str] = ..., seed: _Optional[int] = ..., imported: bool = ..., tournament_id: _Optional[str] = ..., untimed_bots: bool = ..., join_code: _Optional[str] = ...) -> None: ...
    class Joined(_message.Message):
        __slots__ = ("player_id",)
        PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
        player_id: str
        def __init__(self, player_id: _Optional[str] = ...) -> None: ...
    class Left(_message.Message):
        __slots__ = ("keeps_waiting",)
        KEEPS_WAITING_FIELD_NUMBER: _ClassVar[int]
        keeps_waiting: bool
        def __init__(self, keeps_waiting: bool = ...) -> None: ...
    class Reseated(_message.Message):
        __slots__ = ("seats",)
        SEATS_FIELD_NUMBER: _ClassVar[int]
        seats: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
        def __init__(self, seats: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ...) -> None: ...
    class Started(_message.Message):
        __slots__ = ("first_seat",)
        FIRST_SEAT_FIELD_NUMBER: _ClassVar[int]
        first_seat: int
        def __init__(self, first_seat: _Optional[int] = ...) -> None: ...
    class Resigned(_message.Message):
        __slots__ = ("allowance_spent",)
        ALLOWANCE_SPENT_FIELD_NUMBER: _ClassVar[int]
        allowance_spent: bool
        def __init__(self, allowance_spent: bool = ...) -> None: ...
    class TimedOut(_message.Message):
        __slots__ = ("forfeited",)
        FORFEITED_FIELD_NUMBER: _ClassVar[int]
        forfeited: bool
        def __init__(self, forfeited: bool = ...) -> None: ...
    class Proposed(_message.Message):
        __slots__ = ("kind", "pause")
        KIND_FIELD_NUMBER: _ClassVar[int]
        PAUSE_FIELD_NUMBER: _ClassVar[int]
        kind: _game_pb2.Proposal.Kind
        pause: _duration_pb2.Duration
        def __init__(self, kind: _Optional[_Union[_game_pb2.Proposal.Kind, str]] = ..., pause: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...
    class Answered(_message.Message):
        __slots__ = ("accepted",)
        ACCEPTED_FIELD_NUMBER: _ClassVar[int]
        accepted: bool
        def __init__(self, accepted: bool = ...) -> None: ...
    class TakenBack(_message.Message):
        __slots__ = ("to_sequence", "restarts_turn")
        TO_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
        RESTARTS_TURN_FIELD_NUMBER: _ClassVar[int]
        to_sequence: int
        restarts_turn: bool
        def __init__(self, to_sequence: _Optional[int] = ..., restarts_turn: bool = ...) -> None: ...
    class TimeCredited(_message.Message):
        __slots__ = ("credit",)
        CREDIT_FIELD_NUMBER: _ClassVar[int]
        credit: _duration_pb2.Duration
        def __init__(self, credit: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...
    class TimeGiven(_message.Message):
        __slots__ = ("time",)
        TIME_FIELD_NUMBER: _ClassVar[int]
        time: _duration_pb2.Duration
        def __init__(self, time: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...
    class Paused(_message.Message):
        __slots__ = ("until", "rules_failed")
        UNTIL_FIELD_NUMBER: _ClassVar[int]
        RULES_FAILED_FIELD_NUMBER: _ClassVar[int]
        until: _timestamp_pb2.Timestamp
        rules_failed: bool
        def __init__(self, until: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., rules_failed: bool = ...) -> None: ...
    class Resumed(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class RulesChanged(_message.Message):
        __slots__ = ("version", "contract")
        VERSION_FIELD_NUMBER: _ClassVar[int]
        CONTRACT_FIELD_NUMBER: _ClassVar[int]
        version: str
        contract: int
        def __init__(self, version: _Optional[str] = ..., contract: _Optional[int] = ...) -> None: ...
    class Finished(_message.Message):
        __slots__ = ("outcome", "scores")
        OUTCOME_FIELD_NUMBER: _ClassVar[int]
        SCORES_FIELD_NUMBER: _ClassVar[int]
        outcome: _score_pb2.Outcome
        scores: _containers.RepeatedCompositeFieldContainer[_score_pb2.Score]
        def __init__(self, outcome: _Optional[_Union[_score_pb2.Outcome, _Mapping]] = ..., scores: _Optional[_Iterable[_Union[_score_pb2.Score, _Mapping]]] = ...) -> None: ...
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEATS_TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    BATTLESHIP_FIELD_NUMBER: _ClassVar[int]
    BLUE_LAGOON_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    JOINED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    TIMED_OUT_FIELD_NUMBER: _ClassVar[int]
    PROPOSED_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_FIELD_NUMBER: _ClassVar[int]
    TAKEN_BACK_FIELD_NUMBER: _ClassVar[int]
    TIME_CREDITED_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    TIME_GIVEN_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    RESUMED_FIELD_NUMBER: _ClassVar[int]
    RULES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    RESEATED_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    time: _timestamp_pb2.Timestamp
    seat: int
    seats_to_move: _containers.RepeatedScalarFieldContainer[int]
    battleship: _battleship_pb2.BattleshipEvent
    blue_lagoon: _blue_lagoon_pb2.BlueLagoonEvent
    custom: _custom_pb2.CustomEvent
    created: Event.Created
    joined: Event.Joined
    left: Event.Left
    started: Event.Started
    resigned: Event.Resigned
    timed_out: Event.TimedOut
    proposed: Event.Proposed
    answered: Event.Answered
    taken_back: Event.TakenBack
    time_credited: Event.TimeCredited
    finished: Event.Finished
    time_given: Event.TimeGiven
    paused: Event.Paused
    resumed: Event.Resumed
    rules_changed: Event.RulesChanged
    reseated: Event.Reseated
    def __init__(self, sequence: _Optional[int] = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., seat: _Optional[int] = ..., seats_to_move: _Optional[_Iterable[int]] = ..., battleship: _Optional[_Union[_battleship_pb2.BattleshipEvent, _Mapping]] = ..., blue_lagoon: _Optional[_Union[_blue_lagoon_pb2.BlueLagoonEvent, _Mapping]] = ..., custom: _Optional[_Union[_custom_pb2.CustomEvent, _Mapping]] = ..., created: _Optional[_Union[Event.Created, _Mapping]] = ..., joined: _Optional[_Union[Event.Joined, _Mapping]] = ..., left: _Optional[_Union[Event.Left, _Mapping]] = ..., started: _Optional[_Union[Event.Started, _Mapping]] = ..., resigned: _Optional[_Union[Event.Resigned, _Mapping]] = ..., timed_out: _Optional[_Union[Event.TimedOut, _Mapping]] = ..., proposed: _Optional[_Union[Event.Proposed, _Mapping]] = ..., answered: _Optional[_Union[Event.Answered, _Mapping]] = ..., taken_back: _Optional[_Union[Event.TakenBack, _Mapping]] = ..., time_credited: _Optional[_Union[Event.TimeCredited, _Mapping]] = ..., finished: _Optional[_Union[Event.Finished, _Mapping]] = ..., time_given: _Optional[_Union[Event.TimeGiven, _Mapping]] = ..., paused: _Optional[_Union[Event.Paused, _Mapping]] = ..., resumed: _Optional[_Union[Event.Resumed, _Mapping]] = ..., rules_changed: _Optional[_Union[Event.RulesChanged, _Mapping]] = ..., reseated: _Optional[_Union[Event.Reseated, _Mapping]] = ...) -> None: ...

class GameRecord(_message.Message):
    __slots__ = ("format_version", "game_id", "names", "events")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    game_id: str
    names: _containers.RepeatedScalarFieldContainer[str]
    events: _containers.RepeatedCompositeFieldContainer[Event]
    def __init__(self, format_version: _Optional[int] = ..., game_id: _Optional[str] = ..., names: _Optional[_Iterable[str]] = ..., events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ...) -> None: ...
