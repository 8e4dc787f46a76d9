//! How a result moves the players' ratings.

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use crate::{api as pb, limits::MAX_LADDER_NAME_CHARS, rules::InvalidField};

pub const FIRST_RATING: f64 = 1500.0;
/// How far a player's strength may have moved since their last game. Weng-Lin has no such term, so
/// without it uncertainty only shrinks. With it, a regular's settles near 120.
const DRIFT: f64 = 10.0;
const FIRST_UNCERTAINTY: f64 = 500.0;

/// What a rating is for. All versions of a custom game share one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ladder {
    pub kind: pb::GameKind,
    /// Empty for a built-in game.
    pub custom_game: String,
    /// Empty for the game's own, which rates its games outside the operator's ladders.
    pub name: String,
}

impl Ladder {
    pub fn of(rating: &pb::Rating) -> Self {
        let (custom_game, name) = (rating.custom_game.clone(), rating.ladder.clone());
        Self { kind: rating.kind(), custom_game, name }
    }

    pub fn check_name(field: &str, name: &str) -> Result<(), InvalidField> {
        let is_plain = name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        if !is_plain || !(1..=MAX_LADDER_NAME_CHARS).contains(&name.len()) {
            let problem = format!("must be 1 to {MAX_LADDER_NAME_CHARS} of a-z, 0-9 and \"-\"");
            return Err(InvalidField::new(field, problem));
        }
        Ok(())
    }
}

/// The rating of a player who has not finished a rated game on this ladder.
pub fn newcomer(ladder: &Ladder) -> pb::Rating {
    pb::Rating {
        kind: ladder.kind.into(),
        custom_game: ladder.custom_game.clone(),
        ladder: ladder.name.clone(),
        rating: FIRST_RATING,
        uncertainty: FIRST_UNCERTAINTY,
        ..Default::default()
    }
}

/// What leaders are ranked by: the rating less three times its uncertainty.
pub fn leader_score(rating: &pb::Rating) -> f64 {
    rating.rating - 3.0 * rating.uncertainty
}

/// The ratings after a game, by seat. A team is one side, with its best rank. A member who ranks
/// below that, as a leaver does, is rated as if the team had. So nobody gains by a partner's leaving.
pub fn after(before: &[pb::Rating], outcome: &pb::Outcome) -> Vec<pb::Rating> {
    let teams =
        outcome.teams.iter().map(|team| Vec::from_iter(team.seats.iter().map(|&it| it as usize)));
    let mut sides = Vec::from_iter(teams.filter(|team| !team.is_empty()));
    if sides.is_empty() {
        sides.extend((0..before.len()).map(|seat| vec![seat]));
    }
    let best = |side: &Vec<usize>| side.iter().map(|&seat| outcome.ranks[seat]).min().unwrap_or(1);
    let mut after = before.to_vec();
    for (at, side) in sides.iter().enumerate() {
        for (place, &seat) in side.iter().enumerate() {
            let mut ranks = Vec::from_iter(sides.iter().map(best));
            ranks[at] = outcome.ranks[seat];
            let (new, own) = (rate(before, &sides, &ranks)[at][place], &mut after[seat]);
            let size = side.len() as f64;
            (own.rating, own.uncertainty) = (new.rating * size, new.uncertainty * size.sqrt());
            own.games = own.games.saturating_add(1);
            own.wins = own.wins.saturating_add(outcome.winners.contains(&(seat as u32)).into());
        }
    }
    after
}

