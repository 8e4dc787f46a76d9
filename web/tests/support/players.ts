// Players who call the server themselves, to set a scene or to be the other side.

import type { Page } from "playwright-core";
import type { Client, CreateOptions } from "tidelog";
import { newClient, ORIGIN, visit, type Visit } from "./stage";

export const TEN_MINUTES = { initial: 600 };
/** Each ship lies across from the left edge: the Carrier in row A, and the Destroyer in row E. */
const FLEET = "Carrier A1 h, Battleship B1 h, Cruiser C1 h, Submarine D1 h, Destroyer E1 h";

export async function signUp(name: string): Promise<Client> {
  const client = newClient();
  await client.signIn(name);
  return client;
}

export const annAndBo = (): Promise<[Client, Client]> => Promise.all([signUp("Ann"), signUp("Bo")]);

export const link = (gameId: string): string => `${ORIGIN}/?game=${gameId}`;

export const gameIdOf = (page: Page): string => new URL(page.url()).searchParams.get("game")!;

export const visitAs = ({ token }: Client, url: string, options?: Visit): Promise<Page> =>
  visit(url, { ...options, token });

export async function move(player: Client, gameId: string, text: string): Promise<void> {
  await player.games.makeMove({ gameId, move: { kind: { case: "text", value: text } } });
}

/** Starts a game in which `first` has seat 0 and the first turn, and resolves to its id. */
export async function seat(
  first: Client,
  second: Client,
  game: string,
  options?: CreateOptions,
): Promise<string> {
  const match = await first.create(game, { firstSeat: 0, seed: 1, ...options });
  match.close();
  await second.games.joinGame({ gameId: match.id });
  return match.id;
}

/** The same for Battleship, with both fleets placed. */
export async function seatForBattle(
  first: Client,
  second: Client,
  options?: CreateOptions,
): Promise<string> {
  const gameId = await seat(first, second, "battleship", options);
  for (const player of [first, second]) await move(player, gameId, FLEET);
  return gameId;
}

export interface Scene {
  /** Ann's page. */
  page: Page;
  ann: Client;
  bo: Client;
  gameId: string;
}

/** Ann is to move. In Battleship, she is to fire. */
async function begin(game: string, options?: CreateOptions): Promise<Omit<Scene, "page">> {
  const [ann, bo] = await annAndBo();
  const gameId = await (game === "battleship"
    ? seatForBattle(ann, bo, options)
    : seat(ann, bo, game, options));
  return { ann, bo, gameId };
}

export async function duel(game: string, options?: CreateOptions, visit?: Visit): Promise<Scene> {
  const { ann, bo, gameId } = await begin(game, options);
  const page = await visitAs(ann, link(gameId), visit);
  await page.locator(".banner.due").waitFor();
  return { page, ann, bo, gameId };
}

export const battle = (options?: CreateOptions, visit?: Visit): Promise<Scene> =>
  duel("battleship", options, visit);

/** Ann and Bo make these moves in turn, and Bo resigns. */
export async function finished(
  game: string,
  moves: string[],
  options?: CreateOptions,
  visit?: Visit,
): Promise<Scene> {
  const { ann, bo, gameId } = await begin(game, options);
  for (const [index, text] of moves.entries()) await move(index % 2 ? bo : ann, gameId, text);
  await bo.games.resign({ gameId });
  return { page: await visitAs(ann, link(gameId), visit), ann, bo, gameId };
}
