"""Whole games through cut and silent connections and kills of the server, in both forms."""

import asyncio
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BACKEND_TOKEN, BINARY, wait_until

import tidelog
from tidelog import position
from tidelog.aio import link, watches

LENGTH = 24
# With a clock, each restart adds an event that is no new position.
DIARY = {"options": {"length": LENGTH}, "clock": {"initial": 86400}}


def entry(game):
    return {"seat": game.seat, "number": len(game.view["entries"])}


def play_blocking(address, name):
    """Returns the game's id, the moves made, and the sequences by `subscribe` and by `events`."""
    made, heard = [], []
    with tidelog.connect(address, name=name, timeout=None) as client:
        match = client.find("diary", **DIARY)
        match.subscribe(lambda game: heard.append(game.sequence))
        for game in match.my_turns():
            made.append(entry(game))
            assert match.move(made[-1])
        return match.id, made, heard, [game.event.sequence for game in match.events()]


def play_asyncio(address, name):
    async def play():
        made, heard = [], []
        async with tidelog.aio.connect(address, name=name, timeout=None) as client:
            match = await client.find("diary", **DIARY)
            match.subscribe(lambda game: heard.append(game.sequence))
            async for game in match.my_turns():
                made.append(entry(game))
                assert await match.move(made[-1])
            return match.id, made, heard, [game.event.sequence async for game in match.events()]

    return asyncio.run(play())


@pytest.fixture
def pool(cleanup):
    """It does not wait for its threads, which a failed test may have left waiting."""
    pool = ThreadPoolExecutor()
    cleanup.callback(pool.shutdown, wait=False)
    return pool


@pytest.mark.parametrize("play", [play_blocking, play_asyncio])
@pytest.mark.parametrize(
    ("faults", "seed", "most_bytes"),
    [
        (["cut"], 1, 4000),
        (["cut"], 2, 8000),
        (["silence"], 3, 25_000),
        (["kill"], 4, 15_000),
        (["cut", "cut", "silence", "kill"], 5, 8000),
    ],
)
def test_no_move_is_lost_or_doubled_and_no_event_missed(
    impatient, proxy, connect, pool, play, faults, seed, most_bytes
):
    proxy.break_with(faults, seed, most_bytes)
    players = list(pool.map(play, [proxy.address] * 2, ["Ada", "Ben"]))
    # The last bytes may have set off one more kill.
    proxy.close()
    assert proxy.counts.total() >= 3

    (game_id,) = {game_id for game_id, *_ in players}
    game = connect().watch(game_id).game
    assert game.over and [it["number"] for it in game.view["entries"]] == list(range(LENGTH))
    for _, made, heard, read in players:
        assert made == [it for it in game.view["entries"] if it["seat"] == made[0]["seat"]]
        assert heard == list(range(heard[0], game.sequence + 1))
        assert read == list(range(1, game.sequence + 1))
    assert len(connect(token=BACKEND_TOKEN).games.list_games().games) == 1


def test_a_call_whose_reply_is_lost_takes_effect_once(impatient, proxy, connect):
    token = connect("Ada").token
    proxy.break_with(["cut"], seed=1, most_bytes=2000)
    ada = connect(token=token, to=proxy)
    made = [ada.games.create_game(settings=tidelog.settings("diary")).game.id for _ in range(30)]
    assert sorted(game.id for game in connect("Ada").games.list_games().games) == sorted(made)
    assert proxy.counts["cut"] >= 10


def test_the_streams_of_services_go_on_where_they_broke(impatient, proxy, connect):
    match = connect("Ada").create("diary", seats=["me", "me"], **DIARY)
    for game in match.my_turns():
        match.move(entry(game))
    sequences = list(range(1, match.game.sequence + 1))
    proxy.break_with(["cut"], seed=1, most_bytes=3000)
    games = connect(token=BACKEND_TOKEN, to=proxy).games
    for stream in [games.replay_game, games.watch_game]:
        assert [it.event.sequence for it in stream(game_id=match.id)] == sequences
    feed = games.watch_all_games(until_caught_up=True)
    assert [it.event.sequence for it in feed if it.HasField("event")] == sequences
    assert proxy.counts["cut"] >= 5