/// Weng-Lin adds a side's members up. They are scaled down here, and in the result, to count by their
/// mean: five villagers are no favourites against two wolves.
fn rate(before: &[pb::Rating], sides: &[Vec<usize>], ranks: &[u32]) -> Vec<Vec<WengLinRating>> {
    let scaled = |side: &Vec<usize>| {
        let size = side.len() as f64;
        Vec::from_iter(side.iter().map(|&seat| WengLinRating {
            rating: before[seat].rating / size,
            uncertainty: before[seat].uncertainty.hypot(DRIFT).min(FIRST_UNCERTAINTY) / size.sqrt(),
        }))
    };
    let members = Vec::from_iter(sides.iter().map(scaled));
    let ranks = ranks.iter().map(|&rank| MultiTeamOutcome::new(rank as usize));
    let results = Vec::from_iter(members.iter().map(|side| &side[..]).zip(ranks));
    // As in Weng-Lin's defaults, beta (the luck in one game) is half a newcomer's uncertainty.
    let config = WengLinConfig { beta: FIRST_UNCERTAINTY / 2.0, ..WengLinConfig::new() };
    weng_lin_multi_team(&results, &config)
}

/// How sure a rating is. Unlike uncertainty it adds up over games, so one game's part can be undone.
pub fn precision(rating: &pb::Rating) -> f64 {
    rating.uncertainty.powi(-2)
}

/// A rating without one of its games, which made these changes to it.
pub fn without_game(now: &pb::Rating, change: f64, precision_gain: f64, won: bool) -> pb::Rating {
    if now.games <= 1 {
        return newcomer(&Ladder::of(now));
    }
    let precision = (precision(now) - precision_gain).max(FIRST_UNCERTAINTY.powi(-2));
    pb::Rating {
        rating: now.rating - change,
        uncertainty: precision.sqrt().recip(),
        games: now.games - 1,
        wins: now.wins.saturating_sub(won.into()),
        ..now.clone()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::rules::Chance;

    /// The rating after each game of a player whose strength leaps from 1500 to 1900 after 500
    /// games. Each rival is rated truly, and within 200 of the player.
    fn career(seed: u64) -> Vec<f64> {
        let (mut chance, mut own) = (Chance::seeded(seed), newcomer(&Ladder::default()));
        let play = |game| {
            let strength = if game < 500 { 1500.0 } else { 1900.0 };
            let rating = own.rating + chance.random_range(-200.0..200.0);
            let rival = pb::Rating { rating, uncertainty: 80.0, ..Default::default() };
            let odds_against = ((rating - strength) / 250_f64.hypot(250.0)).exp();
            let ranks =
                if chance.random_bool(1.0 / (1.0 + odds_against)) { [1, 2] } else { [2, 1] };
            own = after(&[own.clone(), rival], &pb::Outcome::default().with_ranks(ranks)).remove(0);
            own.rating
        };
        (0..700).map(play).collect()
    }

    #[test]
    fn a_leavers_partner_wins_or_loses_with_the_team_and_the_leaver_loses() {
        let team = |seats: [u32; 2]| pb::outcome::Team::default().with_seats(seats);
        for (ranks, changes) in [
            ([3, 1, 4, 1], [-158.0, 158.0, -158.0, 158.0]),
            ([1, 2, 4, 2], [158.0, -158.0, -158.0, -158.0]),
        ] {
            let outcome =
                pb::Outcome::default().with_ranks(ranks).with_teams([team([0, 2]), team([1, 3])]);
            let after = after(&vec![newcomer(&Ladder::default()); 4], &outcome);
            assert_eq!(
                Vec::from_iter(after.iter().map(|it| (it.rating - FIRST_RATING).round())),
                changes
            );
        }
    }

    #[test]
    fn a_regulars_rating_follows_their_strength() {
        let careers: Vec<_> = (0..100).map(career).collect();
        let mean = |games: usize| careers.iter().map(|it| it[games - 1]).sum::<f64>() / 100.0;
        let means = [500, 550, 600, 700].map(mean);
        assert!((means[0] - 1500.0).abs() < 30.0, "{means:?}");
        assert!(means[1] > 1750.0 && means[2] > 1825.0, "{means:?}");
        assert!((means[3] - 1900.0).abs() < 30.0, "{means:?}");
    }
}
