import assert from "node:assert/strict";
import { test } from "node:test";
import { Pairing_Result as Result, Tournament_Format as Format } from "tidelog";
import { count, keys, press, refused, see, status, tabTo, texts } from "../support/actions";
import { signUp, visitAs } from "../support/players";
import { look, visit } from "../support/stage";
import { hold, tournamentLink as link } from "../support/tournament";

test("a newcomer joins a tournament from its link, plays a game, and follows it to the end", async () => {
  const [bo, cy] = await Promise.all([signUp("<img src=x>Bo"), signUp("W".repeat(64))]);
  const tournamentId = await hold(bo, Format.KNOCKOUT, [bo, cy]);
  const page = await visit(link(tournamentId));
  await see(page, "Knockout: the winner goes on");
  await see(page, "10 minutes each");
  await look(page, "tournament-open");
  await tabTo(page.getByLabel("Your name"));
  await keys(page, ..."Ann", "Enter");
  await see(page, "You are in.");
  await press(page, "Leave");
  await see(page, "2 players");
  await press(page, "Join");
  await see(page, "3 players");

  await bo.tournaments.startTournament({ tournamentId });
  await status(page, "Round 1 of 2");
  const open = page.getByRole("link", { name: "Open your game" });
  await open.waitFor();
  assert.equal(await page.title(), "Your game is on · <i>Harbour</i> Cup · tidelog");
  assert.match((await texts(page, ".bracket li"))[0]!, /^1 <img src=x>Bo Nobody Bye/);
  await count(page, "main img, h1 i", 0);
  await look(page, "tournament-running");

  await tabTo(open);
  await keys(page, "Enter");
  await see(page, "Place your Carrier");
  await cy.games.resign({ gameId: new URL(page.url()).searchParams.get("game")! });
  await see(page, "Open your next game");
  assert.match(await page.title(), /^Your next game is on/);
  await look(page, "tournament-next");
  await page.getByRole("link", { name: "Back to the tournament" }).click();
  await status(page, "Round 2 of 2");
  await see(page, "You play <img src=x>Bo. The game has begun.");
  await bo.tournaments.leaveTournament({ tournamentId });
  await status(page, "You won");
  assert.equal((await texts(page, ".standings tr"))[1], "1 Ann you 3 2–0–0");
  await count(page, ".bracket .mine .winner", 2);
  await look(page, "tournament-won");
});

test("a large field is shown in part, with the viewer's own rows and live results", async () => {
  const players = await Promise.all(Array.from({ length: 23 }, (_, n) => signUp(`P${n % 22}`)));
  const [organiser, last] = [players[0]!, players.at(-1)!];
  const tournamentId = await hold(organiser, Format.SWISS, players);
  const page = await visitAs(players[21]!, link(tournamentId));
  await count(page, ".entrants li", 21);
  await see(page.locator(".entrants .mine"), "P21");
  await press(page, "Show more");
  await see(page, `P0 (${last.player!.id.slice(-4)})`);

  await organiser.tournaments.startTournament({ tournamentId });
  await organiser.tournaments.setResult({ tournamentId, pairingNumber: 1, result: Result.DRAW });
  await see(page.locator(".rounds li").first(), "½–½");
  await see(page.locator(".rounds li").first(), "The organiser set this result.");
  await see(page.locator(".standings"), "0–1–0");
  await look(page, "tournament-swiss");
  const late = await visit(link(tournamentId));
  await late.getByLabel("Your name").fill("Late");
  await press(late, "Join");
  await see(late.locator(".standings .mine"), "Late");
  await organiser.tournaments.cancelTournament({ tournamentId });
  await status(page, "Called off");
  await count(page, ".banner :is(a, button), .rounds b:text('Live')", 0);

  await page.goto(link("nothing"));
  await refused(page, "TOURNAMENT_NOT_FOUND", /no such tournament/);
});
