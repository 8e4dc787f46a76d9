//! `tidelog player export`: one JSON object, written a message or a game at a time.

use std::path::PathBuf;

use clap::Args;

use crate::{
    api::{self as pb, ErrorReason, export_player_response::Part, game::Status},
    cli::{
        calls::{
            client::{CallError, Client, Games, Players, as_spectator},
            connection::ConnectionFlags,
        },
        failure::Failure,
        output::{
            json::Json,
            progress::{Progress, counted},
        },
        records::{output::Output, pace::paced},
        signals::interruptible,
    },
    games::names::printable,
    limits::MAX_PAGE_SIZE,
    server::Access,
};

#[derive(Args)]
pub struct Export {
    /// As `list` prints it
    #[arg(value_name = "PLAYER_ID")]
    id: String,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Export {
    pub async fn run(self) -> Result<(), Failure> {
        let export = async |operator: &Client| self.export(operator).await;
        self.connection.operate(Access::ReadOnly, "export a player", export).await
    }

    async fn export(&self, operator: &Client) -> Result<(), Failure> {
        let output = Output::open(&self.output)?;
        let writing = async {
            self.write_account(operator, &output).await?;
            self.write_games(operator, &output).await
        };
        let unread =
            if output.needs_cleaning_up() { interruptible(writing).await? } else { writing.await }?;
        output.write("}\n")?;
        output.finish()?;
        match unread {
            0 => Ok(()),
            _ => Err(Failure::new(format!("left out the events of {}", counted(unread, "game")))),
        }
    }

    async fn write_account(&self, operator: &Client, output: &Output) -> Result<(), Failure> {
        let request = pb::ExportPlayerRequest { player_id: self.id.clone() };
        let mut parts = operator.players(Players::export_player, request).await?;
        let first = parts.message().await.map_err(CallError::from)?;
        let Some(Part::Player(player)) = first.and_then(|it| it.part) else {
            return Err(Failure::new("the server's export does not begin with the player"));
        };
        output.write(&format!("{{\"player\":{}", Json::of("Player")?.compact(&player)?))?;

        // The parts may come in any order, so only one kind can be written as it comes.
        let (mut devices, mut tournaments) = (Vec::new(), Vec::new());
        let mut messages = Array::open(output, "messages")?;
        while let Some(response) = parts.message().await.map_err(CallError::from)? {
            match response.part {
                Some(Part::Said(it)) => {
                    messages.push(&Json::of("ExportPlayerResponse.Said")?.compact(&it)?)?;
                }
                Some(Part::Device(it)) => {
                    devices.push(Json::of("ExportPlayerResponse.Device")?.compact(&it)?);
                }
                Some(Part::Tournament(it)) => {
                    tournaments.push(Json::of("Tournament")?.compact(&it)?);
                }
                Some(Part::Player(_)) | None => {
                    return Err(Failure::new("the server stores more than this version can write"));
                }
            }
        }
        messages.close()?;
        for (key, items) in [("devices", devices), ("tournaments", tournaments)] {
            let mut array = Array::open(output, key)?;
            items.iter().try_for_each(|item| array.push(item))?;
            array.close()?;
        }
        Ok(())
    }

    /// Returns how many games' events could not be read.
    async fn write_games(&self, operator: &Client, output: &Output) -> Result<u64, Failure> {
        let (mut games, progress) = (Array::open(output, "games")?, Progress::new("exporting"));
        let (mut written, mut unread) = (0, 0);
        let mut request =
            pb::ListGamesRequest::default().with_player_id(&self.id).with_page_size(MAX_PAGE_SIZE);
        loop {
            let list = async || operator.games(Games::list_games, request.clone()).await;
            let page = paced(list).await?;
            for mut game in page.games {
                // The operator is shown it, but it would seat whoever reads the export.
                game.join_code.clear();
                let history = match paced(async || History::of(operator, &game).await).await {
                    Ok(history) => history.write()?,
                    // It was erased after it was listed.
                    Err(error) if error.is(ErrorReason::GameNotFound) => continue,
                    Err(error) if is_about_the_game(&error) => {
                        progress.note(&printable(&format!("game {}: {error}", game.id)));
                        unread += 1;
                        String::new()
                    }
                    Err(error) => return Err(error.into()),
                };
                let game = Json::of("Game")?.compact(&game)?;
                games.push(&format!("{{\"game\":{game}{history}}}"))?;
                written += 1;
                progress.show_count(written);
            }
            if page.next_page_token.is_empty() {
                return games.close().map(|()| unread);
            }
            request.page_token = page.next_page_token;
        }
    }
}

fn is_about_the_game(error: &CallError) -> bool {
    use ErrorReason::{CorruptLog, RulesFailed, UnknownRules};
    matches!(error.reason, Some(CorruptLog | RulesFailed | UnknownRules))
}

enum History {
    Finished(pb::GameRecord),
    /// As a spectator gets them.
    Unfinished(Vec<pb::Event>),
}

impl History {
    async fn of(operator: &Client, game: &pb::Game) -> Result<Self, CallError> {
        let game_id = game.id.clone();
        if game.status() == Status::Finished {
            let reply = operator.games(Games::export_game, pb::ExportGameRequest { game_id }).await;
            return Ok(Self::Finished(reply?.record.unwrap_or_default()));
        }
        let request = pb::ReplayGameRequest {
            game_id,
            to_sequence: game.sequence,
            viewpoint: as_spectator(),
            events_only: true,
            ..Default::default()
        };
        let steps = operator.replay(request).await?;
        Ok(Self::Unfinished(steps.into_iter().filter_map(|step| step.event).collect()))
    }

    /// As one more member of a JSON object.
    fn write(&self) -> Result<String, Failure> {
        Ok(match self {
            Self::Finished(record) => {
                format!(",\"record\":{}", Json::of("GameRecord")?.compact(record)?)
            }
            Self::Unfinished(events) => {
                let json = Json::of("Event")?;
                let events: Result<Vec<_>, _> = events.iter().map(|it| json.compact(it)).collect();
                format!(",\"events\":[{}]", events?.join(","))
            }
        })
    }
}

/// One more member of the export, with an item a line.
struct Array<'a> {
    output: &'a Output,
    is_empty: bool,
}

impl<'a> Array<'a> {
    fn open(output: &'a Output, key: &str) -> Result<Self, Failure> {
        output.write(&format!(",\n\"{key}\":["))?;
        Ok(Self { output, is_empty: true })
    }

    fn push(&mut self, item: &str) -> Result<(), Failure> {
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        self.output.write(&format!("{comma}\n{item}"))
    }

    fn close(self) -> Result<(), Failure> {
        self.output.write("]")
    }
}
