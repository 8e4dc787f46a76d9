//! `tidelog export`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Failure,
    client::Games,
    console::print,
    json::{Json, pretty},
    venue::{Venue, VenueFlags},
};
use crate::{grpc::Access, proto as pb};

#[derive(Args)]
pub struct Export {
    /// A finished game, as `tidelog games` lists it
    id: String,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    venue: VenueFlags,
}

impl Export {
    pub async fn run(self) -> Result<(), Failure> {
        self.venue.visit(Access::ReadOnly, async |venue| self.write(venue).await).await
    }

    async fn write(&self, venue: &Venue<'_>) -> Result<(), Failure> {
        let (visitor, _) = venue.find(&self.id).await?;
        let request = pb::ExportGameRequest { game_id: self.id.clone() };
        let record = visitor.client.games(Games::export_game, request).await?.record;
        let text = pretty(&Json::of("GameRecord")?.write(&record.unwrap_or_default())?);
        if self.output == Path::new("-") {
            return print(text);
        }
        fs::write(&self.output, text)
            .map_err(|why| Failure::new(format!("cannot write {}: {why}", self.output.display())))
    }
}
