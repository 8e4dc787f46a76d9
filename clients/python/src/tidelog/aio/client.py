"""Signing in, and the ways into a game."""

import asyncio
import os
from collections.abc import AsyncGenerator, Callable, Generator
from typing import Any, Generic, Self, TypedDict, Unpack

from .. import v1
from ..errors import Refused
from ..keyring import Keyring
from ..new_game import GameSettings, Seats, seat_request, settings
from ..position import Position
from ..service import AsyncForm, Form
from ..v1.services import GameService, PlayerService, TournamentService
from . import watches
from .calls import Calls
from .link import Link, Token
from .match import Match
from .socket import Socket

TIMEOUT_SECONDS = 60.0
# A mistyped address should not take a minute to show.
CONNECT_TIMEOUT_SECONDS = 10.0


class Options(TypedDict, total=False):
    name: str | None
    """Signs up under this name the first time, and is the same player from then on."""
    token: Token | None
    """A token or JWT that you have, or a function that gives the current one. It is not stored."""
    remember: bool
    """`False` makes `name` a new player, whose token is kept nowhere."""
    state_dir: str | os.PathLike[str] | None
    """Where tokens are kept. The default is the terminal's, such as ~/.local/state/tidelog."""
    ca_cert: str | os.PathLike[str] | None
    """A private authority's PEM file, in place of the system's."""
    timeout: float | None
    """The seconds for which a call is tried again: by default 60, and 10 while connecting."""


class Services(Generic[Form]):
    """Every call of the API, with request ids and retries."""

    def __init__(self, form: Form) -> None:
        self.games: GameService[Form] = GameService(form)
        self.players: PlayerService[Form] = PlayerService(form)
        self.tournaments: TournamentService[Form] = TournamentService(form)


class Client(Services[AsyncForm]):
    """One caller's connection, for any number of games."""

    def __init__(self, link: Link) -> None:
        self._link, self._calls, self._socket = link, Calls(link), Socket(link)
        super().__init__(self._calls)
        self.player = v1.Player()
        """Who signed in. Its `id` is empty for a spectator, the operator and the back-end."""

    @property
    def connected(self) -> bool:
        return self._socket.connected.value

    @property
    def token(self) -> str | None:
        """The token in use, unless a function gives it."""
        return None if callable(self._link.token) else self._link.token

    def on_connection(self, listener: Callable[[bool], object]) -> Callable[[], None]:
        """Calls `listener` with `connected`, now and at each change. Returns what stops that."""
        return self._socket.connected.add(listener)

    def acting_as(self, player_id: str) -> Services[AsyncForm]:
        """For the back-end: the services, called as this player."""
        return Services[AsyncForm](self._calls.acting_as(player_id))

    async def create(
        self,
        game: str | v1.Settings,
        /,
        *,
        seats: Seats = ("me", "open"),
        seed: int | None = None,
        **chosen: Unpack[GameSettings],
    ) -> Match:
        """Creates a game. A seat is "me", "open", a bot's level, or `{"invite": player_id}`."""
        reply = await self.games.create_game(
            settings=settings(game, **chosen), seats=map(seat_request, seats), seed=seed
        )
        return self._match(reply.game)

    async def find(
        self,
        game: str | v1.Settings,
        /,
        *,
        seat_count: int = 2,
        max_rating_gap: int = 0,
        **chosen: Unpack[GameSettings],
    ) -> Match:
        """Joins a waiting game with these settings, or opens one. It returns before the start."""
        reply = await self.games.find_game(
            settings=settings(game, **chosen), seat_count=seat_count, max_rating_gap=max_rating_gap
        )
        return self._match(reply.game)

    async def join(self, game_id: str, /, *, seat: int | None = None) -> Match:
        """Takes a seat, or goes back to the one that the player has."""
        return self._match((await self.games.join_game(game_id=game_id, seat=seat)).game)

    async def watch(self, game_id: str, /) -> Match:
        """Opens a game without taking a seat. A player who has one can move in it."""
        return self._match((await self.games.get_game(game_id=game_id)).game)

    def inbox(self) -> AsyncGenerator[list[Position], None]:
        """Yields the player's unfinished games and invitations, without boards, as they change."""
        return watches.inbox(self._socket, self.player.id)

    def tournament(self, tournament_id: str, /) -> AsyncGenerator[v1.Tournament, None]:
        """Yields a tournament as it changes, until it has ended."""
        return watches.tournament(self._socket, tournament_id)

    async def close(self) -> None:
        """Ends every watch and call. The games go on."""
        try:
            await self._socket.close()
        finally:
            await self._link.session.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _match(self, game: v1.Game) -> Match:
        return Match(self._socket, self.games, self.player.id, game)

    async def _use_token(self, token: Token) -> None:
        self._link.token = token
        try:
            self.player = (await self.players.get_player()).player
        except Refused as refusal:
            # The operator and the back-end are no players.
            if refusal.reason != "NOT_ALLOWED":
                raise

    async def _sign_in(self, name: str, keyring: Keyring | None) -> None:
        def keep(token: str) -> None:
            if keyring:
                keyring.add(self.player.id, token)

        self._link.on_new_token = keep
        for token in await asyncio.to_thread(keyring.tokens) if keyring else []:
            try:
                return await self._use_token(token)
            except Refused as refusal:
                # It was replaced, or its database was deleted and made again.
                if refusal.reason != "INVALID_TOKEN":
                    raise
        self._link.token = None
        reply = await self.players.create_player(name=name)
        self.player, self._link.token = reply.player, reply.token
        await asyncio.to_thread(keep, reply.token)


class Connecting:
    """For `await` or for `async with`."""

    def __init__(self, server: str, options: Options) -> None:
        self._server, self._options = server, options

    def __await__(self) -> Generator[Any, None, Client]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Client:
        options = self._options
        name, token = options.get("name"), options.get("token")
        link = Link(
            self._server, options.get("ca_cert"), options.get("timeout", CONNECT_TIMEOUT_SECONDS)
        )
        self._client = client = Client(link)
        try:
            if token is not None:
                await client._use_token(token)
            elif name is not None:
                remembers = options.get("remember", True)
                keyring = Keyring(options.get("state_dir"), link.url, name) if remembers else None
                await client._sign_in(name, keyring)
            await client._socket.open()
        except BaseException:
            await client.close()
            raise
        if "timeout" not in options:
            link.timeout = TIMEOUT_SECONDS
        return client

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()


def connect(server: str, /, **options: Unpack[Options]) -> Connecting:
    """Connects as the player `name` or `token`, or with neither as a spectator. See `Options`."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"connect() has no option {min(unknown)!r}")
    if options.get("name") is not None and options.get("token") is not None:
        raise ValueError("give a name or a token, not both")
    return Connecting(server, options)
