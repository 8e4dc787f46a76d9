//! `verify` and `copy`.

use super::*;

/// What is done to a round robin of four in its second round, and what `verify` must say.
const HARMS: [(&str, &str); 7] = [
    ("UPDATE pairings SET result = 3 WHERE number = 1", "pairing 1 is not what its game says"),
    ("UPDATE pairings SET result = 0 WHERE number = 2", "pairing 2 has no result"),
    ("UPDATE pairings SET is_running = 0", "pairing 3 is not what its game says"),
    ("UPDATE pairings SET game_id = NULL, is_running = 0 WHERE number = 4", "it is stuck"),
    ("DELETE FROM pairings WHERE number = 4", "is in no pairing"),
    ("UPDATE pairings SET first_seed = 9 WHERE number = 4", "names no entrant"),
    ("UPDATE entrants SET status = 3", "entrants filed under another status"),
];

async fn copy(from: &Database, to: Database) -> Database {
    succeeds(tidelog().args(["copy", "--from", &from.url, "--to", &to.url])).await;
    to
}

async fn in_second_round(service: &Service) -> (Tournament, Vec<Client>) {
    let players = service.crowd(4).await;
    let first = service.hold(cup(Format::RoundRobin), &players).await;
    (service.play_round(&first, &players).await, players)
}

#[tokio::test]
async fn verify_names_what_is_wrong_with_a_tournament() {
    let mut service = Service::start_on(Database::sqlite(), |_| ()).await;
    in_second_round(&service).await;
    service.stop().await;
    for (harm, complaint) in HARMS {
        let harmed = Database::sqlite();
        std::fs::copy(&service.database.url, &harmed.url).unwrap();
        harmed.execute(harm).await;
        fails_saying(&mut verify(&harmed), complaint).await;
    }
}

#[tokio::test]
async fn a_tournament_goes_on_in_a_copy() {
    let mut original = Service::start_on(Database::sqlite(), |_| ()).await;
    let (second, players) = in_second_round(&original).await;
    original.stop().await;
    let there = copy(&original.database, Database::new().await).await;
    for database in [copy(&there, Database::sqlite()).await, there] {
        let service = Service::start_on(database, |_| ()).await;
        assert_eq!(service.anyone.tournament(&second.id).await.unwrap(), second);
        let moved = Vec::from_iter(players.iter().map(|it| service.backend.acting_as(&it.id)));
        let ended = service.play_rounds(second.clone(), &moved).await;
        assert_eq!(table(&ended), "1 Ada 3/3, 2 Ben 2/1, 3 Cleo 1, 4 Dev 0");
        service.hold(cup(Format::Swiss), &moved).await;
        succeeds(&mut verify(&service.database)).await;
    }
}
