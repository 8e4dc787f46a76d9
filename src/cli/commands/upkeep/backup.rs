//! `tidelog backup`: a consistent copy of a SQLite database, which may be in use.

use std::path::PathBuf;

use clap::Args;
use indicatif::HumanBytes;

use crate::{
    cli::{
        failure::Failure, flags::database::Database, output::progress::Progress,
        signals::interruptible,
    },
    games::names::printable,
    store::{Access, Store},
};

#[derive(Args)]
pub struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Backup {
    pub async fn run(self) -> Result<(), Failure> {
        let store = Store::open(&self.database.database, Access::ReadOnly).await?;
        let progress = Progress::new("backing up");
        let backup = store.back_up(&self.file, |done, total| progress.show(done, total));
        let size = interruptible(backup).await;
        store.close().await;
        let size = HumanBytes(size??);
        progress.print(&printable(&format!("wrote {size} to {}", self.file.display())));
        Ok(())
    }
}
