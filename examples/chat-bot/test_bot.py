"""Two users play through the bot and a real server, while the bot goes down and comes back."""

import base64
import os
import queue
import subprocess
import tempfile
import unittest
from collections import defaultdict
from threading import Thread
from urllib.error import HTTPError
from urllib.request import urlopen
from uuid import uuid4

import tidelog

from bot import HELP, Bot, webhook_server
from chat import Message

BINARY = os.environ.get("TIDELOG_BIN", "../../target/debug/tidelog")
TOKEN = "the-back-end-of-the-test-server"
SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()
FLEET = "Carrier A1 h, Battleship B1 h, Cruiser C1 h, Submarine D1 h, Destroyer E1 h"


class Inboxes:
    def __init__(self):
        self.of = defaultdict(queue.Queue, {user: queue.Queue() for user in ["ada", "ben"]})

    def send(self, user, text, picture=None):
        self.of[user].put((text, picture))


class ChatBot(unittest.TestCase):
    def setUp(self):
        self.replies, self.news = Inboxes(), Inboxes()
        # The server needs the bot's port, and the bot then needs the server's.
        self.bot = Bot(None, self.news)
        self.start_bot(0)
        self.addCleanup(self.stop_bot)
        folder = self.enterContext(tempfile.TemporaryDirectory())
        flags = {
            "listen": "127.0.0.1:0",
            "database": f"{folder}/games.db",
            "backend-token": TOKEN,
            "webhook-url": f"http://127.0.0.1:{self.port}",
            "webhook-secret": SECRET,
        }
        command = [BINARY, "serve", *(f"--{flag}={value}" for flag, value in flags.items())]
        quiet = {**os.environ, "RUST_LOG": "error"}
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=quiet)
        self.enterContext(server)
        self.addCleanup(server.terminate)
        address = server.stdout.readline().split()[-1]
        self.backend = self.bot.backend = self.enterContext(tidelog.connect(address, token=TOKEN))

    def start_bot(self, port):
        self.hooks = webhook_server(self.bot, SECRET, port)
        self.port = self.hooks.server_address[1]
        Thread(target=self.hooks.serve_forever).start()

    def stop_bot(self):
        self.hooks.shutdown()
        self.hooks.server_close()

    def say(self, user, text):
        Bot(self.backend, self.replies).on_message(Message(uuid4().hex, user, text))
        return self.replies.of[user].get_nowait()[0]

    def hears(self, user, words):
        text, picture = self.news.of[user].get(timeout=60)
        self.assertIn(words, text)
        return picture

    def test_two_users_play_and_miss_nothing_while_the_bot_is_down(self):
        self.assertEqual(self.say("ada", "hello"), HELP)
        self.say("ada", "challenge ben")
        self.hears("ben", "ada challenges you")
        self.say("ben", "accept")
        for user in ["ada", "ben"]:
            self.assertTrue(self.hears(user, "Your turn").startswith(b"\x89PNG"))
        self.assertIn("did not work", self.say("ada", "Z99"))

        self.stop_bot()
        for user in ["ada", "ben"]:
            self.assertEqual(self.say(user, FLEET), "Done.")
        game = self.backend.games.list_games().games[0]
        first = game.seats[game.seats_to_move[0]].name
        second = "ben" if first == "ada" else "ada"
        self.assertEqual(self.say(first, "A1"), "Hit.")
        self.assertEqual(self.say(second, "J10"), "Miss.")
        self.say(second, "resign")

        self.start_bot(self.port)
        self.hears(first, "Your turn")
        self.hears(second, f"{first} fires at A1: hit. Your turn.")
        self.hears(first, f"{second} fires at J10: miss. Your turn.")
        for user in ["ada", "ben"]:
            self.assertTrue(self.hears(user, f"{first} wins").startswith(b"\x89PNG"))
            self.assertTrue(self.news.of[user].empty())

    def test_a_declined_challenge_is_told_to_the_challenger(self):
        self.say("ada", "challenge ben")
        self.assertEqual(self.say("ben", "decline"), "Done.")
        self.hears("ada", "aborted")

    def test_an_unsigned_webhook_is_refused(self):
        with self.assertRaises(HTTPError) as refused:
            urlopen(f"http://127.0.0.1:{self.port}", b'{"type": "game.finished"}')
        refused.exception.close()
        self.assertEqual(refused.exception.code, 401)
