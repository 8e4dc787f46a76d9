//! The weights of an evaluation, fitted to self-play on standard and generated maps.
//!
//! They were fitted together, so that one of them alone may look odd.

use super::weights::{
    Curve, IslandWeights, ItemWeights, LinkWeights, SiteWeights, TimeWeights, Weights,
};

/// The columns are for two seats exploring, two settling, more exploring, and more settling.
pub fn weights(seats: usize, is_exploring: bool) -> Weights {
    let column = 2 * usize::from(seats > 2) + usize::from(!is_exploring);
    Weights {
        last_rounds: [2.02, 8.0, 1.73, 10.9][column],
        pace: [1.69, 0.79, 2.11, 1.09][column],
        items: ItemWeights {
            pull: curve(
                column,
                [[0.97, 0.81, 0.99, 0.92], [0.101, 0.091, 0.082, 0.116], [0.35, 0.53, 0.21, 0.26]],
            ),
            movers_pull: curve(
                column,
                [[2.14, 2.53, 2.01, 2.23], [0.053, 0.041, 0.052, 0.054], [0.3, 0.42, 0.158, 0.26]],
            ),
            claim: curve(
                column,
                [[1.09, 1.16, 1.03, 1.04], [0.93, 0.95, 0.87, 0.77], [0.98, 0.88, 0.84, 0.97]],
            ),
            haste: [1.5, 1.94, 0.6, 0.34][column],
            errand_haste: [0.038, 0.056, 0.063, 0.175][column],
            statuette_odds: [0.49, 0.6, 0.68, 0.7][column],
            resource_cost: [1.6, 1.59, 1.22, 0.55][column],
        },
        islands: IslandWeights {
            visit: curve(
                column,
                [[1.12, 1.17, 1.11, 0.93], [1.02, 1.0, 1.0, 0.81], [0.8, 0.99, 0.8, 0.72]],
            ),
            visit_haste: [1.88, 1.81, 3.3, 3.1][column],
            contested: [0.85, 0.85, 0.94, 0.83][column],
            foothold: [0.49, 0.44, 0.34, 0.27][column],
            growth: [4.6, 5.4, 7.5, 7.8][column],
            half_free_cells: [5.8, 6.9, 7.8, 4.3][column],
            growth_haste: [11.0, 7.9, 12.1, 10.2][column],
            doubt: [12.5, 13.2, 20.7, 9.9][column],
            discount: [0.2, 0.39, 0.002, 0.176][column],
        },
        links: LinkWeights {
            open: curve(
                column,
                [[0.25, 0.38, 0.29, 0.27], [0.56, 0.7, 0.28, 0.63], [0.7, 0.96, 0.5, 0.74]],
            ),
            safe: curve(
                column,
                [[0.25, 0.3, 0.32, 0.23], [0.63, 0.51, 0.3, 0.59], [0.69, 0.56, 0.41, 0.5]],
            ),
            haste: [3.2, 2.48, 1.59, 1.61][column],
            unvisited: [0.7, 0.78, 1.07, 0.88][column],
        },
        time: TimeWeights {
            turn: [4.2, -0.72, 1.03, -0.12][column],
            each_move: [-1.4, 1.84, 0.54, 2.19][column],
            haste: [8.4, 4.2, 18.4, 10.1][column],
            early_turn: [-6.0, 0.42, -1.74, 0.44][column],
            ground: [-2.29, -1.44, -2.56, -1.36][column],
            frontier: [-0.67, 2.6, -5.5, -1.57][column],
            resource: [0.061, -0.97, 1.8, 1.16][column],
            statuette: [-1.14, -1.13, 0.41, 0.61][column],
            link: [-3.5, -1.89, -2.34, -2.06][column],
            island: [0.32, 0.178, -0.79, -2.12][column],
            piece_on_land: [-0.73, 0.079, -0.13, -0.18][column],
        },
    }
}

/// The columns are for two seats, and for more.
pub fn site_weights(seats: usize) -> SiteWeights {
    let column = usize::from(seats > 2);
    SiteWeights {
        circle_points: [2.86, 3.2][column],
        pull: curve(column, [[0.97, 1.35], [0.25, 0.134], [0.49, 0.3]]),
        unbuilt_pull: [0.094, 0.078][column],
        unclaimed: [0.097, 0.083][column],
        island_points: [6.5, 2.79][column],
        island: curve(column, [[0.77, 0.88], [1.23, 1.41], [0.97, 0.98]]),
        unbuilt_cover: [0.22, 0.23][column],
        built_points: [14.2, 3.3][column],
        unbuilt_points: [21.6, 6.9][column],
        haste: [2.86, 2.63][column],
    }
}

fn curve<const COLUMNS: usize>(column: usize, rows: [[f32; COLUMNS]; 3]) -> Curve {
    Curve::new(rows.map(|row| row[column]))
}
