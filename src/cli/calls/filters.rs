//! The flags that pick games, and the pages of games that pass them.

use clap::{Args, ValueEnum};

use crate::{
    api::{self as pb, game::Status},
    cli::{
        calls::{
            client::{Client, Games},
            connection::Connection,
        },
        failure::Failure,
        flags::presets::Preset,
    },
    limits::MAX_PAGE_SIZE,
};

#[derive(Args)]
pub struct Filters {
    /// Only this game
    #[arg(long, value_name = "GAME", value_parser = Preset::parser(), ignore_case = true)]
    kind: Option<Preset>,
    /// Only the custom game of this name
    #[arg(long, value_name = "NAME", conflicts_with = "kind")]
    custom_game: Option<String>,
    /// Only games at this stage
    #[arg(long, ignore_case = true)]
    status: Option<Stage>,
    /// Only games that you created, sit in or are invited to
    #[arg(long, conflicts_with = "player")]
    mine: bool,
    /// Only games that wait for your move
    #[arg(long)]
    my_turn: bool,
    /// Only games that this player created, sits in or is invited to
    #[arg(long, value_name = "PLAYER_ID")]
    player: Option<String>,
    /// Only games with this label; repeat it for several
    #[arg(long, value_name = "KEY=VALUE", value_parser = label)]
    label: Vec<(String, String)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    Waiting,
    Playing,
    Finished,
}

fn label(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

impl Filters {
    /// Whether they pick games by more than their status.
    pub fn are_narrow(&self) -> bool {
        self.kind.is_some()
            || self.custom_game.is_some()
            || self.mine
            || self.player.is_some()
            || !self.label.is_empty()
    }

    pub fn keep_to_finished(&mut self) -> Result<(), Failure> {
        match self.status.replace(Stage::Finished) {
            None | Some(Stage::Finished) if !self.my_turn => Ok(()),
            _ => Err(Failure::new("this takes only finished games; drop --status and --my-turn")),
        }
    }

    /// `wanted` only sizes the pages.
    pub async fn search(
        &self,
        connection: &Connection<'_>,
        wanted: u32,
    ) -> Result<Search, Failure> {
        let (client, own_id, is_over) = if self.mine || self.my_turn {
            let caller = connection.caller(None).await?;
            let has_no_games = caller.player_id.is_none();
            (caller.client, caller.player_id.filter(|_| self.mine), has_no_games)
        } else {
            (connection.widest_view().await?, None, false)
        };
        let status = match self.status {
            None => Status::Unspecified,
            Some(Stage::Waiting) => Status::Waiting,
            Some(Stage::Playing) => Status::Playing,
            Some(Stage::Finished) => Status::Finished,
        };
        let preset = self.kind.clone().or(self.custom_game.as_deref().map(Preset::custom));
        let request = pb::ListGamesRequest {
            page_size: wanted.min(MAX_PAGE_SIZE),
            kind: preset.as_ref().map_or(0, |preset| preset.kind.into()),
            custom_game: preset.as_ref().map_or("", Preset::custom_game).into(),
            status: status.into(),
            player_id: own_id.or(self.player.clone()).unwrap_or_default(),
            my_turn: self.my_turn,
            labels: self.label.iter().cloned().collect(),
            ..Default::default()
        };
        Ok(Search { client, request, preset, is_over })
    }
}

/// The games that pass the filters, newest first.
pub struct Search {
    /// Calls as whoever sees those games.
    pub client: Client,
    request: pb::ListGamesRequest,
    preset: Option<Preset>,
    is_over: bool,
}

impl Search {
    /// `None` after the last page. An earlier one may be empty.
    async fn next_page(&mut self) -> Result<Option<Vec<pb::Game>>, Failure> {
        if self.is_over {
            return Ok(None);
        }
        let mut page = self.client.games(Games::list_games, self.request.clone()).await?;
        // The server filters by kind, which several presets may share.
        page.games.retain(|game| self.preset.as_ref().is_none_or(|preset| preset.fits(game)));
        self.is_over = page.next_page_token.is_empty();
        self.request.page_token = page.next_page_token;
        Ok(Some(page.games))
    }

    /// What `pick` takes from the next games, until there are `wanted`.
    pub async fn collect<T>(
        &mut self,
        wanted: u32,
        pick: impl Fn(pb::Game) -> Option<T>,
    ) -> Result<Vec<T>, Failure> {
        let mut picked = Vec::new();
        while picked.len() < wanted as usize
            && let Some(page) = self.next_page().await?
        {
            picked.extend(page.into_iter().filter_map(&pick));
        }
        picked.truncate(wanted as usize);
        Ok(picked)
    }
}
