//! `tidelog play`.

mod clock;
mod input;
mod link;
mod phase;
mod screen;
mod session;
mod setup;

use std::{
    io::{self, IsTerminal},
    path::Path,
    pin::pin,
    time::Duration,
};

use clap::Args;

use self::{session::Session, setup::Setup};
use crate::{
    api::{self as pb, ErrorReason, game::Status, seat::Occupant},
    cli::{
        calls::{
            client::{Games, fresh_id},
            connection::{Caller, Connection, ConnectionFlags},
        },
        custom_games,
        failure::Failure,
        flags::presets::Preset,
        output::logging,
        signals::stop_signal,
    },
    custom,
    matches::PlayerId,
    server::Access,
};

/// The pause after each watched move, long enough for a person to follow the game.
const WATCHING_DELAY: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Play {
    #[arg(value_name = "GAME", help = game_help())]
    choice: Option<String>,
    /// Join, resume or watch this game
    #[arg(long, value_name = "ID", conflicts_with = "Setup")]
    game: Option<String>,
    /// Join the game that has this code
    #[arg(long, conflicts_with_all = ["Setup", "choice", "game"])]
    code: Option<String>,
    /// Play whoever else seeks a game on this ladder
    #[arg(long, conflicts_with_all = ["Setup", "choice", "game", "code"])]
    ladder: Option<String>,
    /// The pause after each move that you only watch [default: 500ms, or none in a pipe]
    #[arg(long, env = "TIDELOG_DELAY", value_name = "DURATION")]
    delay: Option<humantime::Duration>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    connection: ConnectionFlags,
}

fn preset_names() -> String {
    Vec::from_iter(Preset::all().into_iter().map(|preset| preset.name)).join(", ")
}

fn game_help() -> String {
    format!("The game to start: {}, a script's file, or a custom game of --server", preset_names())
}

