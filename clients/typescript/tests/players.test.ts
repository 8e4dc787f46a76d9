import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, connect, Refused } from "tidelog";
import { jwt, JWT_FLAGS } from "./support/jwt.js";
import { memory, PATIENT, reaches, stage } from "./support/stage.js";

const OPERATOR = "the operator's token for these tests".replaceAll(/\W/g, "-");
const { server, player, proxy, keep } = stage([
  ...["--operator-token", OPERATOR, "--max-streams-per-player", "3"],
  ...JWT_FLAGS,
]);

test("Node remembers a player for each name, in files that only the user reads", async () => {
  process.env.TIDELOG_STATE_DIR = join(server.folder, "state");
  const id = async (name: string, url = server.url) =>
    (await player(name, { url }, { storage: undefined })).player!.id;
  const ada = await id("Ada");
  assert.equal(await id("Ada", ` 127.0.0.1:${server.port}/`), ada);
  assert.notEqual(await id("../Ben"), ada);
  const folder = join(server.folder, "state", "node");
  const modes = readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777);
  assert.deepEqual(modes, [0o600, 0o600]);
});

test("a token that the server does not know is replaced, if it was only remembered", async () => {
  const storage = memory();
  const first = await player("Ada", server, { storage });
  await first.players.deletePlayer();
  const second = await player("Ada", server, { storage });
  assert.notEqual(second.player!.id, first.player!.id);
  assert.deepEqual([...storage.items.values()], [second.token]);
  await assert.rejects(connect(server.url, { token: first.token }), { reason: "INVALID_TOKEN" });
});

test("a profile is one player, whatever the name and however many tabs", PATIENT, async () => {
  const options = { storage: memory(), profile: "me" };
  assert.equal((await player(undefined, server, options)).player, undefined);
  const tabs = await Promise.all([1, 2].map(() => player("Ada", server, options)));
  assert.equal(new Set(tabs.map((tab) => tab.player!.id)).size, 1);
  await tabs[0]!.signIn("Ada L.");
  const { id, name } = (await player(undefined, server, options)).player!;
  assert.deepEqual([id, name], [tabs[0]!.player!.id, "Ada L."]);
  await tabs[0]!.signOut();
  assert.deepEqual([tabs[0]!.player, options.storage.items.size], [undefined, 0]);
});

test("a spectator's match shows the secrets once they sign in", PATIENT, async () => {
  const storage = memory();
  const ada = await player("Ada", server, { storage });
  const { id } = await ada.create("crazy-eights", { seats: ["me", "me"] });
  const tab = await player(undefined, server, { storage });
  const match = await tab.watch<{ hand: string[] }>(id);
  assert.deepEqual([match.getSnapshot().view!.hand, match.getSnapshot().seat], [[], undefined]);
  await tab.signIn("Ada");
  const game = await match.until(({ view }) => view!.hand.length > 0);
  assert.ok(game.myTurn);
});

test("a rotated token is remembered, and watches go on", PATIENT, async () => {
  const storage = memory();
  const ada = await player("Ada", server, { storage });
  const match = await ada.create("notes", { seats: ["me"] });
  const { token } = await ada.players.rotateToken();
  await match.move("still here");
  await ada.players.rotateToken({}, { token: (await player("Ben")).token });
  assert.deepEqual([...storage.items.values()], [token]);
});

test("an erased player's watches end, and the client can sign up again", PATIENT, async () => {
  const ada = await player("Ada");
  const inbox = await ada.inbox();
  const operator = await player(undefined, server, { token: `${OPERATOR}\n` });
  await operator.players.deletePlayer({ playerId: ada.player!.id });
  const { error } = await reaches(inbox, (it) => it.error);
  assert.equal((error as Refused).reason, "INVALID_TOKEN");
  await ada.signIn("Ada");
  await (await ada.create("notes", { seats: ["me"] })).move("back");
});

test("each connection asks for a fresh JWT", PATIENT, async () => {
  const expired: string[] = [];
  const token = async () => expired.pop() ?? jwt("ada");
  const front = await proxy();
  const ada = await player(undefined, front, { token });
  const match = await ada.create("notes", { seats: ["me"] });
  expired.push(jwt("ada", 1));
  front.cut();
  await match.move("signed in again");
  assert.deepEqual([expired, ada.player!.name], [[], "Ada"]);
});

test("a closed match frees its place in the quota", PATIENT, async () => {
  const ada = await player("Ada");
  for (let game = 0; game < 6; game++) {
    const match = await ada.create("notes", { seats: ["me"] });
    await match.move("hello");
    assert.equal(match.getSnapshot().error, undefined);
    match.close();
  }
});

test("a watch resumes though a silent connection still fills the quota", PATIENT, async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const front = await proxy();
  const ada = await player("Ada", front);
  const solo = () => ada.create("notes", { seats: ["me"] });
  const matches = [await solo(), await solo()];
  for (const match of matches) await match.move("one");
  front.silence();
  t.mock.timers.tick(9999);
  // A game's requests are answered in order, so by then one of the watches has been refused.
  for (const match of matches) await assert.rejects(match.move("no", { seat: 1 }), Refused);
  front.cut();
  for (const match of matches) {
    await match.move("two");
    assert.deepEqual((match.getSnapshot().view as { notes: unknown }).notes, [["one", "two"]]);
  }
  ada.close();
});

test("`connect` says when the player has no stream left", PATIENT, async () => {
  const options = { storage: memory() };
  for (let tab = 0; tab < 3; tab++) await player("Ada", server, options);
  await assert.rejects(player("Ada", server, options), { reason: "LIMIT_REACHED" });
});

test("the feed goes on from its cursor", PATIENT, async () => {
  const front = await proxy();
  const operator = await player(undefined, front, { token: OPERATOR });
  const labels = { room: "feed" };
  const match = await (await player("Ada")).create("notes", { seats: ["me"], labels });
  const sequences: number[] = [];
  for await (const { event } of operator.games.watchAllGames({ labels })) {
    if (!event) continue;
    sequences.push(event.sequence);
    if (event.sequence === 6) break;
    if (event.sequence < match.getSnapshot().sequence) continue;
    front.cut();
    await match.move("more");
  }
  assert.deepEqual(sequences, [1, 2, 3, 4, 5, 6]);
});

test("`connect` gives up on a server that is away, and `new Client` waits", PATIENT, async () => {
  const front = await proxy();
  front.isDown = true;
  for (const name of ["Ada", undefined]) {
    const connecting = connect(front.url, { name, storage: null, timeoutSeconds: 0.2 });
    await assert.rejects(connecting, { name: "Unreachable", message: /^cannot reach http:.*: \w/ });
  }
  const client = keep(new Client(front.url, { storage: null }));
  const signingIn = client.signIn("Ada");
  await reaches(client, (it) => it.error);
  const stop = new AbortController();
  const call = client.games.listGames({}, { signal: stop.signal });
  stop.abort(new Error("enough"));
  await assert.rejects(call, /enough/);
  front.isDown = false;
  assert.equal((await signingIn)!.name, "Ada");
  await reaches(client, (it) => it.connected);
});

test("a bad address, name or option is an error that names it", async () => {
  await assert.rejects(connect("ftp://127.0.0.1"), /"ftp:\/\/127.0.0.1" is no server's address/);
  await assert.rejects(player("Ada", { url: `${server.url}/api` }), /HTTP 404/);
  await assert.rejects(player(""), { reason: "INVALID_FIELD" });
  await assert.rejects(connect(server.url, { tokn: "x" } as object), /no option "tokn"/);
});
