use super::*;

#[test]
fn every_seed_is_accepted_and_half_of_one_is_not() {
    let games = [NOTATION, SETTINGS, RECORD, STORED_EVENTS];
    let others = [EDITS, SVG, CONNECT, SOCKET, POSTGRES_URL, RECORD_FILE, SHORT_TEXT];
    for (number, target) in games.into_iter().chain(others).enumerate() {
        let seeds = (target.seeds)();
        assert_eq!(seeds.iter().position(|seed| !target.run(seed)), None, "target {number}");
        assert!(!target.run(&seeds[0][..seeds[0].len() / 2]), "target {number}");
    }
}
