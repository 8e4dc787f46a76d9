//! What the figures of an evaluation mean. [`tuned`](super::tuned) has their values.
//!
//! A `_haste` is the number of moves to spare at which something counts half. Where that thing is
//! some pieces away, it is the number for each of those pieces.

use super::map_tables::FAR;

/// Rises from 0 with no `amount` towards 1, and is 0.5 at `half`.
pub fn ramp(amount: f32, half: f32) -> f32 {
    let amount = amount.max(0.0);
    amount / (amount + half)
}

/// A weight for each distance: 1 at none, and 0 at [`FAR`].
pub struct Curve([f32; FAR as usize + 1]);

impl Curve {
    /// From the weight at one step, the factor for the second, and that for each further one.
    pub fn new([first, second, further]: [f32; 3]) -> Self {
        let mut curve = [0.0; FAR as usize + 1];
        (curve[0], curve[1], curve[2]) = (1.0, first, first * second);
        (3..FAR.into()).for_each(|steps| curve[steps] = curve[steps - 1] * further);
        Self(curve)
    }

    pub fn at(&self, steps: u8) -> f32 {
        self.0[usize::from(steps.min(FAR))]
    }
}

pub struct Weights {
    /// A phase lasts this many more rounds, and `pace` moves for each piece that it takes to get
    /// to the resources.
    pub last_rounds: f32,
    pub pace: f32,
    pub items: ItemWeights,
    pub islands: IslandWeights,
    pub links: LinkWeights,
    pub time: TimeWeights,
}

pub struct ItemWeights {
    /// The seats share an item in proportion to their pulls.
    pub pull: Curve,
    pub movers_pull: Curve,
    /// How much of its share a seat gets with all the time that it needs.
    pub claim: Curve,
    pub haste: f32,
    /// Added to `haste` for each piece that all of the seat's shares would take.
    pub errand_haste: f32,
    /// A statuette's odds, relative to those of a resource in its place.
    pub statuette_odds: f32,
    /// The points that it costs to fetch a resource, in moves not made elsewhere.
    pub resource_cost: f32,
}

pub struct IslandWeights {
    /// The odds of getting onto an island.
    pub visit: Curve,
    pub visit_haste: f32,
    /// Multiplies them where rivals are nearer to every free cell of it.
    pub contested: f32,
    /// Being able to get there counts as this many pieces on it.
    pub foothold: f32,
    /// Ample space and time count as this many more. `half_free_cells` free cells count half.
    pub growth: f32,
    pub half_free_cells: f32,
    pub growth_haste: f32,
    /// How unsure a majority is for each seat that can still grow there, in pieces squared.
    pub doubt: f32,
    /// The part of a majority's worth that is dropped while there is ample time.
    pub discount: f32,
}

pub struct LinkWeights {
    /// The odds of a link over any free cells, and those of one over the seat's own ground.
    pub open: Curve,
    pub safe: Curve,
    pub haste: f32,
    /// Multiplies them for an island where the seat has no piece.
    pub unvisited: f32,
}

/// Points that exist only while the phase runs. Those below 0 take back part of what the other
/// forecasts give for things that could as well be done later.
pub struct TimeWeights {
    /// For being the seat to move, and for each move left that it has ground for.
    pub turn: f32,
    pub each_move: f32,
    /// All that follow fade with the moves left.
    pub haste: f32,
    pub early_turn: f32,
    /// By the square root of the cells.
    pub ground: f32,
    pub frontier: f32,
    /// For each of these that the seat has already.
    pub resource: f32,
    pub statuette: f32,
    pub link: f32,
    pub island: f32,
    pub piece_on_land: f32,
}

pub struct SiteWeights {
    /// The points of a stone circle in settlement, which the seats share by their pulls.
    pub circle_points: f32,
    /// By the steps from the seat's nearest village.
    pub pull: Curve,
    /// The pull of each unbuilt village, and that of no seat getting the circle.
    pub unbuilt_pull: f32,
    pub unclaimed: f32,
    /// The points for each island, by the steps from the seat's nearest village.
    pub island_points: f32,
    pub island: Curve,
    /// The part of those points that each unbuilt village could still bring by itself.
    pub unbuilt_cover: f32,
    pub built_points: f32,
    pub unbuilt_points: f32,
    /// For building one more.
    pub haste: f32,
}
