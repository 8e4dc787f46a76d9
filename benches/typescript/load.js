// Usage: node load.js URL GAMES SECONDS
// Keeps GAMES games in play with no think time, through the TypeScript client, and prints one JSON
// line. A move counts when the opponent has it. The clock starts once the first games are seated.
// It needs `npm ci` in clients/typescript, and a server with --no-quotas.
import { connect } from "../../clients/typescript/dist/lib/index.js";

const [url, games, seconds] = [process.argv[2], ...process.argv.slice(3).map(Number)];
if (!(games > 0 && seconds > 0)) {
  console.error("usage: node load.js URL GAMES SECONDS");
  process.exit(2);
}
const latencies = [];
let start;

/** Two new players, on a socket each, with their fleets placed. */
async function createGame() {
  const player = (name) => connect(url, { name, storage: null, timeoutSeconds: 20 });
  const game = { clients: await Promise.all(["Ada", "Ben"].map(player)), hear: () => {} };
  const watching = (seat) => ({ eventsOnly: true, onEvent: ({ event }) => game.hear(seat, event) });
  const rules = { firstSeat: 0, clock: { initial: 300, increment: 2 } };
  const first = await game.clients[0].create("battleship", { ...rules, ...watching(0) });
  game.matches = [first, await game.clients[1].join(first.id, watching(1))];
  await first.until(({ myTurn }) => myTurn);
  for (const match of game.matches) await match.move("auto");
  const { sequence } = game.matches[1].getSnapshot();
  await first.until((position) => position.sequence >= sequence);
  return game;
}

async function play(game) {
  const targets = game.matches.map(() => [...Array(100).keys()]);
  const moves = [];
  let sentAt;
  const fire = (seat) => {
    const [cell] = targets[seat].splice(Math.floor(Math.random() * targets[seat].length), 1);
    const value = { targets: [{ row: Math.floor(cell / 10), column: cell % 10 }] };
    const kind = { case: "battleship", value: { action: { case: "fire", value } } };
    sentAt = performance.now();
    moves[seat] = game.matches[seat].move({ kind }).catch(report);
  };
  await new Promise((resolve) => {
    let playing = 2;
    game.hear = (seat, event) => {
      if (event.kind.case === "finished" && --playing === 0) resolve();
      if (event.kind.case !== "battleship" || event.seat === seat) return;
      latencies.push(performance.now() - sentAt);
      if (event.seatsToMove.includes(seat)) fire(seat);
    };
    fire(0);
  });
  await Promise.all(moves);
  for (const client of game.clients) client.close();
}

function report(error) {
  const sorted = Float64Array.from(latencies).sort();
  const percentile = (p) => Math.round(sorted[Math.floor(p * sorted.length)] * 100) / 100;
  const cpu = process.cpuUsage();
  const figures = {
    moves: sorted.length,
    moves_per_s: Math.round(sorted.length / ((performance.now() - start) / 1000)),
    p50_ms: percentile(0.5),
    p99_ms: percentile(0.99),
    client_cpu_us_per_move: Math.round((cpu.user + cpu.system) / sorted.length),
  };
  console.log(JSON.stringify({ ...figures, error: error && String(error) }));
  process.exit(error ? 1 : 0);
}

async function main() {
  const seating = setTimeout(report, 20_000, "seating timed out");
  const first = await Promise.all(Array.from({ length: games }, createGame));
  clearTimeout(seating);
  start = performance.now();
  setTimeout(report, seconds * 1000);
  const keepPlaying = async (game) => {
    for (; ; game = await createGame()) await play(game);
  };
  await Promise.all(first.map(keepPlaying));
}

main().catch(report);
