"""One game that the program plays or watches."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from datetime import timedelta
from typing import Any, Literal, Protocol, TypeVar
from uuid import uuid4

from .. import v1
from ..errors import Closed, Refused
from ..new_game import Level
from ..position import Position, from_json
from ..service import AsyncForm
from ..v1.services import ChatService, GameService
from . import watches
from .listeners import Listeners, Signal, log, relay
from .socket import Exchange, Socket

T = TypeVar("T")

# These events leave the board and the turn as they were.
ASIDES = {"proposed", "answered", "time_credited", "time_given", "paused", "resumed"}


class _HasGame(Protocol):
    game: v1.Game


class Match:
    """One game, kept up to date until it is over or closed."""

    def __init__(self, socket: Socket, calls: AsyncForm, player_id: str, game: v1.Game) -> None:
        self.id = game.id
        self._socket, self._calls, self._player_id = socket, calls, player_id
        self._games: GameService[AsyncForm] = GameService(calls)
        self._chat: ChatService[AsyncForm] = ChatService(calls)
        self._is_closed = False
        self._listeners = Listeners(Position(v1.WatchGameResponse(game=game), player_id))
        self._changed = Signal()
        # Counts the events that are no asides, to tell one position from the next.
        self._revision = 0
        # What the program was last given, and so has chosen its next move in.
        self._shown: Position | None = None
        # The unanswered position of each running `my_turns`.
        self._turns: dict[object, Position] = {}
        # The last position, while it waits for the answers to calls: see `_before_the_end`.
        self._ending: Position | None = None
        self._unanswered = 0
        self._error: Exception | None = None
        self._watch: Exchange | None = None
        if not self._latest.over:
            self._watch_after(game.sequence)

    @property
    def game(self) -> Position:
        """The latest position."""
        return self._show(self._latest)

    def subscribe(self, listener: Callable[[Position], object]) -> Callable[[], None]:
        """Calls `listener` with this position and each later one. Returns what stops that."""
        return self._listeners.add(lambda game: listener(self._show(game)))

    async def my_turns(self) -> AsyncGenerator[Position, None]:
        """Yields once for each position in which the player must move, until the game is over."""
        loop, yielded = object(), None

        def is_due() -> bool:
            return self._latest.my_turn and self._revision != yielded

        while True:
            await self._until(is_due)
            if self._latest.over or isinstance(self._error, Closed):
                return
            self._check()
            yielded, self._turns[loop] = self._revision, self._latest
            try:
                yield self.game
            finally:
                self._turns.pop(loop, None)

    async def events(self, after: int = 0) -> AsyncGenerator[Position, None]:
        """Yields the position after each event, with its `event` and `text`, to the game's end."""
        async with aclosing(watches.events(self._socket, self.id, after, self._player_id)) as games:
            async for game in games:
                yield self._show(game)

    async def result(self) -> Position:
        """Waits until the game is over, and returns its last position."""
        await self._until(lambda: False)
        self._check()
        return self.game

    async def move(
        self, move: object, /, *, seat: int | None = None, seen: Position | None = None
    ) -> bool:
        """Plays a move exactly once, however long the server is away, and updates `game`.

        It is plain JSON in a custom game, text such as "B7" in a built-in one, or a message.
        It counts only for the position `seen`, by default the last that the program was given.
        If that has passed, as when the opponent resigns meanwhile, it is refused. Inside
        `my_turns`, which goes on with the newer position, it returns `False` instead.
        """
        self._check()
        turn = next(reversed(self._turns.values()), None)
        shown = self._shown
        seen = seen or turn or shown or self._latest
        request = v1.MakeMoveRequest(
            game_id=self.id,
            seat=self._choose_seat(seat, seen),
            move=_move_message(move, self._latest.kind),
            request_id=uuid4().hex,
            seen_sequence=seen.sequence,
        )
        try:
            moved = await self._before_the_end(self._send(request))
        except Refused as refusal:
            if refusal.reason not in ("STALE_SEQUENCE", "WRONG_STATUS", "NOT_YOUR_TURN"):
                raise
            self._forget(shown)
            await self._reach(int(refusal.metadata.get("sequence", 0)))
            if seen is not turn:
                raise
            log.info("a move in game %s came too late: %s", self.id, refusal)
            return False
        self._forget(shown)
        self._turns = {loop: it for loop, it in self._turns.items() if it is not seen}
        # It has events only if the watch has not brought them yet.
        await self._reach(moved.events[-1].sequence if moved.events else 0)
        return True

    async def move_text(
        self, text: str, /, *, seat: int | None = None, seen: Position | None = None
    ) -> bool:
        """Plays a move as a person types it, in any game."""
        return await self.move(v1.Move(text=text), seat=seat, seen=seen)

    async def hint(self, level: Level = "strong") -> v1.Move:
        """What a bot would play. `move` takes it."""
        reply = await self._games.suggest_move(
            game_id=self.id, seat=self._choose_seat(None), level=f"BOT_LEVEL_{level.upper()}"
        )
        return reply.move

    async def resign(self, *, seat: int | None = None) -> None:
        await self._act(self._games.resign(game_id=self.id, seat=self._choose_seat(seat)))

    async def undo(self, *, seat: int | None = None) -> None:
        """Takes the last move back, where `game.custom.can_undo` says so."""
        await self._act(self._games.undo_move(game_id=self.id, seat=self._choose_seat(seat)))

    async def propose(
        self,
        kind: Literal["draw", "abort", "takeback", "pause", "resume"],
        *,
        seconds: float | None = None,
        seat: int | None = None,
    ) -> None:
        """Offers what needs everyone's consent. `seconds` is the length of a pause."""
        pause: Any = None if seconds is None else timedelta(seconds=seconds)
        call = self._games.propose(
            game_id=self.id, seat=self._choose_seat(seat), kind=f"KIND_{kind.upper()}", pause=pause
        )
        await self._act(call)

    async def answer(self, accept: bool, *, seat: int | None = None) -> None:
        """Answers the proposal that the program last saw, and never a newer one."""
        proposal = (self._shown or self._latest).proposal
        call = self._games.answer_proposal(
            game_id=self.id,
            seat=self._choose_seat(seat),
            proposal_sequence=proposal.sequence,
            accept=accept,
        )
        await self._act(call)

    async def start(self, bot: Level | None = None) -> None:
        """Starts a waiting game with whoever has come, for its creator.

        Bots of this level take the other seats. With none, those are removed, and the rest are
        numbered anew.
        """
        level = None if bot is None else f"BOT_LEVEL_{bot.upper()}"
        await self._act(self._games.start_game(game_id=self.id, bot=level))

    def chat(self) -> AsyncGenerator[list[v1.ChatMessage], None]:
        """Yields the messages that the viewer may read, oldest first, whenever they change.

        The list starts empty, and fills as they come. It goes on after the game's end.
        """
        return watches.chat(self._socket, self.id, self._channel, self._changed)

    def on_chat(self, listener: Callable[[list[v1.ChatMessage]], object]) -> Callable[[], None]:
        """Calls `listener` with each list that `chat` yields. Returns what stops that."""
        return relay(self.chat(), listener)

    async def send_message(self, text: str, /) -> v1.ChatMessage:
        """Posts to the player's channel, exactly once."""
        return (await self._chat.send_message(game_id=self.id, text=text)).message

    async def delete_message(self, number: int, /) -> None:
        """For its author, the operator and the back-end."""
        await self._chat.delete_message(game_id=self.id, number=number)

    def presence(self) -> AsyncGenerator[watches.Presence, None]:
        """Yields the `seats` that are at the game and the count of `spectators`, as they change."""
        return watches.presence(self._socket, self.id, lambda: not self._is_closed, self._changed)

    def on_presence(self, listener: Callable[[watches.Presence], object]) -> Callable[[], None]:
        """Calls `listener` with each value that `presence` yields. Returns what stops that."""
        return relay(self.presence(), listener)

    async def leave(self) -> None:
        """Gives the seat up before the start, and closes the match."""
        await self._games.leave_game(game_id=self.id)
        self.close()

    async def rematch(self) -> "Match":
        """Offers or accepts the finished game's rematch."""
        reply = await self._games.rematch_game(game_id=self.id)
        return Match(self._socket, self._calls, self._player_id, reply.game)

    def close(self) -> None:
        """Stops following the game, which goes on, and its chat and presence."""
        self._is_closed = True
        self._changed.wake()
        if self._watch:
            self._socket.drop(self._watch)
            self._end(Closed("the match is closed"))

    @property
    def _latest(self) -> Position:
        return self._listeners.value

    def _channel(self) -> watches.Channel | None:
        if self._is_closed:
            return None
        if not self._latest.my_seats:
            return "spectators"
        return "both" if self._latest.over else "players"

    def _show(self, game: Position) -> Position:
        self._shown = game
        return game

    def _forget(self, shown: Position | None) -> None:
        """A program that does not look again moves in the latest position."""
        if self._shown is shown:
            self._shown = None

    def _choose_seat(self, seat: int | None, seen: Position | None = None) -> int | None:
        seen = seen or self._latest
        return seen.seat if seat is None and len(seen.my_seats) > 1 else seat

    def _check(self) -> None:
        if self._error:
            raise self._error

    async def _until(self, holds: Callable[[], bool]) -> None:
        """It also returns once nothing more will come."""
        await self._changed.until(lambda: holds() or self._latest.over or self._error)

    async def _reach(self, sequence: int) -> None:
        await self._until(lambda: self._latest.sequence >= sequence)

    async def _act(self, call: Awaitable[_HasGame]) -> None:
        reply = await self._before_the_end(call)
        self._shown = None
        await self._reach(reply.game.sequence)

    async def _before_the_end(self, call: Awaitable[T]) -> T:
        """The game's end is shown only once this call has its answer, which comes after it.

        A program may well close the client at the end, and would fail a call that has worked.
        """
        self._unanswered += 1
        try:
            return await call
        finally:
            self._unanswered -= 1
            if not self._unanswered:
                self._show_ending()

    def _show_ending(self) -> None:
        ending, self._ending = self._ending, None
        if ending:
            self._publish(ending)

    def _publish(self, game: Position) -> None:
        self._revision += not game.event or game.event.WhichOneof("kind") not in ASIDES
        self._listeners.publish(game)
        self._changed.wake()

    async def _send(self, request: v1.MakeMoveRequest) -> v1.MakeMoveResponse:
        moved, ended = v1.MakeMoveResponse(), asyncio.Queue[Exception | None]()
        exchange = Exchange(
            v1.PlayRequest(move=request), lambda it: moved.CopyFrom(it.moved), ended.put_nowait
        )
        self._socket.begin(exchange)
        try:
            if error := await ended.get():
                raise error
        finally:
            self._socket.drop(exchange)
        return moved

    def _watch_after(self, sequence: int) -> None:
        request = watches.watch_request(self.id, sequence)

        def take(answer: v1.PlayResponse) -> None:
            event = answer.watched.event
            request.watch.after_sequence = event.sequence
            game = Position(answer.watched, self._player_id)
            if game.over and self._unanswered:
                self._ending = game
            else:
                self._publish(game)

        self._watch = Exchange(request, take, self._end)
        self._socket.begin(self._watch)

    def _end(self, error: Exception | None) -> None:
        self._watch = None
        if error:
            self._show_ending()
        reason = error.reason if isinstance(error, Refused) else None
        if reason in ("STALE_SEQUENCE", "SEQUENCE_OUT_OF_RANGE"):
            log.warning("the server has lost events of game %s; reading it again", self.id)
            return self._watch_after(0)
        self._error = None if self._latest.over else error
        self._changed.wake()


def _move_message(move: object, kind: v1.GameKind) -> v1.Move:
    match move:
        case v1.Move():
            return move
        case v1.BattleshipMove():
            return v1.Move(battleship=move)
        case v1.BlueLagoonMove():
            return v1.Move(blue_lagoon=move)
        case _ if kind == v1.GAME_KIND_CUSTOM:
            return v1.Move(custom=v1.CustomMove(value=from_json(move)))
        case str():
            return v1.Move(text=move)
    raise TypeError(f'a built-in game takes a message, or text such as "B7", not {move!r}')
