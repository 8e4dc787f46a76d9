//! ListGames, ListLeaders and ListCustomGames.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Lobby, ladders::find_ladder, pager::Pager};
use crate::{
    api::{self as pb, ErrorReason, game::Status},
    custom::CustomGame,
    limits::LOADS_PER_LIST,
    matches::{
        PlayerId, Refusal, TournamentId, Who, check_labels,
        rating::{Ladder, leader_score},
    },
    runtime::accounts::Caller,
    store::{Filter, GameKey, Listed},
};

impl Lobby {
    /// `None` if the request names no game.
    fn read_kind(&self, kind: i32, custom_game: &str) -> Result<Option<pb::GameKind>, Refusal> {
        let known = self.registry.kinds().into_iter().find(|&known| i32::from(known) == kind);
        if known.is_none() && kind != 0 {
            return Err(Refusal::invalid("kind", "is no game that this server knows"));
        }
        if custom_game.is_empty() {
            return Ok(known);
        }
        CustomGame::check_name(custom_game).map_err(|why| Refusal::invalid("custom_game", why))?;
        match known {
            None | Some(pb::GameKind::Custom) => Ok(Some(pb::GameKind::Custom)),
            Some(_) => Err(Refusal::invalid("custom_game", "must be empty for a built-in `kind`")),
        }
    }

    pub fn list_custom_games(&self) -> pb::ListCustomGamesResponse {
        pb::ListCustomGamesResponse { games: self.catalog.listings() }
    }

    pub async fn list_games(
        &self,
        caller: &Caller,
        mut request: pb::ListGamesRequest,
    ) -> Result<pb::ListGamesResponse, Refusal> {
        if request.my_turn {
            caller.player()?;
        }
        let (size, token) =
            (std::mem::take(&mut request.page_size), std::mem::take(&mut request.page_token));
        let pager = Pager::new(size, "ListGames", &request);
        let before =
            pager.position(&token, |position| position.try_into().ok().map(i64::from_be_bytes))?;
        let status = Status::try_from(request.status);
        let status = status
            .map_err(|_| Refusal::invalid("status", "must be waiting, playing or finished"))?;
        check_labels("labels", &request.labels)?;
        let filter = Filter {
            caller: caller.who.clone(),
            kinds: self
                .read_kind(request.kind, &request.custom_game)?
                .map_or_else(|| self.registry.kinds(), |kind| vec![kind]),
            custom_game: Some(request.custom_game).filter(|name| !name.is_empty()),
            status: Some(status).filter(|&status| status != Status::Unspecified),
            player: PlayerId::parse(&request.player_id),
            creator: PlayerId::parse(&request.creator_id),
            tournament: self.visible_tournament(&caller.who, &request.tournament_id).await?,
            my_turn: request.my_turn,
            joinable: request.joinable,
            labels: request.labels,
        };
        let names_nobody = |id: &str| !id.is_empty() && PlayerId::parse(id).is_none();
        if names_nobody(&request.player_id)
            || names_nobody(&request.creator_id)
            || filter.tournament.is_none() && !request.tournament_id.is_empty()
        {
            return Ok(pb::ListGamesResponse::default());
        }
        let mut page =
            self.store.list(&filter, GameKey(before.unwrap_or(i64::MAX)), pager.size + 1).await?;
        let next_page_token = pager.cut(&mut page, |listed| listed.key.0.to_be_bytes().into());
        let summaries = stream::iter(page)
            .map(|listed| self.summarise(listed, &caller.who))
            .buffered(LOADS_PER_LIST);
        let games: Vec<Option<pb::Game>> = summaries.try_collect().await?;
        Ok(pb::ListGamesResponse { games: games.into_iter().flatten().collect(), next_page_token })
    }

    /// `None` unless `who` may see the tournament. The operator also finds an erased one's games.
    async fn visible_tournament(
        &self,
        who: &Who,
        id: &str,
    ) -> Result<Option<TournamentId>, Refusal> {
        let Some(id) = TournamentId::parse(id) else { return Ok(None) };
        let is_visible = *who == Who::Operator || self.store.tournament_admits(&id, who).await?;
        Ok(is_visible.then_some(id))
    }

    /// `None` if the game has just been erased.
    async fn summarise(&self, listed: Listed, who: &Who) -> Result<Option<pb::Game>, Refusal> {
        // Moves do not rewrite the stored summary, so a running game is read from its log. So is a
        // join code, which no summary holds.
        let needs_log = match listed.summary.status() {
            Status::Waiting => listed.summary.settings.as_ref().is_some_and(|it| it.join_by_code),
            status => status != Status::Finished,
        };
        if needs_log {
            match self.games.load_without_rules(&listed.id).await {
                Ok(game) => {
                    let summary = game.state.summary_like(&listed.summary, game.state.viewer(who));
                    let summary =
                        pb::Game { join_code: game.state.join_code_for(who, None), ..summary };
                    return self.presenter.present(summary, &game).await.map(Some);
                }
                Err(refusal) if refusal.is(ErrorReason::GameNotFound) => return Ok(None),
                Err(refusal) if refusal.is_unplayable() => {}
                Err(refusal) => return Err(refusal),
            }
        }
        let summary = pb::Game { id: listed.id.to_string(), ..listed.summary };
        self.presenter
            .complete(summary, listed.names.as_deref(), listed.rematch.as_ref())
            .await
            .map(Some)
    }

    async fn read_ladder(&self, request: &pb::ListLeadersRequest) -> Result<Ladder, Refusal> {
        let (custom_game, name) = (request.custom_game.clone(), request.ladder.clone());
        match self.read_kind(request.kind, &custom_game)? {
            None if name.is_empty() => {
                Err(Refusal::invalid("kind", "must name a game, unless `ladder` is given"))
            }
            None => {
                find_ladder(&self.store, "ladder", &name).await?;
                Ok(Ladder { name, ..Ladder::default() })
            }
            Some(_) if !name.is_empty() => {
                Err(Refusal::invalid("ladder", "give it or a game, not both"))
            }
            Some(pb::GameKind::Custom) if custom_game.is_empty() => {
                Err(Refusal::invalid("custom_game", "must name a custom game"))
            }
            Some(kind) => Ok(Ladder { kind, custom_game, name }),
        }
    }

    pub async fn list_leaders(
        &self,
        request: pb::ListLeadersRequest,
    ) -> Result<pb::ListLeadersResponse, Refusal> {
        let ladder = self.read_ladder(&request).await?;
        let filters =
            pb::ListLeadersRequest { page_size: 0, page_token: String::new(), ..request.clone() };
        let pager = Pager::new(request.page_size, "ListLeaders", &filters);
        let below = pager.position(&request.page_token, |position| {
            let (leader_score, player) = position.split_first_chunk()?;
            Some((
                f64::from_be_bytes(*leader_score),
                PlayerId::parse(str::from_utf8(player).ok()?)?,
            ))
        })?;
        let below = below
            .as_ref()
            .map_or((f64::MAX, ""), |(leader_score, id)| (*leader_score, id.as_str()));
        let mut players = self.store.leaders(&ladder, below, pager.size + 1).await?;
        let next_page_token = pager.cut(&mut players, |player| {
            let leader_score = player.ratings.first().map_or(0.0, leader_score);
            [&leader_score.to_be_bytes(), player.id.as_bytes()].concat()
        });
        Ok(pb::ListLeadersResponse { players, next_page_token })
    }
}
