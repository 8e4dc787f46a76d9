"""Signing in, and the ways into a game."""

import asyncio
import os
import re
from collections.abc import AsyncGenerator, Callable, Generator
from typing import Any, Generic, Self, TypedDict, Unpack

from .. import v1
from ..errors import Refused
from ..keyring import Keyring
from ..new_game import GameSettings, Seats, seat_request, settings
from ..position import Position
from ..service import AsyncForm, Form
from ..v1.services import ChatService, GameService, LadderService, PlayerService, TournamentService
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
    code: str | None
    """A sign-in code from another device. It works once: from then on, give the player's name."""
    remember: bool
    """`False` keeps the token nowhere, and so makes `name` a new player."""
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
        self.ladders: LadderService[Form] = LadderService(form)
        self.chat: ChatService[Form] = ChatService(form)


class Client(Services[AsyncForm]):
    """One caller's connection, for any number of games."""

    def __init__(self, link: Link, options: Options) -> None:
        self._options = options
        # It holds the token in use.
        self._keyring: Keyring | None = None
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

    async def create_sign_in_code(self) -> str:
        """Makes a code that signs one more device in as this player, once, within ten minutes."""
        return (await self.players.create_sign_in_code()).code

    async def sign_in(self, code: str, /) -> None:
        """Becomes the player who made the code, and remembers them by name. Open matches close."""
        reply = await PlayerService[AsyncForm](self._calls.anonymous()).sign_in(code=code)
        self.player, self._link.token = reply.player, reply.token
        self._remember_as(reply.player.name)
        try:
            await asyncio.to_thread(self._link.on_new_token, reply.token)
        finally:
            await self._socket.start_over()

    async def sign_out(self, *, other_devices: bool = False) -> None:
        """Ends and forgets this token, and goes on as a spectator. Open matches close.

        A player with no other device or JWT cannot come back. With `other_devices`, it ends all
        their other tokens instead.
        """
        if other_devices:
            await self.players.sign_out(other_devices=True)
            return
        if self._link.token is None:
            return
        # Or the socket would end with the token, and fail its watches.
        await self._socket.suspend()
        try:
            await self.players.sign_out()
        except BaseException as error:
            # Another device has ended the token, or a try whose reply was lost.
            if not (isinstance(error, Refused) and error.reason == "INVALID_TOKEN"):
                self._socket.resume()
                raise
        keyring, token = self._keyring, self.token
        self.player, self._link.token, self._keyring = v1.Player(), None, None
        try:
            if keyring and token:
                await asyncio.to_thread(keyring.remove, token)
        finally:
            await self._socket.start_over()

    async def link_jwt(self, jwt: str, /) -> None:
        """Makes the JWT's subject this player, so that a guest keeps their games."""
        self.player = (await self.players.link_jwt(jwt=jwt)).player

    async def block(self, player_id: str, /) -> None:
        """The two are no longer matched, and this player gets none of the other's messages."""
        await self.players.block_player(player_id=player_id)
        self.player = (await self.players.get_player()).player

    async def unblock(self, player_id: str, /) -> None:
        await self.players.block_player(player_id=player_id, unblock=True)
        self.player = (await self.players.get_player()).player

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
        game: str | v1.Settings | None = None,
        /,
        *,
        ladder: str | None = None,
        seat_count: int | None = None,
        max_rating_gap: int = 0,
        while_watching: bool = False,
        **chosen: Unpack[GameSettings],
    ) -> Match:
        """Joins a waiting game with these settings, or opens one. It returns before the start.

        A `ladder` gives the game and all its settings. `seat_count` is 2, or the ladder's. With
        `while_watching`, the player stops waiting 10 s after the match is closed or cut off.
        """
        if (game is None) == (ladder is None) or (ladder is not None and chosen):
            raise ValueError("give a game and its settings, or only a ladder")
        reply = await self.games.find_game(
            settings=v1.Settings(ladder=ladder) if game is None else settings(game, **chosen),
            seat_count=seat_count,
            max_rating_gap=max_rating_gap,
            while_watching=while_watching,
        )
        return self._match(reply.game)

    async def join(self, id_or_code: str, /, *, seat: int | None = None) -> Match:
        """Takes a seat by a game's id or join code, or goes back to the one that the player has."""
        is_id = re.fullmatch("[0-9a-f]{32}", id_or_code)
        game_id, code = (id_or_code, None) if is_id else (None, id_or_code)
        return self._match((await self.games.join_game(game_id=game_id, code=code, seat=seat)).game)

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
        return Match(self._socket, self._calls, self.player.id, game)

    async def _use_token(self, token: Token) -> None:
        self._link.token = token
        try:
            self.player = (await self.players.get_player()).player
        except Refused as refusal:
            # The operator and the back-end are no players.
            if refusal.reason != "NOT_ALLOWED":
                raise

    def _remember_as(self, name: str) -> None:
        if self._options.get("remember", True):
            self._keyring = keyring = Keyring(self._options.get("state_dir"), self._link.url, name)
            self._link.on_new_token = lambda token: keyring.add(self.player.id, token)

    async def _use_name(self, name: str) -> None:
        self._remember_as(name)
        for token in await asyncio.to_thread(self._keyring.tokens) if self._keyring else []:
            try:
                return await self._use_token(token)
            except Refused as refusal:
                # It was replaced, or its database was deleted and made again.
                if refusal.reason != "INVALID_TOKEN":
                    raise
        self._link.token = None
        reply = await self.players.create_player(name=name)
        self.player, self._link.token = reply.player, reply.token
        await asyncio.to_thread(self._link.on_new_token, reply.token)


class Connecting:
    """For `await` or for `async with`."""

    def __init__(self, server: str, options: Options) -> None:
        self._server, self._options = server, options

    def __await__(self) -> Generator[Any, None, Client]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Client:
        options = self._options
        name, token, code = options.get("name"), options.get("token"), options.get("code")
        link = Link(
            self._server, options.get("ca_cert"), options.get("timeout", CONNECT_TIMEOUT_SECONDS)
        )
        self._client = client = Client(link, options)
        try:
            if token is not None:
                await client._use_token(token)
            elif name is not None:
                await client._use_name(name)
            elif code is not None:
                await client.sign_in(code)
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
    """Connects by a `name`, `token` or `code`, or with none as a spectator. See `Options`."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"connect() has no option {min(unknown)!r}")
    given = [it for it in ("name", "token", "code") if options.get(it) is not None]
    if len(given) > 1:
        raise ValueError(f"give a {given[0]} or a {given[1]}, not both")
    return Connecting(server, options)
