// The server's Connect protocol, through connect-web's own transport.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { ErrorInfoSchema } from "../src/gen/error_info_pb";
import { GameService } from "../src/gen/tidelog/v1/game_service_pb";
import { PlayerService } from "../src/gen/tidelog/v1/player_service_pb";

const BINARY = process.env.TIDELOG_BIN ?? "../../target/debug/tidelog";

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
  assert.deepEqual([error.code, error.findDetails(ErrorInfoSchema)[0]?.reason], [code, reason]);
  return true;
};

for (const useBinaryFormat of [false, true]) {
  test(`calls, streams and refusals as ${useBinaryFormat ? "protobuf" : "JSON"}`, async () => {
    const transport = createConnectTransport({ baseUrl, useBinaryFormat, defaultTimeoutMs: 60000 });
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
