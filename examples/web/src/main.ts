import { attempt } from "./api";
import { openLobby } from "./lobby";
import { openTable } from "./table";

const main = document.querySelector("main")!;
const gameId = new URLSearchParams(location.search).get("game");
void attempt(() => (gameId ? openTable(main, gameId) : openLobby(main)));
