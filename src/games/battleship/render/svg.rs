//! Both grids as a picture.

use super::chart::Chart;
use crate::{games::battleship::shots::Outcome, proto as pb};

pub fn draw(game: &pb::Game, _last_move: Option<&pb::Event>) -> String {
    let chart = Chart::of(game);
    let side = chart.settings.side();
    let mut squares = String::new();
    for (seat, waters) in (0..).zip(&chart.waters) {
        for cell in chart.settings.board().iter() {
            let fill = match (waters.outcome_at(cell), waters.ship_at(cell)) {
                (None, None) => "lightblue",
                (None, Some(_)) => "gray",
                (Some(Outcome::Miss), _) => "white",
                (Some(_), _) => "red",
            };
            let (x, y) = (seat * (side + 1) + cell.column(), cell.row());
            squares += &format!(r#"<rect x="{x}" y="{y}" width=".9" height=".9" fill="{fill}"/>"#);
        }
    }
    let width = 2 * side + 1;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {side}">{squares}</svg>"#
    )
}
