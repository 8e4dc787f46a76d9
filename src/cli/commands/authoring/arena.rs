//! `tidelog arena`: measures the bots, without a server.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::Path,
    thread,
    time::Duration,
};

use clap::Args;
use cpu_time::ThreadTime;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::{
    cli::{custom_games::compiled_in, failure::Failure},
    custom::{
        Catalog, CustomGame, check,
        search::{bots::can_search, trials::trials as trials_of},
    },
    games::{
        self,
        arena::{Conditions, Finding, Trial, Unit},
        review_trials,
    },
    limits::MAX_ARENA_GAMES,
};

#[derive(Args)]
pub struct Arena {
    /// The trials to run, each by its whole name or by the part before the slash, or a script's
    /// file for the trials of that game [default: all]
    #[arg(value_name = "TRIAL")]
    trials: Vec<String>,
    /// List the trials and run none
    #[arg(long)]
    list: bool,
    /// Games in each trial [default: the trial's own number]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=MAX_ARENA_GAMES))]
    games: Option<u32>,
    /// The same seed gives the same games on any machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,
}

impl Arena {
    pub fn run(self) -> Result<(), Failure> {
        let trials = self.chosen()?;
        let width = trials.iter().map(|trial| trial.name.len()).max().unwrap_or(0);
        let mut out = io::stdout().lock();
        if !self.json {
            let heading = if self.list { "MEASURES".into() } else { columns(HEADINGS) };
            writeln!(out, "{:width$}  {:>7}  {heading}", "TRIAL", "GAMES")?;
        }
        let mut records = Vec::new();
        for trial in &trials {
            let games = self.games.unwrap_or(trial.games);
            let finding = if self.list { None } else { Some(self.measure(trial, games)?) };
            if self.json {
                records.push(self.record(trial, games, finding));
            } else {
                let rest = finding.map_or(trial.about.into(), |it| row(trial.unit, &it));
                writeln!(out, "{:width$}  {games:>7}  {rest}", trial.name)?;
            }
        }
        if self.json {
            writeln!(out, "{:#}", Value::Array(records))?;
        }
        Ok(())
    }

    fn chosen(&self) -> Result<Vec<Trial>, Failure> {
        let picks = |choice: &str, trial: &Trial| {
            trial.name == choice || trial.name.split('/').next() == Some(choice)
        };
        let (files, mut names): (Vec<_>, Vec<_>) =
            self.trials.iter().cloned().partition(|it| it.contains('.') || Path::new(it).is_dir());
        let mut scripts = Vec::new();
        for file in &files {
            scripts.extend(CustomGame::load(file)?);
        }
        for script in &scripts {
            if !check::can_play(&*script.engine) {
                return Err(Failure::new(format!("{} has no `moves` or `bot`", script.name())));
            }
            if !names.iter().any(|name| name.split('/').next() == Some(script.name())) {
                names.push(script.name().into());
            }
        }
        let mut trials = games::trials();
        let custom = compiled_in().iter().chain(&scripts);
        trials.extend(custom.clone().flat_map(|game| trials_of(&game.engine)));
        let judged = Vec::from_iter(custom.filter(|it| can_search(it.engine.about())).cloned());
        trials.extend(review_trials::trials(&Catalog::new(&judged)?.registry()));
        let unknown = names.iter().find(|it| !trials.iter().any(|trial| picks(it, trial)));
        if let Some(choice) = unknown {
            return Err(Failure::new(format!(
                "there is no trial {choice:?}: see `tidelog arena --list`"
            )));
        }
        if !names.is_empty() {
            trials.retain(|trial| names.iter().any(|choice| picks(choice, trial)));
        }
        Ok(trials)
    }

    fn measure(&self, trial: &Trial, games: u32) -> Result<Finding, Failure> {
        // More threads than cores would only take turns.
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.threads.map_or(cores, |threads| threads.min(cores));
        // A thread's own CPU time, so that other work on the machine is not counted as thinking.
        let clock = || ThreadTime::try_now().map_or(Duration::ZERO, |now| now.as_duration());
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(games.into())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(trial.name.clone());
        bar.tick();
        let found = trial.run(Conditions { games, seed: self.seed, threads, clock }, || bar.inc(1));
        bar.finish_and_clear();
        found.map_err(|fault| Failure::new(format!("{}: {fault}", trial.name)))
    }

    fn record(&self, trial: &Trial, games: u32, finding: Option<Finding>) -> Value {
        let unit = match trial.unit {
            Unit::Share => "share",
            Unit::Mean(unit) => unit,
        };
        let mut record =
            json!({ "trial": trial.name, "measures": trial.about, "unit": unit, "games": games });
        if let Some(finding) = finding {
            record["seed"] = json!(self.seed);
            record["result"] = json!(finding.figure);
            record["interval_95"] = json!(finding.interval);
            record["median_move_ms"] = json!(milliseconds(finding.median_move));
            record["worst_move_ms"] = json!(milliseconds(finding.worst_move));
        }
        record
    }
}

const HEADINGS: [&str; 4] = ["RESULT", "95% INTERVAL", "MEDIAN MOVE", "WORST MOVE"];

fn columns([result, interval, median, worst]: [&str; 4]) -> String {
    format!("{result:>11}  {interval:>16}  {median:>11}  {worst:>11}")
}

fn row(unit: Unit, finding: &Finding) -> String {
    let (number, noun): (fn(f64) -> String, _) = match unit {
        Unit::Share => (|share| format!("{:.1}%", 100.0 * share), ""),
        Unit::Mean(noun) => (|mean| format!("{mean:.2} "), noun),
    };
    let range = |(low, high)| format!("{} to {}", number(low).trim(), number(high).trim());
    let time = |time| format!("{:.3} ms", milliseconds(time));
    columns([
        &(number(finding.figure) + noun),
        &finding.interval.map_or("-".into(), range),
        &time(finding.median_move),
        &time(finding.worst_move),
    ])
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        arena: Arena,
    }

    fn chosen(words: &[&str]) -> Result<Vec<String>, Failure> {
        let arena = Line::parse_from(["arena"].iter().chain(words)).arena;
        Ok(arena.chosen()?.into_iter().map(|trial| trial.name).collect())
    }

    #[test]
    fn a_trial_is_chosen_by_its_name_or_its_group_and_a_typo_is_refused() {
        let all = chosen(&[]).unwrap();
        for name in all.iter().map(String::as_str) {
            assert_eq!(chosen(&[name, name]).unwrap(), [name]);
            let group = chosen(&[name.split_once('/').unwrap().0]).unwrap();
            assert!(group.iter().any(|it| it == name) && group.len() < all.len());
        }
        assert!(
            chosen(&[&all[0], "nothing"]).unwrap_err().0.unwrap().contains("no trial \"nothing\"")
        );
    }

    #[test]
    fn a_row_shows_a_share_in_percent_and_a_mean_with_its_unit() {
        let (median_move, worst_move) = (Duration::from_micros(40), Duration::from_millis(3));
        let finding =
            Finding { figure: 0.5, interval: Some((0.25, 0.75)), median_move, worst_move };
        let words = |unit| row(unit, &finding).split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words(Unit::Share), "50.0% 25.0% to 75.0% 0.040 ms 3.000 ms");
        assert_eq!(words(Unit::Mean("shots")), "0.50 shots 0.25 to 0.75 0.040 ms 3.000 ms");
    }
}