#[derive(Clone, Copy)]
enum Target<'a> {
    New(&'a Preset),
    /// With the game that it must be of, if one is named.
    Existing(&'a str, Option<&'a Preset>),
    Code(&'a str),
    Ladder(&'a str),
}

impl Play {
    pub async fn run(mut self) -> Result<(), Failure> {
        let preset = self.choice.clone().map(|choice| self.choose(&choice)).transpose()?;
        let target = match (&self.game, &preset) {
            (Some(file), _) if custom_games::is_path(file) && Path::new(file).is_file() => {
                return Err(Failure::new(format!("--game takes an id; try `tidelog play {file}`")));
            }
            (Some(id), preset) => Target::Existing(id, preset.as_ref()),
            (None, Some(preset)) => Target::New(preset),
            (None, None) => {
                let code = self.code.as_deref().map(Target::Code);
                code.or(self.ladder.as_deref().map(Target::Ladder)).ok_or_else(|| {
                    let names = preset_names();
                    Failure::new(format!(
                        "name a game ({names}), or pass --game, --code or --ladder"
                    ))
                })?
            }
        };
        let play = async |connection: &Connection<'_>| self.play(connection, target).await;
        match target {
            Target::New(preset) => {
                self.setup.check_options(preset)?;
                let games = custom::Catalog::new(&self.connection.custom_games())?;
                let rehearse = |player: &PlayerId| self.setup.check(&games, preset, player);
                self.connection.connect_or_create(rehearse, play).await
            }
            _ => self.connection.connect(Access::ReadWrite, play).await,
        }
    }

    fn choose(&mut self, choice: &str) -> Result<Preset, Failure> {
        if custom_games::is_path(choice) {
            logging::start_for_authors();
            return self.connection.load_game(choice);
        }
        let may_be_elsewhere = self.connection.has_server() || self.game.is_some();
        let custom = || may_be_elsewhere.then(|| Preset::custom(&choice.to_lowercase()));
        Preset::named(choice).or_else(custom).ok_or_else(|| {
            let names = preset_names();
            Failure::new(format!(
                "there is no game {choice}; name one of {names}, or a script's file"
            ))
        })
    }

    async fn play(&self, connection: &Connection<'_>, target: Target<'_>) -> Result<(), Failure> {
        let mut stop = pin!(stop_signal()?);
        let seating = async {
            match target {
                Target::New(preset) => self.create(connection, preset).await,
                Target::Existing(id, preset) => self.join(connection, id, preset).await,
                Target::Code(code) => join_by_code(connection, code).await,
                Target::Ladder(ladder) => find_on_ladder(connection, ladder).await,
            }
        };
        let (caller, game) = tokio::select! {
            seated = seating => seated?,
            () = &mut stop => return Err(Failure::new("interrupted before the game was opened")),
        };
        let usual_delay = if io::stdout().is_terminal() { WATCHING_DELAY } else { Duration::ZERO };
        let delay = self.delay.map_or(usual_delay, Into::into);
        let mut session = Session::new(&caller, &self.connection, game, delay);
        let outcome = tokio::select! {
            outcome = session.run() => outcome,
            () = stop => Ok(()),
        };
        let farewell = session.screen.say_farewell();
        outcome.and(farewell)
    }

    async fn create(
        &self,
        connection: &Connection<'_>,
        preset: &Preset,
    ) -> Result<(Caller, pb::Game), Failure> {
        let creator = connection.sign_up(connection.caller(None).await?).await?;
        let mut offered = Vec::new();
        if preset.kind == pb::GameKind::Custom {
            let request = pb::ListCustomGamesRequest {};
            offered = creator.client.games(Games::list_custom_games, request).await?.games;
        }
        let request = self.setup.request(preset, &offered);
        let created = creator.client.games(Games::create_game, request).await?;
        Ok((creator, created.game.unwrap_or_default()))
    }

    async fn join(
        &self,
        connection: &Connection<'_>,
        id: &str,
        preset: Option<&Preset>,
    ) -> Result<(Caller, pb::Game), Failure> {
        let (mut caller, game) = connection.find(id).await?;
        if let Some(preset) = preset.filter(|preset| !preset.fits(&game)) {
            let (found, named) = (Preset::name_of(&game), &preset.name);
            return Err(Failure::new(format!("that is a game of {found}, not of {named}")));
        }
        for seat in seats_to_take(&caller, &game) {
            caller = connection.sign_up(caller).await?;
            let request = pb::JoinGameRequest { game_id: id.into(), seat, ..Default::default() };
            match caller.client.games(Games::join_game, request).await {
                // Someone else took the seat first, so the caller watches.
                Err(error) if error.is(ErrorReason::SeatTaken) => {}
                joined => drop(joined?),
            }
        }
        let game = caller.client.game(id, 0, None).await?;
        Ok((caller, game))
    }
}

async fn join_by_code(
    connection: &Connection<'_>,
    code: &str,
) -> Result<(Caller, pb::Game), Failure> {
    let caller = connection.sign_up(connection.caller(None).await?).await?;
    let request = pb::JoinGameRequest::default().with_code(code);
    let joined = caller.client.games(Games::join_game, request).await?;
    Ok((caller, joined.game.unwrap_or_default()))
}

async fn find_on_ladder(
    connection: &Connection<'_>,
    ladder: &str,
) -> Result<(Caller, pb::Game), Failure> {
    let caller = connection.sign_up(connection.caller(None).await?).await?;
    let request = pb::FindGameRequest {
        settings: Some(pb::Settings::default().with_ladder(ladder)),
        request_id: fresh_id(),
        // Else someone who has closed the terminal would be matched, and lose on time.
        while_watching: true,
        ..Default::default()
    };
    let found = caller.client.games(Games::find_game, request).await?;
    Ok((caller, found.game.unwrap_or_default()))
}

/// The seats that the caller is invited to, or else `None` for any open seat. A game's creator
/// takes no open seat, having left it for others.
fn seats_to_take(caller: &Caller, game: &pb::Game) -> Vec<Option<u32>> {
    if game.status() != Status::Waiting {
        return Vec::new();
    }
    let invited = caller.player_id.clone().map(Occupant::InvitedPlayerId);
    let is_kept = |seat: &pb::Seat| invited.is_some() && seat.occupant == invited;
    let kept = (0..).zip(&game.seats).filter(|(_, seat)| is_kept(seat));
    let mut seats: Vec<_> = kept.map(|(number, _)| Some(number)).collect();
    let is_stranger =
        caller.seats_in(game).is_empty() && caller.player_id.as_ref() != Some(&game.creator_id);
    let takes_anyone =
        game.settings.as_ref().is_none_or(|it| !it.join_by_code && it.ladder.is_empty());
    let has_room = takes_anyone && game.seats.iter().any(|seat| seat.occupant.is_none());
    if seats.is_empty() && is_stranger && has_room {
        seats.push(None);
    }
    seats
}
