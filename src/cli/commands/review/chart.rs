//! A small bar chart for each seat, all on one scale.

const COLUMNS: usize = 64;
const ROWS: usize = 3;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const STEPS_PER_ROW: usize = BARS.len() - 1;
/// The width of the scale's labels.
const MARGIN: usize = 7;

pub struct Point {
    pub sequence: u32,
    pub value: f64,
    /// What to print below the bar. Of several in one column, the highest number wins.
    pub mark: Option<(i32, char)>,
}

/// Each curve has a name, and its points in the order of their events.
pub fn draw(curves: &[(&str, Vec<Point>)]) -> String {
    let all = || curves.iter().flat_map(|(_, points)| points);
    let sequences = || all().map(|point| point.sequence);
    let (Some(first), Some(last)) = (sequences().min(), sequences().max()) else {
        return String::new();
    };
    let (low, high) = all().fold((0.0, 0.0), |(low, high): (f64, f64), point| {
        (low.min(point.value), high.max(point.value))
    });
    let events = u64::from(last - first) + 1;
    let columns = events.min(COLUMNS as u64) as usize;
    let column_of =
        |point: &Point| (u64::from(point.sequence - first) * columns as u64 / events) as usize;
    // The lowest value still gets a bar.
    let steps = (ROWS * STEPS_PER_ROW - 1) as f64;
    let height = |point: &Point| {
        ((point.value - low) / (high - low) * steps).round().min(steps) as usize + 1
    };
    let height = |point: &Point| if high > low { height(point) } else { 1 };

    let mut lines = Vec::new();
    for (name, points) in curves.iter().filter(|(_, points)| !points.is_empty()) {
        let (mut heights, mut marks) = (vec![0; columns], vec![None; columns]);
        for point in points {
            let column = column_of(point);
            heights[column..].fill(height(point));
            marks[column] = marks[column].max(point.mark);
        }
        lines.push(name.to_string());
        for row in (0..ROWS).rev() {
            let label = match row {
                0 => format!("{low:.1}"),
                _ if row == ROWS - 1 => format!("{high:.1}"),
                _ => String::new(),
            };
            let bar = |height: &usize| {
                BARS[height.saturating_sub(row * STEPS_PER_ROW).min(STEPS_PER_ROW)]
            };
            lines.push(format!("{label:>MARGIN$} │{}", String::from_iter(heights.iter().map(bar))));
        }
        if marks.iter().any(Option::is_some) {
            let marks = String::from_iter(marks.iter().map(|mark| mark.map_or(' ', |it| it.1)));
            lines.push(format!("{:MARGIN$}  {marks}", ""));
        }
    }
    let width = columns.saturating_sub(first.to_string().len() + 1);
    lines.push(format!("{:>MARGIN$}  {first} {last:>width$}", "event"));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(sequence: u32, value: f64, mark: Option<char>) -> Point {
        Point { sequence, value, mark: mark.map(|mark| (1, mark)) }
    }

    #[test]
    fn a_bar_stands_until_the_seats_next_move_with_its_mark_below() {
        let points = vec![point(4, -3.0, None), point(6, 20.0, Some('!')), point(9, 8.0, None)];
        let expected = "\
Ada
   20.0 │  ███
        │  ███▄
   -3.0 │▁▁████
           !
  event  4    9
";
        assert_eq!(draw(&[("Ada", points), ("Ben", Vec::new())]), expected);
    }

    #[test]
    fn any_numbers_fit_the_width() {
        for value in [0.0, 1e9, f64::NAN, f64::INFINITY] {
            let chart =
                draw(&[("Ada", vec![point(0, 0.0, None), point(u32::MAX, value, Some('?'))])]);
            assert!(chart.lines().all(|line| line.chars().count() <= 80), "{chart}");
        }
    }
}
