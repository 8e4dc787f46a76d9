//! `tidelog review`.

mod chart;
mod report;

use std::path::{Path, PathBuf};

use clap::Args;

use crate::{
    api::{self as pb, ErrorReason},
    cli::{
        calls::{
            client::{CallError, Games},
            connection::{Connection, ConnectionFlags},
        },
        custom_games,
        failure::Failure,
        output::{
            console::print,
            json::{Json, pretty},
        },
        records::record_file::{self, Input},
    },
    custom,
    matches::{self, GameId, PlayerId, record},
    server::Access,
};

#[derive(Args)]
pub struct Review {
    /// A finished game, as `tidelog games` lists it, or its exported file, or - for standard input
    #[arg(value_name = "GAME")]
    game: String,
    /// For the file of a custom game: its script, or a folder of scripts
    #[arg(long = "game", value_name = "PATH")]
    scripts: Vec<PathBuf>,
    /// How many of the costliest moves to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    moves: usize,
    /// Print a JSON array of every move's judgement, and last the summaries
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Review {
    pub async fn run(self) -> Result<(), Failure> {
        let file = Path::new(&self.game);
        let looks_like_file = self.game == "-" || self.game.contains(['.', '/', '\\']);
        if looks_like_file || file.is_file() {
            return self.review_file(file);
        }
        self.connection
            .connect(Access::ReadOnly, async |connection| self.review_stored(connection).await)
            .await
    }

    async fn review_stored(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        let (caller, game) = connection.find(&self.game).await?;
        let request = pb::ReviewGameRequest { game_id: self.game.clone() };
        let mut stream = caller.client.games(Games::review_game, request).await?;
        let mut review = Vec::new();
        while let Some(response) = stream.message().await.map_err(CallError::from)? {
            review.push(response);
        }
        self.show(&game, &review)
    }

    /// Needs no server and no database. The record is checked as an import would check it.
    fn review_file(&self, file: &Path) -> Result<(), Failure> {
        let Input::Record(record) = record_file::read(file)? else {
            return Err(Failure::new("the file holds JSON Lines; export one game by its id"));
        };
        let games = custom::registry(&custom_games::with_files(&self.scripts)?)?;
        let (draft, names) =
            record::import(&games, record, &PlayerId::nobody()).map_err(|why| {
                let advice = "; pass its script with --game";
                Failure::new(format!(
                    "{why}{}",
                    if why.is(ErrorReason::UnknownRules) { advice } else { "" }
                ))
            })?;
        let mut game = draft.state().summary();
        game.seats.iter_mut().zip(names).for_each(|(seat, name)| seat.name = name);
        let review = matches::Review::new(&games, GameId::draw(), draft.log())?;
        self.show(&game, &review.collect::<Result<Vec<_>, _>>()?)
    }

    fn show(&self, game: &pb::Game, review: &[pb::ReviewGameResponse]) -> Result<(), Failure> {
        if self.json {
            return print(pretty(&Json::of("ReviewGameResponse")?.write_all(review)?));
        }
        print(report::write(game, review, self.moves))
    }
}
