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
    /// The game's script, in JavaScript or TypeScript
    #[arg(value_name = "FILE")]
    game: String,
    /// Games to play, and at least one for each number of seats; 1 plays just one, and prints its
    /// moves and the script's console [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first game's seed; each further game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The options for `setup`, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = custom_games::read_options)]
    options: Option<Value>,
    /// An older version of the script, which starts each game before it is upgraded
    #[arg(long, value_name = "FILE")]
    upgrade_from: Option<String>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let (games, began) = (self.games.unwrap_or(USUAL_GAMES), Instant::now());
        if games == 1 {
            logging::start_for_authors();
        }
        let engine = custom_games::one(&self.game)?.engine;
        let older = self.upgrade_from.as_deref().map(custom_games::one).transpose()?;
        let older = older.map(|game| game.engine);
        let opener = older.as_ref().unwrap_or(&engine).about();
        if opener.name != engine.about().name {
            let name = &opener.name;
            return Err(Failure::new(format!("--upgrade-from: {name} is another game")));
        }
        let seat_counts = opener.seats.clone().count() as u32;
        let games = if games == 1 { 1 } else { games.max(seat_counts) };
        let options = self.options.clone().unwrap_or_else(|| json!({}));
        let options = options::complete(&opener.options, options);
        let options = options.map_err(|why| Failure::new(format!("--options: {why}")))?;
        let (progress, mut report) = (Progress::new("playing"), Report::default());
        for seed in (0..games.into()).map(|game| self.seed.wrapping_add(game)) {
            let game = check::play(&engine, older.as_ref(), &options, seed);
            for (number, line) in (1..).zip(&game.story).filter(|_| games == 1) {
                print(format!("{number:>4}. {}\n", printable(line)))?;
            }
            report.add(seed, game);
            progress.show(report.games.into(), games.into());
            let is_late = self.games.is_none() && began.elapsed() > USUAL_TIME;
            if is_late && report.games >= seat_counts
                || report.faulty_games() >= ENOUGH_FAULTY_GAMES
            {
                break;
            }
        }
        drop(progress);

        let mut text = format!("{}\n\n{}", printable(&check::summary(&*engine)), report.table());
        for doubt in &report.doubts {
            text += &self.describe("warning", doubt);
            text += &format!("  If it is meant, add to the game: meant: [{:?}]\n", doubt.key);
        }
        text.extend(report.faults.iter().map(|fault| self.describe("fault", fault)));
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
        let older = self.upgrade_from.as_ref().map(|it| format!(" --upgrade-from {}", quoted(it)));
        let again = printable(&(again + &options.unwrap_or_default() + &older.unwrap_or_default()));
        format!("\n{kind}: {text}\n  See it again with: {again}\n")
    }
}
