// Players who call the server themselves, to set a scene or to be the other side.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Client, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import type { Page } from "playwright-core";
import type { SettingsSchema } from "../../src/gen/tidelog/v1/game_pb";
import { GameService } from "../../src/gen/tidelog/v1/game_service_pb";
import { PlayerService } from "../../src/gen/tidelog/v1/player_service_pb";
import { TournamentService } from "../../src/gen/tidelog/v1/tournament_service_pb";
import { RELAY_URL as baseUrl } from "./relay";
import { origins, visit, type Visit } from "./stage";

export type Settings = MessageInitShape<typeof SettingsSchema>;

export interface Player {
  id: string;
  name: string;
  token: string;
  games: Client<typeof GameService>;
  tournaments: Client<typeof TournamentService>;
}

export const BATTLESHIP: Settings["rules"] = { case: "battleship", value: {} };
export const CALLER = { occupant: { case: "caller", value: true } } as const;
export const TEN_MINUTES = { initial: { seconds: 600n } };
/** Each ship lies across from the left edge: the Carrier in row A, and the Destroyer in row E. */
const FLEET = "Carrier A1 h, Battleship B1 h, Cruiser C1 h, Submarine D1 h, Destroyer E1 h";

export async function signUp(name: string): Promise<Player> {
  const players = createClient(PlayerService, createGrpcWebTransport({ baseUrl }));
  const { player, token } = await players.createPlayer({ name });
  const authorize: Interceptor = (next) => (request) => {
    request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
  const transport = createGrpcWebTransport({ baseUrl, interceptors: [authorize] });
  const games = createClient(GameService, transport);
  return {
    id: player!.id,
    name,
    token,
    games,
    tournaments: createClient(TournamentService, transport),
  };
}

export const link = (gameId: string): string => `${origins.allowed}/?game=${gameId}`;

export const visitAs = ({ id, name, token }: Player, url: string, options?: Visit): Promise<Page> =>
  visit(url, { ...options, as: { id, name, token } });

export async function move(player: Player, gameId: string, text: string): Promise<void> {
  await player.games.makeMove({ gameId, move: { kind: { case: "text", value: text } } });
}

/** Starts a game in which `first` has seat 0 and the first turn, and resolves to its id. */
export async function seat(first: Player, second: Player, settings: Settings): Promise<string> {
  const request = { settings: { firstSeat: 0, ...settings }, seed: 1n };
  const gameId = (await first.games.createGame(request)).game!.id;
  await second.games.joinGame({ gameId });
  return gameId;
}

/** The same for Battleship, with both fleets placed. */
export async function seatForBattle(
  first: Player,
  second: Player,
  settings?: Settings,
): Promise<string> {
  const gameId = await seat(first, second, { rules: BATTLESHIP, ...settings });
  for (const player of [first, second]) await move(player, gameId, FLEET);
  return gameId;
}

export interface Battle {
  /** Ann's page. She is to fire. */
  page: Page;
  ann: Player;
  bo: Player;
  gameId: string;
}

export async function battle(settings?: Settings, options?: Visit): Promise<Battle> {
  const [ann, bo] = await Promise.all([signUp("Ann"), signUp("Bo")]);
  const gameId = await seatForBattle(ann, bo, settings);
  const page = await visitAs(ann, link(gameId), options);
  await page.locator(".banner.due").waitFor();
  return { page, ann, bo, gameId };
}
