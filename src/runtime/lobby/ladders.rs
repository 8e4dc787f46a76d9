//! CreateLadder, CloseLadder and ListLadders. Sending any of them again changes nothing.

use std::sync::Arc;

use super::{Lobby, pager::Pager, sweep::sweep};
use crate::{
    api as pb,
    limits::MAX_LADDERS,
    matches::{Refusal, ladder, rating::Ladder},
    runtime::{
        live::Action,
        rules_runner,
        support::{AttemptError, retry_on_conflict},
    },
    store::{Store, Write},
};

/// `field` is where the request gave the name.
pub(super) async fn find_ladder(
    store: &Store,
    field: &str,
    name: &str,
) -> Result<pb::Ladder, Refusal> {
    Ladder::check_name(field, name)?;
    store.ladder(name).await?.ok_or_else(|| Refusal::invalid(field, "is the name of no ladder"))
}

/// The ladder that a request's settings name, if they do. It may be closed.
pub async fn ladder_named_in(
    store: &Store,
    asked: Option<&pb::Settings>,
) -> Result<Option<pb::Ladder>, Refusal> {
    let Some(asked) = asked.filter(|it| !it.ladder.is_empty()) else { return Ok(None) };
    if *asked != (pb::Settings { ladder: asked.ladder.clone(), ..Default::default() }) {
        return Err(Refusal::invalid(
            "settings.ladder",
            "gives all other settings, so leave them unset",
        ));
    }
    Box::pin(find_ladder(store, "settings.ladder", &asked.ladder)).await.map(Some)
}

impl Lobby {
    pub async fn create_ladder(
        &self,
        request: pb::CreateLadderRequest,
    ) -> Result<pb::CreateLadderResponse, Refusal> {
        let asked = request.ladder.ok_or_else(|| Refusal::invalid("ladder", "must be given"))?;
        let (games, settings) = (self.registry.clone(), asked.settings.clone().unwrap_or_default());
        let new = rules_runner::run_for(&self.registry, &settings, move || {
            ladder::checked(&games, asked)
        })
        .await?;
        Ok(pb::CreateLadderResponse {
            ladder: Some(retry_on_conflict(|| self.add_ladder(&new)).await?),
        })
    }

    async fn add_ladder(&self, new: &pb::Ladder) -> Result<pb::Ladder, AttemptError> {
        let count = self.store.count_ladders().await?;
        match self.store.ladder(&new.name).await? {
            Some(stored) if *new == (pb::Ladder { closed: false, ..stored.clone() }) => Ok(stored),
            Some(_) => Err(Refusal::invalid(
                "ladder.name",
                "is that of a ladder with another title or settings",
            )
            .into()),
            None if count >= MAX_LADDERS => {
                Err(Refusal::limit(format!("there is the limit of {MAX_LADDERS} ladders")).into())
            }
            None => {
                let (store, write) =
                    (self.store.clone(), Write::default().add_ladder(count + 1, new));
                self.tasks.detach(async move { Ok(store.write(write).await) }).await??;
                Ok(new.clone())
            }
        }
    }

    pub async fn close_ladder(
        self: &Arc<Self>,
        request: pb::CloseLadderRequest,
    ) -> Result<pb::CloseLadderResponse, Refusal> {
        let ladder = find_ladder(&self.store, "name", &request.name).await?;
        let (lobby, name) = (self.clone(), request.name);
        let close = async move {
            lobby.store.write(Write::default().close_ladder(&name)).await?;
            let waiting = lobby.store.waiting_on_ladder(&name, &lobby.registry.kinds()).await?;
            sweep(&lobby.pipeline, waiting, || Action::AbortIfWaiting).await
        };
        self.tasks.detach(close).await?;
        Ok(pb::CloseLadderResponse { ladder: Some(pb::Ladder { closed: true, ..ladder }) })
    }

    pub async fn list_ladders(
        &self,
        request: pb::ListLaddersRequest,
    ) -> Result<pb::ListLaddersResponse, Refusal> {
        let pager = Pager::new(request.page_size, "ListLadders", &());
        let before =
            pager.position(&request.page_token, |it| it.try_into().ok().map(u32::from_be_bytes))?;
        let mut page = self.store.ladders(before.unwrap_or(u32::MAX), pager.size + 1).await?;
        let next_page_token = pager.cut(&mut page, |(number, _)| number.to_be_bytes().into());
        Ok(pb::ListLaddersResponse {
            ladders: page.into_iter().map(|(_, it)| it).collect(),
            next_page_token,
        })
    }

    pub(super) async fn check_open(&self, ladder: &Ladder) -> Result<(), Refusal> {
        match ladder.name.as_str() {
            "" => Ok(()),
            name => ladder::check_open(
                &Box::pin(find_ladder(&self.store, "settings.ladder", name)).await?,
            ),
        }
    }
}
