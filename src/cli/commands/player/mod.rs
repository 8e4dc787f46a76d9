//! `tidelog player`.

mod devices;
mod export;
mod list;

use clap::{Args, Subcommand};

use self::{export::Export, list::List};
use crate::{
    api as pb,
    cli::{
        calls::{
            client::{Client, Players},
            connection::ConnectionFlags,
        },
        failure::Failure,
        output::console::print,
    },
    games::names::printable,
    server::Access,
};

#[derive(Subcommand)]
pub enum Player {
    /// Find players, as the operator
    List(List),
    /// Change a player's name, as the operator
    Rename {
        #[command(flatten)]
        target: Target,
        /// 1 to 64 characters
        #[arg(help_heading = None)]
        new_name: String,
    },
    /// Let a player only read and erase their account, as the operator
    Suspend(Target),
    /// Lift a suspension, as the operator
    Reinstate(Target),
    /// Erase a player's account and messages, and resign their games, as the operator
    Erase {
        /// Do it, though it cannot be undone
        #[arg(long)]
        yes: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Write all that is stored about a player as JSON, as the operator
    Export(Export),
    /// Make a code that signs one more of your devices in
    Code {
        /// With the back-end's --token: the player to make it for [default: yourself]
        #[arg(long, value_name = "PLAYER_ID")]
        player: Option<String>,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
    /// Sign this terminal in with a code from another device
    SignIn {
        /// In any letter case, and with any spaces or hyphens
        #[arg(required = true)]
        code: Vec<String>,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
    /// Sign all your other devices out
    SignOutOthers {
        #[command(flatten)]
        connection: ConnectionFlags,
    },
}

#[derive(Args)]
pub struct Target {
    /// As `list` prints it
    #[arg(value_name = "PLAYER_ID")]
    id: String,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Player {
    pub async fn run(self) -> Result<(), Failure> {
        let change = pb::UpdatePlayerRequest::default();
        match self {
            Self::List(list) => list.run().await,
            Self::Rename { target, new_name } => target.update(change.with_name(new_name)).await,
            Self::Suspend(target) => target.update(change.with_suspended(true)).await,
            Self::Reinstate(target) => target.update(change.with_suspended(false)).await,
            Self::Erase { target, yes } => target.erase(yes).await,
            Self::Export(export) => export.run().await,
            Self::Code { player, connection } => devices::make_code(&connection, player).await,
            Self::SignIn { code, connection } => devices::sign_in(&connection, code.concat()).await,
            Self::SignOutOthers { connection } => devices::sign_out_others(&connection).await,
        }
    }
}

impl Target {
    async fn update(&self, change: pb::UpdatePlayerRequest) -> Result<(), Failure> {
        let request = change.with_player_id(&self.id);
        let update = async |operator: &Client| {
            let updated = operator.players(Players::update_player, request).await?;
            print(list::player_table(updated.player.as_slice()))
        };
        self.connection.operate(Access::ReadWrite, "change players", update).await
    }

    async fn erase(&self, is_confirmed: bool) -> Result<(), Failure> {
        let erase = async |operator: &Client| {
            let request = pb::GetPlayerRequest::default().with_player_id(&self.id);
            let found = operator.players(Players::get_player, request).await?;
            let name = printable(&found.player.unwrap_or_default().name);
            if !is_confirmed {
                return Err(Failure::new(format!(
                    "this would erase {name} for good, and resign their games; pass --yes to do it"
                )));
            }
            let request = pb::DeletePlayerRequest { player_id: self.id.clone() };
            operator.players(Players::delete_player, request).await?;
            print(format_args!("Erased {name}.\n"))
        };
        let access = if is_confirmed { Access::ReadWrite } else { Access::ReadOnly };
        self.connection.operate(access, "erase players", erase).await
    }
}
