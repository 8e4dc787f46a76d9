import { type Client, settings, type Tournament_Format as Format } from "tidelog";
import { TEN_MINUTES } from "./players";
import { ORIGIN } from "./stage";

export const tournamentLink = (id: string): string => `${ORIGIN}/?tournament=${id}`;

/** Creates a tournament of Battleship, which the players join in the order of their seeds. */
export async function hold(
  organiser: Client,
  format: Format,
  players: Client[],
  more?: Parameters<Client["tournaments"]["createTournament"]>[0],
): Promise<string> {
  const { tournament } = await organiser.tournaments.createTournament({
    name: "<i>Harbour</i> Cup",
    format,
    settings: more?.settings ?? settings("battleship", { clock: TEN_MINUTES }),
    roundBreak: more?.roundBreak,
  });
  for (const player of players) {
    await player.tournaments.joinTournament({ tournamentId: tournament!.id });
  }
  return tournament!.id;
}
