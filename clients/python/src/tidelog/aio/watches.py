"""Watches that a program reads at its own pace: a game's events, the inbox, and a tournament."""

from collections import deque
from collections.abc import AsyncGenerator, Callable
from typing import TypeVar

from .. import v1
from ..errors import Closed
from ..position import Position
from .listeners import Signal
from .socket import Exchange, Socket

T = TypeVar("T")

# The most events that wait for a slow reader. The rest stay on the server until they are needed.
READ_AHEAD = 256


def watch_request(game_id: str, after: int) -> v1.PlayRequest:
    watch = v1.WatchGameRequest(
        game_id=game_id, after_sequence=after, include_game=True, include_text=True
    )
    return v1.PlayRequest(watch=watch)


async def _follow(
    socket: Socket,
    request: v1.PlayRequest,
    ready: deque[T],
    take: Callable[[v1.PlayResponse], None],
    on_send: Callable[[], None] = lambda: None,
) -> AsyncGenerator[T, None]:
    """Yields what `take` makes of the answers and puts in `ready`, until the watch ends."""
    changed, ends = Signal(), list[Exception | None]()

    def on_answer(answer: v1.PlayResponse) -> None:
        take(answer)
        if len(ready) >= READ_AHEAD:
            socket.drop(exchange)
        changed.wake()

    def on_end(error: Exception | None) -> None:
        ends.append(error)
        changed.wake()

    exchange = Exchange(request, on_answer, on_end, on_send)
    try:
        while not ends or ready:
            if not (ready or ends or socket.has(exchange)):
                exchange = Exchange(request, on_answer, on_end, on_send)
                socket.begin(exchange)
            await changed.until(lambda: ready or ends)
            if ready:
                yield ready.popleft()
        if ends[0]:
            raise ends[0]
    except Closed:
        return
    finally:
        socket.drop(exchange)


def events(
    socket: Socket, game_id: str, after: int, player_id: str
) -> AsyncGenerator[Position, None]:
    request, ready = watch_request(game_id, after), deque[Position]()

    def take(answer: v1.PlayResponse) -> None:
        request.watch.after_sequence = answer.watched.event.sequence
        ready.append(Position(answer.watched, player_id))

    return _follow(socket, request, ready, take)


def inbox(socket: Socket, player_id: str) -> AsyncGenerator[list[Position], None]:
    games, ready = dict[str, Position](), deque[list[Position]](maxlen=1)
    is_caught_up = False

    def start_over() -> None:
        nonlocal is_caught_up
        is_caught_up = False
        games.clear()

    def take(answer: v1.PlayResponse) -> None:
        nonlocal is_caught_up
        update = answer.my_games
        is_caught_up |= update.caught_up
        games.pop(update.removed_game_id, None)
        if update.game.status == v1.Game.STATUS_FINISHED:
            games.pop(update.game.id, None)
        elif update.HasField("game"):
            games[update.game.id] = Position(v1.WatchGameResponse(game=update.game), player_id)
        if is_caught_up:
            ready.append(list(games.values()))

    return _follow(socket, v1.PlayRequest(my_games={}), ready, take, start_over)


def tournament(socket: Socket, tournament_id: str) -> AsyncGenerator[v1.Tournament, None]:
    request = v1.PlayRequest(tournament={"tournament_id": tournament_id})
    ready = deque[v1.Tournament](maxlen=1)
    return _follow(socket, request, ready, lambda it: ready.append(it.tournament.tournament))
