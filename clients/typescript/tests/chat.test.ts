// Chat and presence, also through cut connections and a restart.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Chat, ChatState, Match } from "tidelog";
import { seeded } from "./support/proxy.js";
import { PATIENT, stage } from "./support/stage.js";

const { server, player, proxy } = stage(["--no-quotas"]);
const texts = ({ messages }: ChatState) => messages.map((it) => it.text).join(" ");
const shows = (chat: Chat, wanted: string) => chat.until((it) => texts(it) === wanted);
const present = (match: Match, seats: number[], spectators: number) =>
  match
    .presence()
    .until((it) => it.connected && `${it.seats}` === `${seats}` && it.spectators === spectators);

test("each channel has its readers, and players read both after the end", PATIENT, async () => {
  const ada = await (await player("Ada")).create("connect-four");
  const ben = await (await player("Ben")).join(ada.id);
  const cy = await (await player("Cy")).watch(ada.id);
  await cy.chat().send("psst");
  const { name, seat } = await ada.chat().send("hello");
  assert.deepEqual([name, seat], ["Ada", 0]);
  await shows(ben.chat(), "hello");
  assert.equal(ben.chat().getSnapshot(), ben.chat().getSnapshot());

  const lists = new Set<string>();
  ben.chat().subscribe((it) => lists.add(texts(it)));
  await ada.resign();
  await shows(ben.chat(), "psst hello");
  const { number } = await ada.chat().send("gg");
  await shows(ben.chat(), "psst hello gg");
  await assert.rejects(ben.chat().delete(number), { name: "Refused" });
  await ada.chat().delete(number);
  await shows(ben.chat(), "psst hello");
  assert.deepEqual([...lists], ["hello", "psst hello", "psst hello gg"]);
  await shows(cy.chat(), "psst");
  await assert.rejects(cy.chat().send(""), { reason: "INVALID_FIELD" });
  await cy.chat().send("bye");

  ben.close();
  await assert.rejects(shows(ben.chat(), "more"), /the watch has ended/);
});

test("the list is replaced when the viewer takes or leaves a seat", PATIENT, async () => {
  const ada = await (await player("Ada")).create("notes", { seats: ["me", "open", "open"] });
  const ben = await player("Ben");
  const match = await ben.watch(ada.id);
  await ada.chat().send("table");
  await match.chat().send("gallery");
  await shows(match.chat(), "gallery");
  await ben.games.joinGame({ gameId: ada.id });
  await shows(match.chat(), "table");
  await match.leave();
  await shows(match.chat(), "gallery");
});

test("messages arrive once and in order through cuts at any byte", PATIENT, async () => {
  const [front, random] = [await proxy(), seeded(3)];
  const chat = (await (await player("Ada", front)).create("connect-four")).chat();
  front.faults = Array.from({ length: 10 }, () => ({ kind: "cut", afterBytes: random(1500) }));
  const sent = Array.from({ length: 20 }, (_, number) => `m${number}`);
  await Promise.all(sent.map((text) => chat.send(text)));
  await shows(chat, sent.join(" "));
  assert.deepEqual(front.faults, []);
});

for (const outage of ["a cut", "a restart"]) {
  test(`chat and presence catch up on what they missed in ${outage}`, PATIENT, async () => {
    const [front, sound] = [await proxy(), await proxy()];
    const ada = await (await player("Ada", front)).create("connect-four");
    const ben = await (await player("Ben", sound)).join(ada.id);
    const say = async (text: string) => (await ben.chat().send(text)).number;
    const [, middle, , last] = [await say("a"), await say("b"), await say("c"), await say("d")];
    await shows(ada.chat(), "a b c d");
    await present(ada, [0, 1], 0);
    const lists = new Set<string>();
    ada.chat().subscribe((it) => lists.add(texts(it)));

    front.isDown = true;
    front.cut();
    await ada.presence().until((it) => !it.connected);
    assert.equal(ada.chat().getSnapshot().connected, false);
    if (outage === "a restart") {
      await server.kill();
      await server.start();
    }
    for (const number of [middle, last]) await ben.chat().delete(number);
    await (await player(undefined, sound)).watch(ada.id);
    front.isDown = false;

    await shows(ada.chat(), "a c");
    await say("e");
    await shows(ada.chat(), "a c e");
    assert.deepEqual([...lists], ["a b c d", "a c d", "a c", "a c e"], "nothing flickers");
    await present(ada, [0, 1], 1);
    ben.close();
    await present(ada, [0], 1);
  });
}
