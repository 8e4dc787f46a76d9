// boardgame.io leaves the form of `ctx.gameover` to the game. These are the usual ones.
const LARGEST_SCORE = 2 ** 31 - 1;
export function readResult(gameover, seats) {
    const isPlayer = typeof gameover === "string" || typeof gameover === "number";
    const result = (isPlayer ? { winner: gameover } : Object(gameover));
    const named = (players) => {
        const ids = [players].flat().filter((id) => typeof id !== "object");
        return seats.filter((seat) => ids.map(String).includes(String(seat)));
    };
    const given = seats.map((seat) => result.scores?.[seat] ?? result.score);
    const hasScores = given.some((score) => typeof score === "number");
    const scores = given.map((score) => (typeof score === "number" ? score : 0));
    if (result.draw) {
        const areEqual = scores.every((score) => score === scores[0]);
        return { winners: [], scores: scores.map((score) => (areEqual ? whole(score) : 0)) };
    }
    const [declared, losers] = [result.winners ?? result.winner, named(result.loser)];
    let winners = named(declared);
    if (declared == null && losers.length > 0) {
        winners = seats.filter((seat) => !losers.includes(seat));
    }
    else if (declared == null && hasScores) {
        winners = seats.filter((seat) => scores[seat] === Math.max(...scores));
    }
    return {
        winners,
        scores: hasScores ? scores.map(whole) : seats.map((seat) => Number(winners.includes(seat))),
    };
}
function whole(score) {
    return Math.max(-LARGEST_SCORE, Math.min(Math.round(score), LARGEST_SCORE));
}
