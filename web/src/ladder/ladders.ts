import type { Ladder } from "tidelog";
import { client } from "../client";

/** Newest first, closed ones too. The operator makes them, so they are few. */
export async function allLadders(): Promise<Ladder[]> {
  const all: Ladder[] = [];
  let pageToken = "";
  do {
    const page = await client.ladders.listLadders({ pageToken });
    all.push(...page.ladders);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return all;
}
