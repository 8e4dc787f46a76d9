// The server's Connect and gRPC-Web, through connect-web's own transports.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { GameService, PlayerService } from "tidelog";

const BINARY = process.env.TIDELOG_BIN ?? "../target/debug/tidelog";

const folder = mkdtempSync(join(tmpdir(), "tidelog-connect-"));
const flags = ["--listen", "127.0.0.1:0", "--database", join(folder, "tidelog.db")];
const server = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
const [listening] = (await once(createInterface(server.stdout), "line")) as [string];
const baseUrl = listening.replace("listening on ", "http://");

after(async () => {
  if (server.kill("SIGKILL")) await once(server, "exit");
  rmSync(folder, { recursive: true });
});

const refused = (code: Code, reason: string) => (thrown: unknown) => {
  const error = ConnectError.from(thrown);
  const details = error.details as { type: string; value: Uint8Array }[];
  const info = new BinaryReader(details.find(({ type }) => type === "google.rpc.ErrorInfo")!.value);
  // Its first field is the reason.
  assert.deepEqual([error.code, info.tag()[0], info.string()], [code, 1, reason]);
  return true;
};

const options = { baseUrl, defaultTimeoutMs: 60000 };
const TRANSPORTS = {
  "Connect with JSON": createConnectTransport(options),
  "Connect with protobuf": createConnectTransport({ ...options, useBinaryFormat: true }),
  "gRPC-Web": createGrpcWebTransport(options),
};

for (const [name, transport] of Object.entries(TRANSPORTS)) {
  test(`calls, streams and refusals over ${name}`, async () => {
    const games = createClient(GameService, transport);
    const { token } = await createClient(PlayerService, transport).createPlayer({ name: "Ada" });
    const asAda = { headers: { authorization: `Bearer ${token}` } };
    const own = { occupant: { case: "caller", value: true } } as const;
    const settings = { rules: { case: "battleship", value: {} } } as const;
    const gameId = (await games.createGame({ settings, seats: [own, own] }, asAda)).game!.id;

    const story = [];
    for await (const { event } of games.watchGame({ gameId })) {
      story.push(event!.kind.case);
      if (event!.kind.case === "started") await games.resign({ gameId, seat: 0 }, asAda);
    }
    assert.deepEqual(story, ["created", "started", "resigned", "finished"]);

    const late = games.resign({ gameId, seat: 1 }, asAda);
    await assert.rejects(late, refused(Code.FailedPrecondition, "WRONG_STATUS"));
    const lost = games.watchGame({ gameId: "lost" })[Symbol.asyncIterator]().next();
    await assert.rejects(lost, refused(Code.NotFound, "GAME_NOT_FOUND"));
  });
}
