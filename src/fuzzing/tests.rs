use super::*;

#[test]
fn every_seed_is_accepted_and_half_of_one_is_not() {
    for target in [NOTATION, SETTINGS, RECORD, STORED_EVENTS] {
        let seeds = (target.seeds)();
        assert_eq!(seeds.iter().position(|seed| !target.run(seed)), None);
        assert!(!target.run(&seeds[0][..seeds[0].len() / 2]));
    }
}
