import assert from "node:assert/strict";
import { test } from "node:test";
import { Pairing_Result as Result, settings, Tournament_Format as Format } from "tidelog";
import { see, status, texts } from "../support/actions";
import { signUp, visitAs } from "../support/players";
import { look, visit } from "../support/stage";
import { hold, tournamentLink } from "../support/tournament";

test("a knockout shows its bracket and seeds, a break, a correction, and who is out", async () => {
  const players = await Promise.all(["Ann", "Bo", "Cy", "Di", "Ed"].map(signUp));
  const [{ tournaments }, di] = [players[0]!, players[3]!];
  const roundBreak = { seconds: 3600n };
  const tournamentId = await hold(players[0]!, Format.KNOCKOUT, players, { roundBreak });
  await tournaments.startTournament({ tournamentId });
  const page = await visitAs(di, tournamentLink(tournamentId));
  await page.getByRole("link", { name: "Open your game" }).click();
  await see(page, "Place your Carrier");
  await page.getByRole("link", { name: "Back to the tournament" }).click();
  await see(page, "You play Ed.");
  const bye = "Nobody Bye The top seeds get the byes.";
  assert.deepEqual(await texts(page, ".bracket li"), [
    `1 Ann ${bye}`,
    "4 Di 5 Ed Live",
    `2 Bo ${bye}`,
    `3 Cy ${bye}`,
    "1 Ann To be decided",
    "2 Bo 3 Cy",
    "To be decided To be decided",
  ]);

  const { pairings } = (await tournaments.getTournament({ tournamentId })).tournament!;
  const { gameId, number, playerIds } = pairings.find((it) => it.gameId)!;
  await di.games.resign({ gameId });
  await status(page, "Break after round 1 of 3");
  await see(page, /You were knocked out by Ed in round 1\..* Round 2 starts on/);
  await look(page, "knockout-out");

  const result = playerIds[0] === di.player!.id ? Result.FIRST_WINS : Result.SECOND_WINS;
  await tournaments.setResult({ tournamentId, pairingNumber: number, result });
  await see(page, "The organiser set this result.");
  const ties = await texts(page, ".bracket li");
  assert.deepEqual(
    [ties[1], ties[4]],
    ["4 Di 5 Ed 1–0 The organiser set this result.", "1 Ann 4 Di"],
  );
  await see(page, "You go on to the next round.");
  await look(page, "knockout");
});

test("a knockout explains a double no-show", async () => {
  const players = await Promise.all(["Ann", "Bo"].map(signUp));
  const hurried = { settings: settings("battleship", { clock: { perMove: 1 } }) };
  const tournamentId = await hold(players[0]!, Format.KNOCKOUT, players, hurried);
  await players[0]!.tournaments.startTournament({ tournamentId });
  const page = await visit(tournamentLink(tournamentId));
  await status(page, "Finished, with no winner");
  await see(page.locator(".bracket"), "Neither showed up, so both are out.");
});
