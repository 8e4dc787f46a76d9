//! `tidelog ladder`.

use std::time::Duration;

use clap::{ArgGroup, Args, Subcommand};

use crate::{
    api::{self as pb, settings::Visibility},
    cli::{
        calls::{
            client::{Client, Ladders, Players},
            connection::{Connection, ConnectionFlags},
            pages::ListFlags,
        },
        failure::Failure,
        flags::{clock::Span, presets::Preset, rules::RuleFlags},
        output::console::{print, table},
    },
    games::names::printable,
    limits::MAX_PAGE_SIZE,
    server::Access,
};

#[derive(Subcommand)]
pub enum Ladder {
    /// Create one, as the operator
    Create(Box<Create>),
    /// Abort its waiting games and take no more, as the operator. Its leaders stay
    Close {
        /// As `list` prints it
        ladder: String,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
    /// List them, newest first
    List {
        #[command(flatten)]
        flags: ListFlags,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
    /// List its players, the best first
    Leaders {
        /// As `list` prints it
        ladder: String,
        #[command(flatten)]
        flags: ListFlags,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("limit").args(["clock", "per_move"]).multiple(true).required(true))]
pub struct Create {
    /// Its name for good: up to 40 of a-z, 0-9 and -
    ladder: String,
    /// The game to play: one that `tidelog play` knows, a script's file, or a custom game of --server
    game: String,
    /// What it is called in lists [default: its name]
    #[arg(long)]
    title: Option<String>,
    /// How many play in each game
    #[arg(long, value_name = "N", default_value_t = 2)]
    seats: u32,
    #[command(flatten)]
    rules: RuleFlags,
    /// List its games for everyone
    #[arg(long)]
    public: bool,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Ladder {
    pub async fn run(self) -> Result<(), Failure> {
        match self {
            Self::Create(create) => create.run().await,
            Self::Close { ladder, connection } => {
                let request = pb::CloseLadderRequest { name: ladder };
                let close = async |operator: &Client| {
                    let closed = operator.ladders(Ladders::close_ladder, request).await?;
                    print(ladder_table(closed.ladder.as_slice()))
                };
                connection.operate(Access::ReadWrite, "close a ladder", close).await
            }
            Self::List { flags, connection } => {
                connection.connect(Access::ReadOnly, async |it| list(it, &flags).await).await
            }
            Self::Leaders { ladder, flags, connection } => {
                let show = async |it: &Connection<'_>| leaders(it, &ladder, &flags).await;
                connection.connect(Access::ReadOnly, show).await
            }
        }
    }
}

impl Create {
    async fn run(mut self) -> Result<(), Failure> {
        let game = self.connection.load_game(&self.game)?;
        let visibility = if self.public { Visibility::Public } else { Visibility::Unlisted };
        let settings = self.rules.settings(game)?.with_rated(true).with_visibility(visibility);
        let ladder = pb::Ladder {
            title: self.title.unwrap_or_else(|| self.ladder.clone()),
            name: self.ladder,
            settings: Some(settings),
            seat_count: self.seats,
            closed: false,
        };
        let request = pb::CreateLadderRequest { ladder: Some(ladder) };
        let create = async |operator: &Client| {
            let created = operator.ladders(Ladders::create_ladder, request).await?;
            print(ladder_table(created.ladder.as_slice()))
        };
        self.connection.operate(Access::ReadWrite, "create a ladder", create).await
    }
}

async fn list(connection: &Connection<'_>, flags: &ListFlags) -> Result<(), Failure> {
    let client = connection.widest_view().await?;
    let page = async |page_token: String| {
        let request = pb::ListLaddersRequest { page_size: MAX_PAGE_SIZE, page_token };
        let page = client.ladders(Ladders::list_ladders, request).await;
        page.map(|page| (page.ladders, page.next_page_token))
    };
    flags.print("Ladder", page, ladder_table).await
}

fn ladder_table(ladders: &[pb::Ladder]) -> String {
    let row = |it: &pb::Ladder| {
        let game = pb::Game { settings: it.settings.clone(), ..Default::default() };
        let clock = it.settings.as_ref().and_then(|settings| settings.clock.as_ref());
        vec![
            printable(&it.name),
            printable(&it.title),
            Preset::name_of(&game),
            if it.seat_count == 0 { 2 } else { it.seat_count }.to_string(),
            clock.map(clock_in_words).unwrap_or_default(),
            if it.closed { "closed" } else { "open" }.into(),
        ]
    };
    table(&["NAME", "TITLE", "GAME", "SEATS", "CLOCK", "STATE"], ladders.iter().map(row))
}

/// Such as `5m+3s, 30s a move`.
fn clock_in_words(clock: &pb::Clock) -> String {
    let words = |span: Option<Span>| {
        let span = Duration::try_from(span?).ok().filter(|span| !span.is_zero())?;
        Some(humantime::format_duration(span).to_string())
    };
    let increment = words(clock.increment).map_or_else(String::new, |it| format!("+{it}"));
    let whole = words(clock.initial).map(|initial| initial + &increment);
    let per_move = words(clock.per_move).map(|limit| limit + " a move");
    Vec::from_iter(whole.into_iter().chain(per_move)).join(", ")
}

async fn leaders(
    connection: &Connection<'_>,
    ladder: &str,
    flags: &ListFlags,
) -> Result<(), Failure> {
    let client = connection.widest_view().await?;
    let request = pb::ListLeadersRequest::default().with_ladder(ladder);
    let page = async |token: String| {
        let request = request.clone().with_page_size(MAX_PAGE_SIZE).with_page_token(token);
        let page = client.players(Players::list_leaders, request).await;
        page.map(|page| (page.players, page.next_page_token))
    };
    flags.print("Player", page, leader_table).await
}

fn leader_table(players: &[pb::Player]) -> String {
    let row = |(place, it): (u32, &pb::Player)| {
        // A leader comes with the one rating that was asked for.
        let rating = it.ratings.first().cloned().unwrap_or_default();
        vec![
            place.to_string(),
            printable(&it.name),
            format!("{:.0}", rating.rating),
            format!("{:.0}", rating.uncertainty),
            rating.games.to_string(),
            rating.wins.to_string(),
            printable(&it.id),
        ]
    };
    let headings = ["#", "PLAYER", "RATING", "UNCERTAINTY", "GAMES", "WINS", "ID"];
    table(&headings, (1..).zip(players).map(row))
}
