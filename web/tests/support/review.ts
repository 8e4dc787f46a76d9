import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { Page } from "playwright-core";
import { ReviewGameResponseSchema as Judged } from "tidelog";

/** Shots in Battleship. After two hits in a corner the next is all but certain, and Ann fires elsewhere. */
export const BLUNDER = ["A1", "F6", "A2", "G7", "J10", "H5"];

export const comment = async (page: Page): Promise<string> =>
  (await page.locator("output").innerText()).replace(/\s+/g, " ").trim();

export const reviewed = (page: Page): Promise<void> => page.locator(".review table").waitFor();

/**
 * Answers the next review in the server's place, whose debug build takes seconds to search a
 * script. Without summaries, the stream breaks off.
 */
export async function answerReviewWith(
  page: Page,
  answers: MessageInitShape<typeof Judged>[],
): Promise<void> {
  const frame = (flag: number, bytes: Uint8Array) =>
    Buffer.from([flag, 0, 0, 0, bytes.length, ...bytes]);
  const frames = answers.map((answer) => frame(0, toBinary(Judged, create(Judged, answer))));
  if (answers.at(-1)?.summaries) frames.push(frame(2, Buffer.from("{}")));
  const reply = { body: Buffer.concat(frames), contentType: "application/connect+proto" };
  await page.route("**/ReviewGame", (route) => route.fulfill(reply), { times: 1 });
}
