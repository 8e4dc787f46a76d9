//! GetGame, RenderGame and ExportGame.

use std::sync::Arc;

use super::png;
use crate::{
    api::{self as pb, render_game_request::Format},
    games::picture,
    limits::LOG_PAGE_EVENTS,
    matches::{PackedEvent, PackedRecord, Refusal, Registry, Who, record::FORMAT_VERSION},
    rules::Medium,
    runtime::{
        live::{Logs, Pipeline, Snapshot},
        presenter::Presenter,
        rules_runner,
    },
};

pub struct Reads {
    registry: Registry,
    pipeline: Arc<Pipeline>,
    logs: Arc<Logs>,
    presenter: Arc<Presenter>,
}

impl Reads {
    pub fn new(
        registry: &Registry,
        pipeline: &Arc<Pipeline>,
        logs: &Arc<Logs>,
        presenter: &Arc<Presenter>,
    ) -> Self {
        Self {
            registry: registry.clone(),
            pipeline: pipeline.clone(),
            logs: logs.clone(),
            presenter: presenter.clone(),
        }
    }

    pub async fn get_game(
        &self,
        who: &Who,
        request: pb::GetGameRequest,
    ) -> Result<pb::GetGameResponse, Refusal> {
        let (_, game) = self.pipeline.read(who, &request.game_id).await?;
        let join_code = game.state.join_code_for(who, request.viewpoint.as_ref());
        let viewer = game.state.viewer_from(who, request.viewpoint)?;
        let sequence = game.state.sequence_or_last(request.at_sequence)?;
        let shown = rules_runner::show(&self.logs.state_at(&game, sequence).await?, viewer).await?;
        let shown = pb::Game { join_code, ..shown };
        Ok(pb::GetGameResponse { game: Some(self.presenter.present(shown, &game).await?) })
    }

    pub async fn render_game(
        &self,
        who: &Who,
        request: pb::RenderGameRequest,
    ) -> Result<pb::RenderGameResponse, Refusal> {
        let format = Format::try_from(request.format);
        let format = format.map_err(|_| Refusal::invalid("format", "must be text, SVG or PNG"))?;
        let width = (format == Format::Png).then(|| png::read_width(request.width)).transpose()?;
        let (_, game) = self.pipeline.read(who, &request.game_id).await?;
        let viewer = game.state.viewer_from(who, request.viewpoint)?;
        let sequence = game.state.sequence_or_last(request.at_sequence)?;
        let state = self.logs.state_at(&game, sequence).await?;
        let shown =
            self.presenter.present(rules_runner::show(&state, viewer).await?, &game).await?;
        let (mut medium, mut last_move) = (Medium::Text, None);
        if matches!(format, Format::Svg | Format::Png) {
            let found = self.last_move(&game, sequence).await?;
            last_move = found.map(|event| state.redact(event, viewer));
            medium = Medium::Svg;
        }
        let games = self.registry.clone();
        let draw = move || Ok(picture::render(&games, &shown, medium, last_move.as_ref())?);
        let content = rules_runner::run(state.kind(), draw).await?;
        Ok(match width {
            Some(width) => {
                pb::RenderGameResponse::default().with_image(png::draw(content, width).await?)
            }
            None => pb::RenderGameResponse::default().with_content(content),
        })
    }

    /// The last move up to an event. It reads the log from there backwards, no further than it must.
    async fn last_move(&self, game: &Snapshot, mut to: u32) -> Result<Option<pb::Event>, Refusal> {
        let mut is_last_move = picture::last_move_finder();
        while to > 0 {
            let after = to.saturating_sub(LOG_PAGE_EVENTS);
            let page = self.logs.events(game, after, to).await?;
            if let Some(found) = page.iter().rev().map(PackedEvent::build).find(&mut is_last_move) {
                return Ok(Some(found));
            }
            to = after;
        }
        Ok(None)
    }

    pub async fn export_game(
        &self,
        who: &Who,
        request: pb::ExportGameRequest,
    ) -> Result<PackedRecord, Refusal> {
        let (_, game) = self.pipeline.read(who, &request.game_id).await?;
        if !game.state.is_finished() {
            return Err(Refusal::wrong_status("a game can be exported once it is over"));
        }
        let seats = self.presenter.present(game.state.summary(), &game).await?.seats;
        let record = pb::GameRecord {
            format_version: FORMAT_VERSION,
            game_id: game.state.id().to_string(),
            names: seats.into_iter().map(|seat| seat.name).collect(),
            events: Vec::new(),
        };
        let events = self.logs.events(&game, 0, game.state.sequence()).await?;
        Ok(PackedRecord::from(record).with_events(events))
    }
}
