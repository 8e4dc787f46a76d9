//! Named figures.

use std::time::Duration;

#[derive(Default)]
pub struct Report(Vec<(String, f64)>);

impl Report {
    pub fn add(&mut self, name: impl Into<String>, figure: f64) {
        self.0.push((name.into(), figure));
    }

    /// Not a number if there is no such figure.
    pub fn get(&self, name: &str) -> f64 {
        self.0.iter().find(|(known, _)| known == name).map_or(f64::NAN, |&(_, figure)| figure)
    }

    pub fn include(&mut self, prefix: &str, other: Self) {
        self.0
            .extend(other.0.into_iter().map(|(name, figure)| (format!("{prefix}{name}"), figure)));
    }

    /// Each figure's median over the rounds.
    pub fn median_of(rounds: &[Self]) -> Self {
        let names = rounds.iter().take(1).flat_map(|first| &first.0).map(|(name, _)| name);
        let figures = |name: &String| rounds.iter().map(|round| round.get(name)).collect();
        Self(names.map(|name| (name.clone(), percentile(figures(name), 0.5))).collect())
    }

    pub fn print(&self, as_json: bool) {
        let rounded =
            self.0.iter().map(|(name, figure)| (name.clone(), (figure * 100.0).round() / 100.0));
        if as_json {
            println!("{}", serde_json::Value::from_iter(rounded));
        } else {
            rounded.for_each(|(name, figure)| println!("{name:<44}{figure:>12}"));
        }
    }
}

pub fn percentile(mut sample: Vec<f64>, share: f64) -> f64 {
    sample.sort_by(f64::total_cmp);
    sample.get((sample.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
}

pub fn millis(span: Duration) -> f64 {
    span.as_secs_f64() * 1e3
}

pub fn micros(span: Duration) -> f64 {
    span.as_secs_f64() * 1e6
}
