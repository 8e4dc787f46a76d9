//! What the commits of a tournament's games write to it. Each is a few rows found by their keys,
//! however large the tournament is.

use crate::{
    api::tournament::{Format, Status},
    matches::{GameId, Match},
    store::{GameKey, TournamentKey, Write, database::sql::Sql},
    tournaments::{GameResult, PairingResult},
};

impl Write {
    /// Gives a pairing its game. It is a conflict if it has one, or needs none any more.
    pub fn start_pairing(self, tournament: TournamentKey, number: u32, game: &GameId) -> Self {
        let count = Sql::new(
            "UPDATE tournaments SET game_changes = game_changes + 1 WHERE key = ? AND status = ?",
        );
        let start = Sql::new(
            "UPDATE pairings SET game_id = ?, is_running = 1 \
             WHERE tournament = ? AND number = ? AND game_id IS NULL AND result = 0",
        );
        self.guarded_by(count.bind(tournament).bind(i32::from(Status::Running)))
            .guarded_by(start.bind(game).bind(tournament).bind(number))
    }

    /// Records the result, if this is a tournament's game and it is over.
    pub fn end_pairing(self, state: &Match) -> Self {
        match GameResult::of(state) {
            Some(result) => self.decide_pairing(Sql::new("?").bind(state.id()), result),
            None => self,
        }
    }

    /// For a game that is about to be erased. If it runs in a tournament, both lose.
    pub(in crate::store) fn abandon_pairing(self, game: GameKey) -> Self {
        let id = Sql::new("(SELECT id FROM games WHERE key = ?)").bind(game);
        self.decide_pairing(id, GameResult { result: PairingResult::BothLose, is_forfeit: false })
    }

    /// A cancelled tournament takes no more results. A running one becomes due only if the result
    /// leads to something: the end of the round, or the replay of a knockout's draw.
    fn decide_pairing(self, game_id: Sql, GameResult { result, is_forfeit }: GameResult) -> Self {
        let running = Sql::new(" WHERE is_running = 1 AND game_id = ").append(game_id);
        let its_own = Sql::new(" WHERE key = (SELECT tournament FROM pairings");
        let its_own = its_own.append(running.clone()).push(")");
        // This waits for any other server's result, which the statements after it then see.
        let count = Sql::new("UPDATE tournaments SET game_changes = game_changes + 1");
        let decide = Sql::new("UPDATE pairings SET result = ?, is_forfeit = ?");
        let decide = decide.bind(i32::from(result)).bind(i64::from(is_forfeit));
        let is_open =
            " AND result = 0 AND (SELECT status FROM tournaments WHERE key = tournament) = ?";
        let wake = Sql::new("UPDATE tournaments SET revision = revision + 1, due = 0");
        let wake = wake.append(its_own.clone());
        let wake = match result {
            PairingResult::Draw => {
                wake.push(" AND (format = ? OR ").bind(i32::from(Format::Knockout))
            }
            _ => wake.push(" AND ("),
        };
        let is_last = "NOT EXISTS (SELECT 1 FROM pairings WHERE tournament = key AND result = 0))";
        self.and(count.append(its_own))
            .and(decide.append(running.clone()).push(is_open).bind(i32::from(Status::Running)))
            .and(wake.push(is_last))
            .and(Sql::new("UPDATE pairings SET is_running = 0").append(running))
    }
}
