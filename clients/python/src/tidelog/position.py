"""A game at one moment, as the program sees it."""

import json
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, Any

from google.protobuf import json_format
from google.protobuf.struct_pb2 import Value
from google.protobuf.timestamp_pb2 import Timestamp

from . import v1

# A message cannot be subclassed, so `__getattr__` passes its fields on, and this gives their types.
if TYPE_CHECKING:
    GameFields = v1.Game
else:
    GameFields = object


def to_json(value: Value) -> Any:
    """A protobuf `Value`, such as `event.custom.move.value`, as dicts, lists and the like."""
    match value.WhichOneof("kind"):
        case "struct_value":
            return {key: to_json(item) for key, item in sorted(value.struct_value.fields.items())}
        case "list_value":
            return [to_json(item) for item in value.list_value.values]
        # Protobuf has only floats, which index no list.
        case "number_value" if value.number_value.is_integer():
            return int(value.number_value)
        case "number_value" | "string_value" | "bool_value" as kind:
            return getattr(value, kind)
    return None


def from_json(value: object) -> Value:
    return json_format.Parse(json.dumps(value, allow_nan=False), Value())


class Position(GameFields):
    """Every field of the `Game` message, such as `outcome`, and what follows from them."""

    def __init__(self, update: v1.WatchGameResponse, player_id: str | None) -> None:
        self.message = game = update.game
        self.event = update.event if update.HasField("event") else None
        """What led here. `None` in a position that was read, not watched."""
        self.text = update.text
        """That event in an English sentence."""
        seats = enumerate(game.seats if player_id and not game.imported else [])
        self.my_seats = [number for number, seat in seats if seat.player_id == player_id]
        due = [seat for seat in self.my_seats if seat in game.seats_to_move]
        optional = [seat for seat in self.my_seats if seat in game.seats_that_may_move]
        self.seat = next(iter(due + optional + self.my_seats), None)
        """The player's seat: of several, the first that is to move. `None` for a spectator."""
        self.my_turn = bool(due)
        self.over = game.status == v1.Game.STATUS_FINISHED
        self.won = any(seat in game.outcome.winners for seat in self.my_seats)
        self._arrival = monotonic()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # `copy` asks an empty instance, which has no message yet.
            return getattr(object.__getattribute__(self, "message"), name)

    def __repr__(self) -> str:
        return f"<Position {self.sequence} of game {self.id}>"

    @cached_property
    def view(self) -> Any:
        """A custom game's view for this seat or a spectator, as plain JSON."""
        return to_json(self.custom.view)

    @cached_property
    def revealed(self) -> Any:
        """The whole state of a custom game with secrets, once it is over."""
        return to_json(self.custom.state)

    @cached_property
    def moves(self) -> list[Any]:
        """This seat's legal moves in a custom game that lists them, as plain JSON."""
        mine = (choices for choices in self.custom.choices if choices.seat == self.seat)
        return [to_json(move.value) for choices in mine for move in choices.moves]

    def time_left(self, seat: int | None = None) -> float | None:
        """The seconds that a seat, by default the player's, has for its move, or would have.

        They run down whether the client is connected or not. `None` without a clock.
        """
        number = self.seat if seat is None else seat
        if number is None:
            return None
        shown, clock = self.seats[number], self.settings.clock
        if shown.HasField("deadline"):
            return self._seconds_until(shown.deadline)
        limits = [shown.time_left] if shown.HasField("time_left") else []
        limits += [clock.per_move] if clock.HasField("per_move") else []
        return min((limit.ToMilliseconds() / 1000 for limit in limits), default=None)

    def phase_time_left(self) -> float | None:
        """The seconds until a custom game's timed phase ends."""
        is_timed = self.custom.HasField("phase_deadline")
        return self._seconds_until(self.custom.phase_deadline) if is_timed else None

    def _seconds_until(self, deadline: Timestamp) -> float:
        # By the server's time, so that this machine's time of day does not matter.
        on_arrival = (deadline.ToMilliseconds() - self.server_time.ToMilliseconds()) / 1000
        return max(0.0, on_arrival - (monotonic() - self._arrival))
