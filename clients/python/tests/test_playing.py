"""Matches, the inbox and the other calls, over a good connection."""

import asyncio
import pickle

import pytest
from harness import BACKEND_TOKEN, wait_until

import tidelog


def reason_of(call, *args, **fields):
    with pytest.raises(tidelog.Refused) as refused:
        call(*args, **fields)
    assert str(refused.value) == pickle.loads(pickle.dumps(refused.value)).message != ""
    return refused.value.reason


@pytest.fixture
def duel(connect):
    """Ada's and Ben's match of one game. Ada is to move."""

    def duel(game="connect-four", **settings):
        ada = connect("Ada").create(game, first_seat=0, **settings)
        ben = connect("Ben").join(ada.id)
        assert next(ada.my_turns()).seat == 0
        return ada, ben

    return duel


@pytest.mark.parametrize("name", ["battleship", "salvo", "blue-lagoon", "connect-four"])
def test_my_turns_yields_once_for_each_move(connect, name):
    match = connect("Ada").create(name, seats=["me", "random"], seed=1)
    played = [match.move(match.hint("casual")) for _ in match.my_turns()]
    assert match.game.over and all(played)
    kinds = {"battleship": "battleship", "salvo": "battleship", "blue-lagoon": "blue_lagoon"}
    events = [game.event for game in match.events()]
    mine = [it for it in events if it.HasField("seat") and it.seat == 0]
    assert len(played) == sum(it.HasField(kinds.get(name, "custom")) for it in mine) > 3


def test_states_and_moves_are_plain_json(connect):
    moves = [4, -1.5, "B7", "", None, True, [], {}, {"名": [1, {"b": None}]}]
    match = connect("Ada").create("diary", seats=["me", "me"], options={"length": len(moves)})
    for move in moves:
        match.move(move)
    assert repr(match.game.view["entries"]) == repr(moves)
    played = [it.event.custom.move for it in match.events() if it.event.custom.HasField("move")]
    assert [tidelog.to_json(move.value) for move in played] == moves


def test_a_position_lists_the_legal_moves(duel):
    ada, _ = duel()
    assert ada.game.moves == [1, 2, 3, 4, 5, 6, 7]
    ada.move_text("4")
    assert (ada.game.moves, ada.game.my_turn, ada.game.view["columns"][3]) == ([], False, [0])
    assert ada.game.text == "Ada drops a disc into column 4."


def test_a_refusal_has_its_reason(connect, duel):
    ada, ben = duel()
    assert reason_of(ada.move, 8) == "ILLEGAL_MOVE"
    assert reason_of(ben.move, 1) == "NOT_YOUR_TURN"
    assert reason_of(connect().watch(ada.id).move, 1) == "INVALID_TOKEN"
    assert reason_of(connect().watch, "lost") == "GAME_NOT_FOUND"
    assert reason_of(list, connect().games.replay_game(game_id="lost")) == "GAME_NOT_FOUND"
    assert reason_of(list, connect().tournament("lost")) == "TOURNAMENT_NOT_FOUND"
    assert reason_of(connect("Ada").find, "no-such-game") == "UNKNOWN_RULES"
    assert ada.move(4)


def test_a_move_that_the_server_cannot_take_harms_no_other(duel):
    ada, _ = duel("diary")
    assert reason_of(ada.move, "x" * 2_000_000) == "LIMIT_REACHED"
    assert reason_of(ada.move, [0] * 20_000) == "LIMIT_REACHED"
    with pytest.raises(TypeError, match="set"):
        ada.move({1})
    with pytest.raises(ValueError, match="JSON"):
        ada.move(float("nan"))
    assert ada.move(1) and ada.game.view["entries"] == [1]


def test_a_move_counts_only_for_the_position_that_the_program_saw(connect, duel):
    ada, _ = duel("diary")
    elsewhere = connect("Ada").watch(ada.id)
    assert ada.game.view["entries"] == []
    elsewhere.move("first")
    wait_until(lambda: ada._inner._latest.view["entries"])
    assert reason_of(ada.move, "chosen before") == "STALE_SEQUENCE"
    assert ada.game.view["entries"] == ["first"]
    assert ada.move("second")


def test_a_turn_that_passes_while_the_program_thinks_does_not_end_the_loop(connect, duel):
    ada, ben = duel("diary")
    elsewhere, results = connect("Ada").watch(ada.id), []
    interruptions = [lambda: elsewhere.move("first"), ben.resign]
    for game in ada.my_turns():
        interruptions.pop(0)()
        wait_until(lambda game=game: ada.game.sequence > game.sequence)
        results.append(ada.move("too late"))
    assert results == [False, False]
    assert ada.result().won and ada.game.view["entries"] == ["first"]


