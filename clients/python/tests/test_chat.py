"""Chat and presence, also through cut connections and a restart."""

import asyncio
from itertools import islice

import pytest
from harness import wait_until

import tidelog

pytestmark = pytest.mark.parametrize("server", [["--no-quotas"]], indirect=True)


def texts(messages):
    return " ".join(it.text for it in messages)


def read_until(chat, wanted):
    assert any(texts(messages) == wanted for messages in chat)


def test_each_channel_has_its_readers_and_players_read_both_after_the_end(connect):
    ada = connect("Ada").create("diary")
    ben, cy = connect("Ben").join(ada.id), connect("Cy").watch(ada.id)
    cy.send_message("psst")
    assert ada.send_message("hello").name == "Ada"
    chat = ben.chat()
    read_until(chat, "hello")
    ada.resign()
    read_until(chat, "psst hello")
    number = ada.send_message("gg").number
    read_until(chat, "psst hello gg")
    ada.delete_message(number)
    read_until(chat, "psst hello")
    ben.close()
    assert list(chat) == []


def test_the_list_is_replaced_when_the_viewer_takes_a_seat(server):
    async def talk():
        async with (
            tidelog.aio.connect(server.address, name="Ada", timeout=None) as ada,
            tidelog.aio.connect(server.address, name="Ben", timeout=None) as ben,
        ):
            table = await ada.create("diary")
            gallery = await ben.watch(table.id)
            await table.send_message("table")
            await gallery.send_message("gallery")
            lists = []
            async for messages in gallery.chat():
                lists.append(texts(messages))
                if lists[-1] == "gallery":
                    await ben.games.join_game(game_id=table.id)
                elif lists[-1] == "table":
                    gallery.close()
            assert [it for it in lists if it] == ["gallery", "table"]
            async for presence in table.presence():
                if 0 in presence.seats:
                    table.close()

    asyncio.run(talk())


def test_messages_arrive_once_and_in_order_through_cuts(impatient, proxy, connect):
    token = connect("Ada").token
    proxy.break_with(["cut"], seed=1, most_bytes=3000)
    ada = connect(token=token, to=proxy)
    match, sent = ada.create("diary"), [f"m{number}" for number in range(20)]
    for text in sent:
        match.send_message(text)
    read_until(match.chat(), " ".join(sent))
    proxy.break_with(["cut"], seed=2, most_bytes=1500)
    stream = connect(token=token, to=proxy).chat.watch_chat(game_id=match.id)
    assert [it.message.text for it in islice(stream, len(sent))] == sent
    assert proxy.counts["cut"] >= 3


@pytest.mark.parametrize("restarts", [False, True])
def test_chat_and_presence_catch_up_on_what_they_missed(server, proxy, connect, restarts):
    client, ben = connect("Ada", to=proxy), connect("Ben")
    ada, lists, present = client.create("diary"), [""], [None]
    ben.games.join_game(game_id=ada.id)
    numbers = [ben.chat.send_message(game_id=ada.id, text=it).message.number for it in "abcd"]
    ada.on_chat(lambda messages: lists.append(texts(messages)))
    ada.on_presence(lambda it: present.append(list(it.seats)))
    wait_until(lambda: lists[-1] == "a b c d" and present[-1] == [0])
    del lists[:-1]

    proxy.is_down = True
    wait_until(lambda: not client.connected)
    if restarts:
        server.kill()
        server.start()
    back = connect(token=ben.token).watch(ada.id)
    for number in numbers[1::2]:
        back.delete_message(number)
    proxy.is_down = False

    wait_until(lambda: lists[-1] == "a c" and present[-1] == [0, 1])
    back.send_message("e")
    wait_until(lambda: lists[-1] == "a c e")
    assert set(lists) <= {"a b c d", "a c d", "a c", "a c e"}
