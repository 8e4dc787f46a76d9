//! `tidelog replay`.

use clap::Args;

use crate::{
    api::{self as pb, render_game_request::Format},
    cli::{
        calls::{
            client::{Client, Games, as_seat, as_spectator},
            connection::{Connection, ConnectionFlags},
        },
        failure::Failure,
        output::{
            console::{BOLD, Console, print},
            json::{Json, pretty},
        },
    },
    custom::with_stand_ins,
    games::narration::{changes_board, tell},
    server::Access,
};

#[derive(Args)]
pub struct Replay {
    /// The game, as `tidelog games` lists it
    id: String,
    /// Show only the position after this event; with --step, start there
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    at: Option<u32>,
    /// Show only what this seat knew at the time; seats count from 0
    #[arg(long, value_name = "N")]
    seat: Option<u32>,
    /// Show only what was public at the time
    #[arg(long, conflicts_with = "seat")]
    spectator: bool,
    /// Wait for Enter after each event
    #[arg(long, group = "form")]
    step: bool,
    /// Print a JSON array of events, each with the position after it
    #[arg(long, group = "form")]
    json: bool,
    /// Print the last position, or the one --at, as an SVG picture
    #[arg(long, group = "form")]
    svg: bool,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Replay {
    pub async fn run(self) -> Result<(), Failure> {
        self.connection
            .connect(Access::ReadOnly, async |connection| self.show(connection).await)
            .await
    }

    async fn show(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        let (caller, game) = connection.find(&self.id).await?;
        let (last, at) = (game.sequence, self.at.unwrap_or(0));
        if at > last {
            return Err(Failure::new(format!("--at {at} is past the last event, which is {last}")));
        }
        // A player with several seats may be several people at one keyboard, so hide all secrets.
        let is_shared = caller.seats_in(&game).len() > 1 && game.outcome.is_none();
        let viewpoint = match self.seat {
            Some(seat) => as_seat(seat),
            None => as_spectator().filter(|_| self.spectator || is_shared),
        };
        if self.svg {
            return self.draw(&caller.client, viewpoint).await;
        }
        let only = if self.step { 0 } else { at };
        let request = pb::ReplayGameRequest {
            game_id: self.id.clone(),
            after_sequence: only.saturating_sub(1),
            to_sequence: only,
            viewpoint: viewpoint.clone(),
            events_only: false,
            ..Default::default()
        };
        let steps = caller.client.replay(request).await?;
        if self.json {
            return print(pretty(&Json::of("ReplayGameResponse")?.write_all(&steps)?));
        }
        let pages = Pages { client: &caller.client, viewpoint };
        if self.step {
            return step_through(&pages, &steps, at.max(1) as usize).await;
        }
        for step in &steps {
            print(pages.of(step, only > 0).await?)?;
        }
        Ok(())
    }

    async fn draw(&self, client: &Client, viewpoint: Option<pb::Viewpoint>) -> Result<(), Failure> {
        let request = pb::RenderGameRequest {
            game_id: self.id.clone(),
            at_sequence: self.at.unwrap_or(0),
            viewpoint,
            format: Format::Svg.into(),
            ..Default::default()
        };
        print(client.games(Games::render_game, request).await?.content)
    }
}

struct Pages<'a> {
    client: &'a Client,
    viewpoint: Option<pb::Viewpoint>,
}

impl Pages<'_> {
    /// The event in words, under the board if it changed that or if `always_draws`.
    async fn of(
        &self,
        step: &pb::ReplayGameResponse,
        always_draws: bool,
    ) -> Result<String, Failure> {
        let (Some(event), Some(game)) = (&step.event, &step.game) else { return Ok(String::new()) };
        let mut event = event.clone();
        if self.viewpoint.is_none() {
            name_readers(&mut event);
        }
        let sentence = tell(&with_stand_ins(), game, &event);
        let caption = format!("{BOLD}{}. {sentence}{BOLD:#}\n", event.sequence);
        if !always_draws && !changes_board(&event) {
            return Ok(caption);
        }
        Ok(format!("\n{}\n\n{caption}", self.client.board(game, self.viewpoint.clone()).await?))
    }
}

/// Says whom each private line was for, since a finished game shows those of all seats.
fn name_readers(event: &mut pb::Event) {
    let Some(pb::event::Kind::Custom(event)) = &mut event.kind else { return };
    for line in event.lines.iter_mut().filter(|line| !line.to.is_empty()) {
        let readers = Vec::from_iter(line.to.iter().map(|seat| format!("{{{seat}}}"))).join(", ");
        line.text = format!("[To {readers}: {}]", line.text);
    }
}

/// `shown` counts from 1, as sequences do.
async fn step_through(
    pages: &Pages<'_>,
    steps: &[pb::ReplayGameResponse],
    mut shown: usize,
) -> Result<(), Failure> {
    let (mut console, last) = (Console::new(), steps.len());
    while let Some(step) = steps.get(shown - 1) {
        console.say(pages.of(step, true).await?.trim_end())?;
        shown = loop {
            let onward = if shown == last { "ends" } else { "goes on" };
            console.prompt(format!(
                "{shown}/{last}: Enter {onward}, b back, a number jumps, q quits "
            ))?;
            let line = console.line().await.unwrap_or_else(|| "q".into()).to_lowercase();
            match (line.as_str(), line.parse()) {
                ("" | "n" | "next", _) => break shown + 1,
                ("b" | "back", _) => break (shown - 1).max(1),
                ("q" | "quit", _) => break last + 1,
                (_, Ok(number)) if (1..=last).contains(&number) => break number,
                _ => console.say(format!("The events run from 1 to {last}."))?,
            }
        };
    }
    console.end_line()
}
