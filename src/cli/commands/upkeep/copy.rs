//! `tidelog copy`: moves everything from one database to another.

use clap::Args;

use crate::{
    cli::{
        failure::Failure,
        output::progress::{Progress, counted},
        signals::interruptible,
    },
    store::{Access, Store},
};

#[derive(Args)]
pub struct Copy {
    /// The SQLite file to read, on which no server may run, or a postgres:// URL, of which one snapshot is read
    #[arg(long, env = "TIDELOG_FROM", hide_env_values = true, value_name = "PATH_OR_URL")]
    from: String,
    /// The SQLite file or postgres:// URL to fill, which must have no games, players or running server
    #[arg(long, env = "TIDELOG_TO", hide_env_values = true, value_name = "PATH_OR_URL")]
    to: String,
}

impl Copy {
    pub async fn run(self) -> Result<(), Failure> {
        let source = Store::open(&self.from, Access::ReadOnly).await?;
        let progress = Progress::new("copying");
        let copy = source.copy_to(&self.to, |done, total| progress.show(done, total));
        let copied = interruptible(copy).await;
        source.close().await;
        let copied = copied??;
        progress.print(&format!(
            "copied and checked {}, {} and {}",
            counted(copied.games, "game"),
            counted(copied.events, "event"),
            counted(copied.players, "player"),
        ));
        Ok(())
    }
}
