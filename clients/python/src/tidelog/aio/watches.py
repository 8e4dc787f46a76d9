"""Watches that a program reads at its own pace: events, chat, presence, inbox and tournament."""

from collections import deque
from collections.abc import AsyncGenerator, Callable
from typing import Literal, TypeVar

from .. import v1
from ..errors import Closed
from ..position import Position
from .listeners import Signal
from .socket import Exchange, Socket

T = TypeVar("T")
Presence = v1.WatchPresenceResponse.Presence
# What a viewer reads. Seated players get both channels once the game is over.
Channel = Literal["players", "spectators", "both"]

# The most events that wait for a slow reader. The rest stay on the server until they are needed.
READ_AHEAD = 256
CHAT_HEARTBEAT_SECONDS = 3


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
    scope: Callable[[], object] = lambda: True,
    scope_changed: Signal | None = None,
) -> AsyncGenerator[T, None]:
    """Yields what `take` makes of the answers and puts in `ready`, until the watch ends.

    It asks again when `scope` changes, and ends when that is false.
    """
    changed, ends, asked = scope_changed or Signal(), list[Exception | None](), scope()

    def has_news() -> bool:
        return bool(ready or ends) or scope() != asked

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
        while scope() and (not ends or ready):
            if scope() != asked:
                asked = scope()
                socket.drop(exchange)
            if not (ready or ends or socket.has(exchange)):
                exchange = Exchange(request, on_answer, on_end, on_send)
                socket.begin(exchange)
            await changed.until(has_news)
            if ready:
                yield ready.popleft()
        if ends and ends[0]:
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


def chat(
    socket: Socket, game_id: str, channel: Callable[[], Channel | None], changed: Signal
) -> AsyncGenerator[list[v1.ChatMessage], None]:
    """Each stream starts from the first message, as it tells of no deletion that came before it."""
    messages, ready = dict[int, v1.ChatMessage](), deque[list[v1.ChatMessage]]([[]], maxlen=1)
    # An earlier stream's messages. They stay until this one has passed them, so no list has a gap.
    unconfirmed, asked = set[int](), channel()

    def publish() -> None:
        ready.append([messages[number] for number in sorted(messages)])

    def start_over() -> None:
        nonlocal asked
        if channel() not in (asked, "both") and messages:
            messages.clear()
            publish()
        asked = channel()
        unconfirmed.clear()
        unconfirmed.update(messages)

    def take(answer: v1.PlayResponse) -> None:
        message = answer.chat.message
        if answer.chat.deleted_number:
            passed = {answer.chat.deleted_number}
        else:
            # A heartbeat has no number, and shows that the stream has passed them all.
            passed = {it for it in unconfirmed if it <= message.number or not message.number}
        unconfirmed.difference_update(passed)
        gone = [messages.pop(it) for it in passed if it != message.number and it in messages]
        is_new = message.number and messages.get(message.number) != message
        if is_new:
            messages[message.number] = message
        if is_new or gone:
            publish()

    request = v1.PlayRequest(chat={"game_id": game_id})
    request.chat.heartbeat.FromSeconds(CHAT_HEARTBEAT_SECONDS)
    return _follow(socket, request, ready, take, start_over, channel, changed)


def presence(
    socket: Socket, game_id: str, is_open: Callable[[], bool], changed: Signal
) -> AsyncGenerator[Presence, None]:
    request, ready = v1.PlayRequest(presence={"game_id": game_id}), deque[Presence](maxlen=1)

    def take(answer: v1.PlayResponse) -> None:
        ready.append(answer.presence.presence)

    return _follow(socket, request, ready, take, scope=is_open, scope_changed=changed)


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
