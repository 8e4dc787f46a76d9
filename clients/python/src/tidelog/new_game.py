"""Turns a game's name and a few plain values into the messages that create it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict, Unpack

from google.protobuf import json_format
from google.protobuf.message import Message

from . import v1

Level = Literal["random", "casual", "strong", "expert"]


class Invitation(TypedDict):
    invite: str
    """A player's id."""


Seats = Sequence[Literal["me", "open"] | Level | Invitation]


class ClockSeconds(TypedDict, total=False):
    initial: float
    increment: float
    per_move: float
    on_timeout: Literal["forfeit", "auto-move"]


class GameSettings(TypedDict, total=False):
    options: Mapping[str, Any]
    """A custom game's options, or the fields of a built-in game's rules."""
    clock: ClockSeconds
    visibility: Literal["unlisted", "public", "private"]
    rated: bool
    first_seat: int
    labels: Mapping[str, str]
    join_by_code: bool
    """An open seat needs the game's `join_code`, so its id only lets people watch."""


def settings(game: str | v1.Settings, /, **chosen: Unpack[GameSettings]) -> v1.Settings:
    """`game` is "battleship", "salvo", "blue-lagoon", a custom game's name, or `Settings`."""
    made = v1.Settings()
    made.CopyFrom(_named(game) if isinstance(game, str) else game)
    fields: dict[str, Any] = dict(chosen)
    if options := fields.pop("options", None):
        kind = made.WhichOneof("rules") or "custom"
        rules: Message = made.custom.options if kind == "custom" else getattr(made, kind)
        try:
            json_format.ParseDict(dict(options), rules)
        except json_format.ParseError as error:
            raise ValueError(f"options: {error}") from None
    if clock := fields.pop("clock", None):
        fields["clock"] = _clock(clock)
    if visibility := fields.pop("visibility", None):
        fields["visibility"] = f"VISIBILITY_{visibility.upper()}"
    made.MergeFrom(v1.Settings(**fields))
    return made


def _named(name: str) -> v1.Settings:
    match name:
        case "battleship":
            return v1.Settings(battleship={})
        case "salvo":
            return v1.Settings(battleship={"variant": "VARIANT_SALVO"})
        case "blue-lagoon":
            return v1.Settings(blue_lagoon={})
    return v1.Settings(custom={"name": name})


def _clock(chosen: Mapping[str, Any]) -> v1.Clock:
    fields = dict(chosen)
    on_timeout = fields.pop("on_timeout", "unspecified").upper().replace("-", "_")
    spans: dict[str, Any] = {name: timedelta(seconds=span) for name, span in fields.items()}
    return v1.Clock(on_timeout=f"ON_TIMEOUT_{on_timeout}", **spans)


def seat_request(seat: object) -> v1.SeatRequest:
    match seat:
        case {"invite": str(player_id)} if player_id:
            return v1.SeatRequest(invited_player_id=player_id)
        case "me":
            return v1.SeatRequest(caller=True)
        case "open":
            return v1.SeatRequest()
        case "random" | "casual" | "strong" | "expert":
            return v1.SeatRequest(bot=f"BOT_LEVEL_{str(seat).upper()}")
    choices = '"me", "open", "random", "casual", "strong", "expert" or {"invite": player_id}'
    raise ValueError(f"a seat is {choices}, and not {seat!r}")
