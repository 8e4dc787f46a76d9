import { test } from "node:test";
import { Tournament_Format as Format } from "tidelog";
import { press, see } from "../support/actions";
import { link, signUp, TEN_MINUTES, visitAs } from "../support/players";
import { look, ORIGIN, SMALL_PHONE } from "../support/stage";
import { hold, tournamentLink } from "../support/tournament";

// The other tests `look` at their own screens. These are the fullest.
test("no screen overflows 320 pixels, even with the longest names", async () => {
  const [ann, bo] = await Promise.all([signUp("W".repeat(64)), signUp("M".repeat(64))]);
  const match = await ann.create("blue-lagoon", {
    seats: ["me", "open", "open", "random"],
    clock: TEN_MINUTES,
    firstSeat: 0,
  });
  const other = await bo.join(match.id);
  const page = await visitAs(ann, link(match.id), { viewport: SMALL_PHONE });
  await see(page, "Start with 3 players");
  await look(page, "long-waiting");
  await press(page, "Fill up with");
  await other.chat().send("W".repeat(500));
  await other.until(({ state }) => !!state.case);
  await other.propose("pause", { seconds: 60 });
  await see(page, "proposes a pause");
  await page.getByText("Block someone").click();
  await page.getByText("How to play").click();
  await look(page, "long-table");

  const tournamentId = await hold(ann, Format.ROUND_ROBIN, [ann, bo]);
  await ann.tournaments.startTournament({ tournamentId });
  const screens = {
    tournament: [tournamentLink(tournamentId), "Standings"],
    lobby: [ORIGIN, "Your games"],
    account: [`${ORIGIN}/?account`, "Your devices"],
  } as const;
  for (const [name, [url, words]] of Object.entries(screens)) {
    await page.goto(url);
    await see(page, words);
    await look(page, `long-${name}`);
  }
});