def test_a_proposal_is_no_new_turn_and_a_takeback_is(duel):
    ada, ben = duel("diary")
    ada.move(1)
    turns = ada.my_turns()
    assert next(turns).view["entries"] == [1]
    ada.propose("takeback")
    wait_until(lambda: ben.game.HasField("proposal"))
    ben.answer(True)
    assert next(turns).view["entries"] == []
    ada.propose("draw")
    wait_until(lambda: ben.game.proposal.kind == tidelog.Proposal.KIND_DRAW)
    ben.answer(True)
    assert list(turns) == []


def test_a_paused_clock_stands_still(connect, duel):
    ada, ben = duel(clock={"initial": 5000, "per_move": 1000, "on_timeout": "auto-move"})
    assert ada.game.time_left() > ada.game.time_left() and ada.game.time_left(1) == 1000
    ada.propose("pause", seconds=3600)
    wait_until(lambda: ben.game.HasField("proposal"))
    ben.answer(True)
    assert ben.game.time_left(0) == ben.game.time_left(0) <= 1000


def test_a_listener_may_move_and_may_fail(connect, caplog):
    match = connect("Ada").create("connect-four", seats=["me", "random"])
    match.subscribe(lambda game: 1 / 0)
    match.subscribe(lambda game: game.my_turn and match.move(game.moves[0], seen=game))
    assert match.result().over and "ZeroDivisionError" in caplog.text


def test_the_inbox_follows_a_game_from_the_invitation_to_the_rematch(connect):
    ada, ben = connect("Ada"), connect("Ben")
    inbox = ben.inbox()
    assert next(inbox) == []
    match = ada.create("connect-four", seats=["me", {"invite": ben.player.id}], first_seat=1)
    (invitation,) = next(inbox)
    ben.join(invitation.id)
    assert next(games for games in inbox if games[0].my_turn)[0].id == match.id
    match.resign()
    next(games for games in inbox if not games)
    rematch = match.rematch()
    assert [game.id for game in next(games for games in inbox if games)] == [rematch.id]


def test_an_erased_game_ends_its_match_with_the_reason(connect):
    match = connect("Ada").create("diary")
    connect(token=BACKEND_TOKEN).games.delete_game(game_id=match.id)
    assert reason_of(list, match.my_turns()) == "GAME_NOT_FOUND"


def test_the_back_end_holds_a_tournament_and_acts_for_its_players(connect):
    backend = connect(token=BACKEND_TOKEN)
    ids = [backend.players.create_player(name=it, external_id=it).player.id for it in "AB"]
    made = backend.tournaments.create_tournament(
        name="Final",
        format="FORMAT_KNOCKOUT",
        settings=tidelog.settings("diary", clock={"per_move": 3600}),
        player_ids=ids,
    )
    updates = backend.tournament(made.tournament.id)
    backend.tournaments.start_tournament(tournament_id=made.tournament.id)
    running = next(it for it in updates if it.pairings and it.pairings[0].game_id)
    backend.acting_as(ids[0]).games.resign(game_id=running.pairings[0].game_id)
    assert [it.name for it in list(updates)[-1].standings] == ["B", "A"]


@pytest.mark.parametrize("server", [["--max-calls-per-second=2"]], indirect=True)
def test_a_rate_limit_is_waited_out(connect):
    match = connect("Ada").create("diary", seats=["me", "me"], options={"length": 20})
    assert all(match.move(0) for _ in match.my_turns()) and match.game.over


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"seats": ["me", "genius"]}, "genius"),
        ({"options": {"size": 8}}, "size"),
        ({"clock": {"minutes": 5}}, "minutes"),
        ({"visibility": "secret"}, "SECRET"),
        ({"rate": True}, "rate"),
    ],
)
def test_a_mistaken_setting_is_named(connect, chosen, cause):
    with pytest.raises(ValueError, match=cause):
        connect("Ada").create("battleship", **chosen)


@pytest.mark.parametrize("act", [lambda match: match.move(1), lambda match: match.resign()])
def test_closing_at_the_end_does_not_fail_the_call_that_ended_the_game(proxy, act):
    async def play():
        async with tidelog.aio.connect(proxy.address, name="Ada", timeout=None) as ada:
            match = await ada.create("diary", seats=["me", "me"], options={"length": 1})
            proxy.trickles = True
            ending = asyncio.create_task(act(match))
            await match.result()
        await ending

    asyncio.run(play())
