//! `tidelog player list`.

use clap::Args;

use crate::{
    api as pb,
    cli::{
        calls::{
            client::{Client, Players},
            connection::ConnectionFlags,
            pages::ListFlags,
        },
        failure::Failure,
        output::console::table,
    },
    games::names::printable,
    limits::MAX_PAGE_SIZE,
    server::Access,
};

#[derive(Args)]
pub struct List {
    /// Only names that begin so, in any letter case
    #[arg(value_name = "START_OF_NAME")]
    start: Option<String>,
    /// Only suspended players
    #[arg(long)]
    suspended: bool,
    /// Only the player whom your own sign-in knows by this id
    #[arg(long, value_name = "ID", conflicts_with_all = ["start", "suspended"])]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    external_id: Option<String>,
    #[command(flatten)]
    flags: ListFlags,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl List {
    pub async fn run(self) -> Result<(), Failure> {
        let list = async |operator: &Client| self.show(operator).await;
        self.connection.operate(Access::ReadOnly, "list players", list).await
    }

    async fn show(&self, operator: &Client) -> Result<(), Failure> {
        let page = async |page_token: String| {
            if let Some(id) = &self.external_id {
                let request = pb::GetPlayerRequest::default().with_external_id(id);
                let found = operator.players(Players::get_player, request).await;
                return found.map(|found| (Vec::from_iter(found.player), String::new()));
            }
            let request = pb::ListPlayersRequest {
                name: self.start.clone().unwrap_or_default(),
                suspended_only: self.suspended,
                page_size: MAX_PAGE_SIZE,
                page_token,
            };
            let page = operator.players(Players::list_players, request).await;
            page.map(|page| (page.players, page.next_page_token))
        };
        self.flags.print("Player", page, player_table).await
    }
}

pub fn player_table(players: &[pb::Player]) -> String {
    let row = |it: &pb::Player| {
        vec![
            printable(&it.id),
            printable(&it.name),
            if it.suspended { "suspended" } else { "active" }.into(),
            it.ratings.iter().map(|rating| u64::from(rating.games)).sum::<u64>().to_string(),
            printable(&it.external_id),
        ]
    };
    table(&["ID", "NAME", "STATE", "RATED GAMES", "EXTERNAL ID"], players.iter().map(row))
}
