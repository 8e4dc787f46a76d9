//! What every generated map must be like.

use super::{
    super::{
        generator::{ISLANDS, ROWS, generate},
        map::Grid,
    },
    *,
};

fn check(rows: u32, islands: u32, seed: u64) {
    let grid = Grid { rows };
    let case = format!("{rows} rows, {islands} islands, seed {seed}");
    let map = generate(grid, islands as usize, seed).expect(&case);
    assert_eq!((map.islands.len(), map.stone_circles.len()), (islands as usize, 32), "{case}");
    assert!(map.stone_circles.iter().all(|&circle| map.land.contains(circle)), "{case}");
    assert_eq!(grid.groups(map.land).count(), map.islands.len(), "islands touch: {case}");
    assert_eq!(grid.groups(map.water).count(), 1, "the sea is cut: {case}");
    for island in &map.islands {
        assert_eq!(grid.groups(island.cells).count(), 1, "{case}");
        assert!(map.stone_circles.iter().any(|&circle| island.cells.contains(circle)), "{case}");
        let mut smaller = map.islands.iter().filter(|it| it.cells.len() <= island.cells.len());
        assert!(smaller.all(|other| other.points <= island.points), "{case}");
    }
}

/// Other seeds fall back on this one, so no seed is refused.
#[test]
fn seed_zero_makes_a_map_of_every_size() {
    for rows in ROWS {
        ISLANDS.for_each(|islands| check(rows, islands, 0));
    }
}

#[test]
fn random_seeds_make_sound_maps() {
    use rand::RngExt;

    let chance = &mut Chance::seeded(1);
    for _ in 0..30 {
        check(chance.random_range(ROWS), chance.random_range(ISLANDS), chance.random());
    }
}

#[test]
fn even_the_most_crowded_size_has_a_map_for_each_seed() {
    let crowded = |seed| generate(Grid { rows: 9 }, 16, seed);
    for seed in 1..6 {
        check(9, 16, seed);
        assert_ne!(crowded(seed), crowded(0));
    }
}

#[test]
fn a_seed_always_gives_the_same_map() {
    let drawing = "
         A A a . . . . .
        A A A . B B b B .
         A A a . B B B .
        a A A . B B B B .
         A a . . . b b .
        A . . C C . b B .
         . D . c C . b .
        D d D . C C . . .
         d D D . . . . .";
    let expected = Map::from_drawing(drawing, &[10, 10, 6, 6]);
    assert_eq!(generate(Grid { rows: 9 }, 4, 7), Some(expected));
}
