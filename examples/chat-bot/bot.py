"""A chat bot that referees Battleship between users. It stores nothing: tidelog has the games."""

import os
import tempfile
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

import tidelog
from standardwebhooks import Webhook, WebhookVerificationError

from chat import Chat, Message, Terminal

HELP = "Say `challenge USER`, `accept`, `decline`, `resign`, or a move such as `auto` or `B7`."
SETTINGS = tidelog.settings("battleship", visibility="private", clock={"per_move": 86400})
MAX_WEBHOOK_BYTES = 1 << 20

Json = dict[str, Any]


class Bot:
    def __init__(self, backend: tidelog.Client, chat: Chat) -> None:
        self.backend = backend
        self.chat = chat

    def on_message(self, message: Message) -> None:
        try:
            self.chat.send(message.user, self.obey(message))
        except tidelog.Error as error:
            self.chat.send(message.user, f"That did not work: {error}.")

    def obey(self, message: Message) -> str:
        player = self.player(message.user)
        games = self.backend.acting_as(player).games

        def newest(**filters: Any) -> str | None:
            return next((it.id for it in games.list_games(player_id=player, **filters).games), None)

        match message.text.split():
            case ["challenge", rival]:
                invited = tidelog.SeatRequest(invited_player_id=self.player(rival))
                seats = [tidelog.SeatRequest(caller=True), invited]
                games.create_game(settings=SETTINGS, seats=seats, request_id=message.id)
                return f"You have challenged {rival}."
            case ["accept" | "decline" as answer] if game := newest(joinable=True):
                (games.join_game if answer == "accept" else games.leave_game)(game_id=game)
                return "Done."
            case [_, *_] if game := newest(my_turn=True) or newest(status="STATUS_PLAYING"):
                if message.text == "resign":
                    games.resign(game_id=game, request_id=message.id)
                    return "Done."
                move = tidelog.Move(text=message.text)
                event = games.make_move(game_id=game, move=move, request_id=message.id).events[0]
                outcomes = (
                    it.Outcome.Name(it.outcome) for it in event.battleship.shots_fired.shots
                )
                results = [outcome.removeprefix("OUTCOME_").title() for outcome in outcomes]
                return f"{', '.join(results) or 'Done'}."
        return HELP

    def player(self, user: str) -> str:
        """The user's player, who is created on first use."""
        return self.backend.players.create_player(name=user, external_id=user).player.id

    def on_webhook(self, kind: str, data: Json) -> None:
        game = data["game"]
        match kind:
            case "player.invited":
                text = f"{game['seats'][0]['name']} challenges you. Say `accept` or `decline`."
                self.tell(game["seats"][data["seat"]], text, None)
            case "turn.started":
                self.tell(game["seats"][data["seat"]], f"{data['text']} Your turn.", game)
            case "game.finished":
                for seat in game["seats"]:
                    self.tell(seat, data["text"], game)

    def tell(self, seat: Json, text: str, game: Json | None) -> None:
        """Writes to the seat's user, with a picture of `game` as they may see it."""
        # Bots, open seats, erased players and other front-ends' players have no external id.
        if not seat["externalId"]:
            return
        picture = None
        if game and "playerId" in seat:
            try:
                games = self.backend.acting_as(seat["playerId"]).games
                picture = games.render_game(
                    game_id=game["id"], at_sequence=game["sequence"], format="FORMAT_PNG", width=800
                ).image
            except tidelog.Refused:
                text += " (There is no picture.)"
        self.chat.send(seat["externalId"], text, picture)


def webhook_server(bot: Bot, secret: str, port: int) -> ThreadingHTTPServer:
    verifier = Webhook(secret)
    handled: deque[str] = deque(maxlen=10_000)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.send_response(self.take())
            self.end_headers()

        def take(self) -> int:
            """Answers 204 only once the user has been told. Until then tidelog sends it again."""
            try:
                length = int(self.headers.get("content-length", "0"))
                body = self.rfile.read(max(0, min(length, MAX_WEBHOOK_BYTES)))
                webhook = verifier.verify(body, dict(self.headers))
            except (WebhookVerificationError, ValueError):
                return 401
            if self.headers["webhook-id"] not in handled:
                bot.on_webhook(webhook["type"], webhook["data"])
                handled.append(self.headers["webhook-id"])
            return 204

        def log_message(self, format: str, *args: object) -> None:
            """Keeps a line for each request out of the chat."""

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def main() -> None:
    url = os.environ.get("TIDELOG_URL", "http://127.0.0.1:50051")
    backend = tidelog.connect(url, token=os.environ["TIDELOG_BACKEND_TOKEN"])
    with backend, tempfile.TemporaryDirectory() as pictures:
        chat = Terminal(Path(pictures))
        bot = Bot(backend, chat)
        server = webhook_server(bot, os.environ["TIDELOG_WEBHOOK_SECRET"], 8080)
        Thread(target=server.serve_forever, daemon=True).start()
        for message in chat.messages():
            bot.on_message(message)


if __name__ == "__main__":
    main()
