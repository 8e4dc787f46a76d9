// One player on several devices.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, type Refused } from "tidelog";
import { jwt, JWT_FLAGS } from "./support/jwt.js";
import { memory, PATIENT, reaches, stage } from "./support/stage.js";

const { server, player } = stage(["--no-quotas", ...JWT_FLAGS]);

async function twoDevices() {
  const storage = memory();
  const laptop = await player("Ada");
  const { code } = await laptop.createSignInCode();
  return { laptop, code, storage, phone: await player(undefined, server, { code, storage }) };
}

test("a code signs one more device in, once, and that is remembered", PATIENT, async () => {
  const { laptop, phone, code, storage } = await twoDevices();
  assert.equal(phone.player!.id, laptop.player!.id);
  assert.notEqual(phone.token, laptop.token);
  assert.equal((await player("Ada", server, { storage })).token, phone.token);
  await assert.rejects(player(undefined, server, { code }), { reason: "INVALID_FIELD" });
  await assert.rejects(connect(server.url, { code, name: "Ada" }), /not both/);
  await assert.rejects(connect(server.url, { code, token: laptop.token }), /not both/);
});

test("a guest's profile and matches go on as the code's player", PATIENT, async () => {
  const [ada, storage] = [await player("Ada"), memory()];
  const { id } = await ada.create("crazy-eights", { seats: ["me", "me"] });
  const guest = await player("Guest", server, { profile: "me", storage });
  const match = await guest.watch<{ hand: string[] }>(id);
  const { code, expires } = await ada.createSignInCode();
  assert.ok(expires > new Date());
  await guest.signInWithCode(code.toLowerCase().replaceAll("-", " "));
  await match.until(({ view, myTurn }) => myTurn && view!.hand.length > 0);
  assert.deepEqual([...storage.items.values()], [guest.token]);
});

test("a code that a lost reply has used up is said to be so", PATIENT, async (t) => {
  const { code } = await (await player("Ada")).createSignInCode();
  const send = fetch;
  const loseReply = async (...request: Parameters<typeof fetch>) => {
    await (await send(...request)).arrayBuffer();
    throw new TypeError("fetch failed");
  };
  t.mock.method(globalThis, "fetch", loseReply, { times: 1 });
  await assert.rejects(player(undefined, server, { code }), {
    reason: "INVALID_FIELD",
    message: /reply was lost/,
  });
});

test("signing out ends this token, and its matches go on as a spectator's", PATIENT, async () => {
  const { laptop, phone, storage } = await twoDevices();
  const { token } = phone;
  const own = await laptop.create("notes", { seats: ["me"] });
  const seen = await phone.watch(own.id);
  await assert.rejects(phone.signOut({ others: true } as object), /no option "others"/);
  await phone.signOut();
  assert.deepEqual([phone.player, phone.token, storage.items.size], [undefined, undefined, 0]);
  await assert.rejects(connect(server.url, { token }), { reason: "INVALID_TOKEN" });
  await own.move("still here");
  const game = await seen.until((it) => it.sequence === own.getSnapshot().sequence);
  assert.deepEqual(game.mySeats, []);
});

test("a device that another has signed out is told, and can sign in again", PATIENT, async () => {
  const { laptop, phone } = await twoDevices();
  const inbox = await phone.inbox();
  await laptop.signOut({ otherDevices: true });
  const { error } = await reaches(inbox, (it) => it.error);
  assert.equal((error as Refused).reason, "INVALID_TOKEN");
  await phone.signInWithCode((await laptop.createSignInCode()).code);
  await (await phone.create("notes", { seats: ["me"] })).move("back");
});

test("a guest who links a JWT keeps their games", PATIENT, async () => {
  const guest = await player("Guest");
  const { id } = await guest.create("notes", { seats: ["me"], visibility: "private" });
  await guest.linkJwt(jwt("guest"));
  const member = await player(undefined, server, { token: jwt("guest") });
  assert.equal(member.player!.id, guest.player!.id);
  await assert.rejects(member.signOut(), { name: "Refused" }, "a JWT cannot be ended");
  await (await member.watch(id)).move("mine");
});
