//! `tidelog check`: plays a custom game at random, and reports what would trouble a real match.

use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};

use crate::{
    cli::{
        calls::connection::quoted,
        custom_games,
        failure::Failure,
        output::{
            console::print,
            logging,
            progress::{Progress, counted},
        },
    },
    custom::{
        check::{self, Finding, Report},
        options,
    },
    games::names::printable,
};

const USUAL_GAMES: u32 = 300;
/// Unless the number of games is given, slow rules get fewer.
const USUAL_TIME: Duration = Duration::from_secs(30);
/// More games would only repeat the same faults.
const ENOUGH_FAULTY_GAMES: u32 = 3;

#[derive(Args)]
pub struct Check {
    /// The game's script
    #[arg(value_name = "FILE")]
    game: String,
    /// Games to play; with 1, its moves and the script's console are printed [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first game's seed; each further game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The options for `setup`, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = custom_games::read_options)]
    options: Option<Value>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let (games, began) = (self.games.unwrap_or(USUAL_GAMES), Instant::now());
        if games == 1 {
            logging::start_for_authors();
        }
        let engine = custom_games::one(&self.game)?.engine;
        let options = self.options.clone().unwrap_or_else(|| json!({}));
        let options = options::complete(&engine.about().options, options);
        let options = options.map_err(|why| Failure::new(format!("--options: {why}")))?;
        let (progress, mut report) = (Progress::new("playing"), Report::default());
        for seed in (0..games.into()).map(|game| self.seed.wrapping_add(game)) {
            let game = check::play(&engine, &options, seed);
            for (number, line) in (1..).zip(&game.story).filter(|_| games == 1) {
                print(format!("{number:>4}. {}\n", printable(line)))?;
            }
            report.add(seed, game);
            progress.show(report.games.into(), games.into());
            let is_late = self.games.is_none() && began.elapsed() > USUAL_TIME;
            if is_late || report.faulty_games() >= ENOUGH_FAULTY_GAMES {
                break;
            }
        }
        drop(progress);

        let mut text = format!("{}\n\n{}", printable(&check::summary(&*engine)), report.table());
        for (kind, findings) in [("warning", &report.doubts), ("fault", &report.faults)] {
            text.extend(findings.iter().map(|finding| self.describe(kind, finding)));
        }
        let mut played = counted(report.games.into(), "game");
        if !check::can_play(&*engine) {
            text += "\nWithout `moves` or `bot`, no move can be tried.\n";
            played = counted(report.games.into(), "opening");
        }
        let text = text.replace("\n\n\n", "\n\n");
        if report.faults.is_empty() {
            return print(format!("{text}\nNo fault in {played}.\n"));
        }
        print(text)?;
        Err(Failure::new(format!("{} in {played}", counted(report.faults.len() as u64, "fault"))))
    }

    fn describe(&self, kind: &str, Finding { text, seed, .. }: &Finding) -> String {
        let options =
            self.options.as_ref().map(|it| format!(" --options {}", quoted(&it.to_string())));
        let again = format!("tidelog check {} --seed {seed} --games 1", quoted(&self.game));
        let again = printable(&(again + &options.unwrap_or_default()));
        format!("\n{kind}: {text}\n  See it again with: {again}\n")
    }
}
