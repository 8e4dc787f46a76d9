//! `tidelog verify`: plays every stored game through the rules.

use std::sync::Arc;

use clap::Args;

use crate::{
    cli::{
        custom_games::compiled_in,
        failure::Failure,
        flags::database::Database,
        output::progress::{Progress, counted},
    },
    custom,
    games::names::printable,
    runtime::StoredScripts,
    store::{Access, Damage, Store},
};

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    database: Database,
}

impl Verify {
    pub async fn run(self) -> Result<(), Failure> {
        let store = Arc::new(Store::open(&self.database.database, Access::ReadOnly).await?);
        let progress = Progress::new("verifying");
        // The count only sizes the progress bar, so a database too damaged to count is still read.
        let expected = store.count_games().await.unwrap_or_default();
        let (mut sound, mut damaged, mut other) = (0, 0, 0);
        let catalog = custom::Catalog::new(compiled_in())?;
        let games = catalog.registry();
        let scripts = StoredScripts::new(&store, &catalog).fetch_all().await;
        let unreadable =
            |refusal| vec![(format!("table, which cannot be read ({refusal}),"), vec![])];
        let scripts = scripts.unwrap_or_else(unreadable);
        for (version, _) in scripts.iter().filter(|(_, loaded)| loaded.is_empty()) {
            progress.print(&printable(&format!("database: the script {version} is damaged")));
            other += 1;
        }
        let verified = store.verify(&games, |verdict| {
            match &verdict {
                Ok(()) => sound += 1,
                Err(Damage { game: Some(_), .. }) => damaged += 1,
                Err(Damage { game: None, .. }) => other += 1,
            }
            if let Err(damage) = verdict {
                progress.print(&printable(&damage.to_string()));
            }
            progress.show(sound + damaged, expected);
        });
        let verified = verified.await;
        store.close().await;
        let games = counted(sound + damaged, "game");
        verified.map_err(|error| Failure::new(format!("cannot go on after {games}: {error}")))?;
        if damaged + other > 0 {
            let other = counted(other, "other fault");
            return Err(Failure::new(format!("{damaged} of {games} damaged, and {other}")));
        }
        progress.print(&format!("{games} verified, none damaged"));
        Ok(())
    }
}
