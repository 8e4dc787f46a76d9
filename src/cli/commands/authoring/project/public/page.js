/** @import { Client, Match, MatchState } from "tidelog" */
/** @import { Move, State } from "../game.js" */
import { connect } from "tidelog";

const GAME = "GAME-NAME";
const [form, stones, status, moves] = ["start", "stones", "status", "moves"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
/** @type {Client | undefined} */
let client;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.hidden = true;
  const fields = new FormData(/** @type {HTMLFormElement} */ (form), event.submitter);
  play(String(fields.get("name")), fields.get("opponent") === "bot")
    .catch(complain)
    .finally(() => (form.hidden = false));
});

/** @type {(name: string, againstBot: boolean) => Promise<void>} */
async function play(name, againstBot) {
  client?.close();
  // It signs up once for each name, and remembers the token.
  client = await connect(location.origin, { name });
  /** @type {Match<State, Move>} */
  const match = againstBot
    ? await client.create(GAME, { seats: ["me", "casual"] })
    : await client.find(GAME);
  for await (const game of match) draw(match, game);
}

/** @type {(match: Match<State, Move>, game: MatchState<State, Move>) => void} */
function draw(match, game) {
  stones.textContent = "● ".repeat(game.view?.stones ?? 0);
  const turn = game.myTurn ? "Your turn." : "Waiting…";
  status.textContent = game.over ? game.text : `${game.text} ${turn}`;
  const buttons = (game.myTurn ? game.moves : []).map((count) => {
    const button = document.createElement("button");
    button.textContent = `Take ${count}`;
    button.onclick = () => match.move(count).catch(complain);
    return button;
  });
  moves.replaceChildren(...buttons);
}

/** @type {(error: Error) => void} */
function complain(error) {
  status.textContent = error.message;
}
