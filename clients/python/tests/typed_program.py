"""For mypy alone. It fails on a wrong type, and on an `ignore` whose mistake it does not find."""

from typing import assert_type

import tidelog


def blocking(client: tidelog.Client) -> None:
    match = client.find("connect-four", clock={"initial": 300})
    assert_type(match, tidelog.Match)
    for game in match.my_turns():
        assert_type(game.seats[0].name, str)
        assert_type(match.move(game.moves[0]), bool)
        print(game.sets)  # type: ignore[attr-defined]
    assert_type(client.games.get_game(game_id=match.id).game, tidelog.Game)
    assert_type(next(client.games.replay_game(game_id=match.id)).event, tidelog.Event)
    assert_type(next(match.chat()), list[tidelog.ChatMessage])
    client.games.get_game(id=match.id)  # type: ignore[call-arg]
    client.create("connect-four", seats=["me", "genius"])  # type: ignore[list-item]


async def with_asyncio() -> None:
    async with tidelog.aio.connect("127.0.0.1:50051", name="Ada") as client:
        assert_type((await client.players.get_player()).player, tidelog.Player)
        async for games in client.inbox():
            assert_type(games, list[tidelog.Position])


def refused(error: tidelog.Refused) -> bool:
    return error.reason == "ILEGAL_MOVE"  # type: ignore[comparison-overlap]
