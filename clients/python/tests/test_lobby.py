"""Join codes, early starts, ladders and blocks."""

import pytest
from harness import BACKEND_TOKEN

import tidelog


def test_a_code_gives_a_seat_and_a_start_numbers_the_seats_anew(connect):
    ada = connect("Ada").create("blue-lagoon", seats=["open", "me", "open"], join_by_code=True)
    with pytest.raises(tidelog.Refused):
        connect("Ben").join(ada.id)
    ben = connect("Ben").join(ada.game.join_code.lower(), seat=2)
    ada.start()
    assert (ada.game.seat, len(ada.game.seats), ada.game.join_code) == (0, 2, "")
    if ada.game.my_turn:
        assert ada.move(ada.hint())
    assert next(ben.my_turns()).seat == 1


def test_a_start_fills_up_with_bots(connect):
    match = connect("Ada").create("connect-four")
    match.start("casual")
    assert match.game.seats[1].bot == tidelog.BOT_LEVEL_CASUAL


def test_a_ladder_gives_the_game_and_its_seats(connect):
    rules = tidelog.settings("blue-lagoon", rated=True, clock={"initial": 3600})
    ladder = tidelog.Ladder(name="trio", title="Trio", settings=rules, seat_count=3)
    connect(token=BACKEND_TOKEN).ladders.create_ladder(ladder=ladder)
    ada = connect("Ada")
    game = ada.find(ladder="trio").game
    assert (game.settings.ladder, len(game.seats)) == ("trio", 3)
    assert connect("Ben").find(ladder="trio").id == game.id
    with pytest.raises(ValueError, match="only a ladder"):
        ada.find(ladder="trio", first_seat=0)


def test_a_seeker_waits_only_while_watching(connect):
    staying = connect("Ada").find("diary", while_watching=True)
    going = connect("Ben").find("connect-four", while_watching=True)
    going.close()
    assert connect().watch(going.id).result().over
    assert connect("Cy").find("diary").id == staying.id


def test_a_blocked_player_is_not_matched_until_that_is_lifted(connect):
    ada, pest = connect("Ada"), connect("Pest")
    ada.block(pest.player.id)
    assert ada.player.blocked_player_ids == [pest.player.id]
    assert ada.find("diary").id != pest.find("diary").id
    ada.unblock(pest.player.id)
    assert not ada.player.blocked_player_ids
    assert ada.find("connect-four").id == pest.find("connect-four").id
