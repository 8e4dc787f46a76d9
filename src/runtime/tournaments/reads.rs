//! GetTournament and ListTournaments.

use std::sync::Arc;

use super::live::{LiveTournaments, parse_tournament_id};
use crate::{
    api::{self as pb, tournament::Status},
    matches::{Refusal, Who},
    runtime::{lobby::Pager, support::Encoded},
    store::{Store, TournamentKey},
};

pub struct TournamentReads {
    pub(super) store: Arc<Store>,
    pub(super) live: Arc<LiveTournaments>,
}

impl TournamentReads {
    pub async fn get_tournament(
        &self,
        who: &Who,
        request: pb::GetTournamentRequest,
    ) -> Result<Encoded, Refusal> {
        let found = self.live.load_when_idle(&parse_tournament_id(&request.tournament_id)?).await?;
        found.stored.state.check_admits(who)?;
        Ok(self.live.show(&found).await?.response())
    }

    pub async fn list_tournaments(
        &self,
        who: &Who,
        request: pb::ListTournamentsRequest,
    ) -> Result<pb::ListTournamentsResponse, Refusal> {
        let status = Status::try_from(request.status).map_err(|_| {
            Refusal::invalid("status", "must be open, running, finished or cancelled")
        })?;
        let status = Some(status).filter(|&status| status != Status::Unspecified);
        let filters = pb::ListTournamentsRequest { status: request.status, ..Default::default() };
        let pager = Pager::new(request.page_size, "ListTournaments", &filters);
        let before = pager.position(&request.page_token, |position| {
            position.try_into().ok().map(i64::from_be_bytes)
        })?;
        let before = TournamentKey(before.unwrap_or(i64::MAX));
        let mut page = self.store.list_tournaments(who, status, before, pager.size + 1).await?;
        let next_page_token = pager.cut(&mut page, |(key, _)| key.0.to_be_bytes().into());
        let tournaments = page.into_iter().filter_map(|(_, summary)| summary).collect();
        Ok(pb::ListTournamentsResponse { tournaments, next_page_token })
    }
}