def test_silence_is_noticed_and_the_clock_runs_on(proxy, connect, pool, monkeypatch):
    assert link.SILENCE_SECONDS + 2 < 10, "aiohttp may round a wait up"
    ada, states, now = connect("Ada", to=proxy), [], 0.0
    monkeypatch.setattr(position, "monotonic", lambda: now)
    ada.on_connection(states.append)
    match = ada.create("diary", seats=["me", "me"], clock={"initial": 1000})
    before = match.game.time_left(0)

    proxy.is_silent = True
    moving = pool.submit(match.move, "late")
    wait_until(lambda: False in states)
    now = 100.0
    assert not ada.connected and not moving.done()
    assert match.game.time_left(0) == pytest.approx(before - 100)
    assert match.game.time_left(1) == 1000

    proxy.is_silent = False
    assert moving.result() and match.game.view["entries"] == ["late"]
    wait_until(lambda: states[-1])
    assert states[:2] == [True, False]


def test_the_inbox_drops_what_ended_while_the_connection_was_down(impatient, proxy, connect):
    ada, ben = connect("Ada", to=proxy), connect("Ben")
    invite = ["me", {"invite": ada.player.id}]
    first, inbox = ben.create("diary", seats=invite), ada.inbox()
    assert [game.id for game in next(inbox)] == [first.id]

    proxy.is_silent = True
    wait_until(lambda: not ada.connected)
    first.leave()
    second = ben.create("diary", seats=invite)
    proxy.is_silent = False
    after = next(games for games in inbox if second.id in [game.id for game in games])
    assert len(after) == 1


@pytest.mark.parametrize("server", [["--max-streams-per-player=2"]], indirect=True)
def test_a_resumed_watch_waits_for_a_place_in_the_quota(impatient, server, proxy, connect, caplog):
    caplog.set_level("DEBUG", "tidelog")
    ada = connect("Ada", to=proxy)
    matches = [ada.create("diary", seats=["me", "me"]) for _ in range(2)]
    assert all(match.move(1) for match in matches)
    proxy.is_silent = True
    server.kill()
    server.start()
    # It holds a place, as a silent connection does until the server has noticed.
    with tidelog.connect(server.address, token=ada.token, timeout=None) as other:
        other.watch(matches[0].id).move(2)
        caplog.clear()
        proxy.is_silent = False
        wait_until(lambda: "LIMIT_REACHED" in caplog.text)
    assert matches[1].move(2) and matches[1].game.view["entries"] == [1, 2]


def test_a_match_follows_a_restored_database_back(impatient, server, proxy, connect, tmp_path):
    match = connect("Ada", to=proxy).create("diary", seats=["me", "me"])
    match.move("kept")
    backup = tmp_path / "backup.db"
    subprocess.run([BINARY, "backup", f"--database={server.database}", backup], check=True)
    match.move("lost")
    server.kill()
    server.database = shutil.copy(backup, tmp_path / "restored.db")
    server.start()
    wait_until(lambda: match.game.view and match.game.view["entries"] == ["kept"])
    match.move("new")
    assert match.game.view["entries"] == ["kept", "new"]


def test_a_slow_reader_misses_no_event(connect, monkeypatch):
    monkeypatch.setattr(watches, "READ_AHEAD", 3)
    match = connect("Ada").create("diary", seats=["me", "me"], **DIARY)
    events = match.events()
    read = [next(events).sequence]
    for game in match.my_turns():
        match.move(entry(game))
    read += [game.sequence for game in events]
    assert read == list(range(1, match.game.sequence + 1))


def test_a_call_gives_up_in_the_end_and_says_why(impatient, server, proxy):
    server.kill()
    with pytest.raises(tidelog.Unreachable, match=proxy.address):
        tidelog.connect(proxy.address, name="Ada", timeout=0.1)
    with pytest.raises(tidelog.Unreachable, match=proxy.address):
        tidelog.connect(proxy.address, timeout=0.1)
    server.start()


def test_closing_ends_what_waits_for_the_server(impatient, proxy, connect, pool):
    ada = connect("Ada", to=proxy)
    waiting, playing = ada.create("diary"), ada.create("diary", seats=["me", "me"])
    proxy.is_silent = True
    turns = pool.submit(list, waiting.my_turns())
    calls = [pool.submit(playing.move, 1), pool.submit(ada.games.list_games)]
    wait_until(lambda: not ada.connected)
    ada.close()
    assert turns.result() == []
    for call in calls:
        assert isinstance(call.exception(), tidelog.Closed)
