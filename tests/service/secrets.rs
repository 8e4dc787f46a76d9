//! Two servers hold the same game but for its secrets. Nobody who may not know them can tell the
//! servers apart, by any RPC.

use render_game_request::Format;

use crate::harness::*;

/// The same as `FLEET` where the shots of these tests fall: row E, and the right edge.
const OTHER_FLEET: &str =
    "Carrier F3 v, Battleship F5 v, Cruiser A7 v, Submarine J6 h, Destroyer E1 h";

/// Calls that say nothing of a game, or whose answer is a matter of chance.
const UNRELATED: [&str; 7] = [
    "CreatePlayer",
    "CreateSignInCode",
    "ListPlayers",
    "RotateToken",
    "CreateGame",
    "FindGame",
    "SuggestMove",
];

/// Calls by which a player or the operator ends the game, and with it all secrets.
const FINAL: [&str; 4] = ["Resign", "AdjudicateGame", "DeletePlayer", "DeleteGame"];

/// All that the callers were told, a line a call.
#[derive(Default)]
struct Transcript(Vec<String>);

impl Transcript {
    fn note(&mut self, what: &str, reply: impl std::fmt::Debug) {
        self.0.push(format!("{what}: {reply:?}"));
    }

    /// Makes every call about the game. `text` is a move for whoever is to move.
    async fn ask_everything(&mut self, caller: &Client, matchup: &Matchup, text: &str) {
        let (id, record) = (&matchup.id, &default());
        // The latest, the creation, and the event that brings the secret. Replays hold the rest.
        for at_sequence in [0, 1, 4] {
            for viewpoint in [None, as_spectator(), as_seat(0), as_seat(1)] {
                self.note("GetGame", caller.get_at(id, at_sequence, viewpoint).await);
            }
            for format in [Format::Text, Format::Svg].map(i32::from) {
                let request =
                    RenderGameRequest { game_id: id.clone(), at_sequence, format, ..default() };
                self.note("RenderGame", caller.call(request).await);
            }
        }
        let is_operator = caller.id.is_empty() && caller.token.is_some();
        let may_end = is_operator || matchup.players.iter().any(|player| player.id == caller.id);
        for rpc in rpc_names() {
            let is_final = may_end && FINAL.contains(&rpc.as_str());
            if !is_final && !UNRELATED.contains(&rpc.as_str()) {
                let game = &matchup.game().await;
                let probe = Probe { game, player_id: &matchup.players[0].id, text, record };
                self.note(&rpc, probe.call(caller, &rpc).await);
            }
        }
    }

    /// Blanks what must differ: the ids of all games and players, commitments, and `also`.
    async fn blanked(self, service: &Service, players: &[&Client], also: &[&str]) -> Vec<String> {
        let games = service.operator.list(default()).await.unwrap();
        let ids = games.iter().chain(players.iter().map(|player| &player.id)).map(String::as_str);
        let blanks: Vec<_> = ids.chain(also.iter().copied()).collect();
        let blank = |line: String| {
            let line = blanks.iter().fold(line, |line, blank| line.replace(blank, "_"));
            let mut pieces = line.split("commitment: ");
            let start = pieces.next().unwrap().to_owned();
            pieces.fold(start, |kept, piece| kept + piece.split_once(',').unwrap().1)
        };
        self.0.into_iter().map(blank).collect()
    }
}

#[track_caller]
fn assert_same((first, second): (Vec<String>, Vec<String>)) {
    assert_eq!(first.len(), second.len());
    for (one, other) in first.iter().zip(&second) {
        assert_eq!(one, other);
    }
}

/// What all but seat 0 learn of a game of Battleship in which that seat places `fleet`.
async fn battle(settings: Settings, fleet: &str, moves: &[&str], last: &str) -> Vec<String> {
    let service = Service::start().await;
    let [ada, ben, creator, stranger] = service.players().await;
    let settings = Settings { first_seat: Some(1), ..visible(Visibility::Public, settings) };
    let id = creator.create(settings, &[invite(&ada), invite(&ben)]).await.unwrap().id;
    let matchup = Matchup { id: id.clone(), players: vec![ada.clone(), ben.clone()] };
    for player in &matchup.players {
        player.join(&id).await.unwrap();
    }
    let request = WatchGameRequest { game_id: id.clone(), include_game: true, ..default() };
    let mut live = ben.call(request).await.unwrap();
    matchup.play(&[fleet, FLEET]).await;
    let game = matchup.play(moves).await;

    let mut transcript = Transcript::default();
    for _ in 0..game.sequence {
        transcript.note("live", live.next().await);
    }
    // Each of these is a hit on one fleet and a miss on the other.
    for text in ["A1", "F3", "A1 A2 A3 A4 A5", "F3 G3 H3 I3 J3"] {
        let check =
            MakeMoveRequest { validate_only: true, include_game: true, ..text_move(&id, text) };
        transcript.note("validate_only", ben.call(check).await);
        transcript.note("refused", ben.play(&id, &format!("{text} Z99")).await);
    }
    for caller in [&service.anyone, &stranger, &creator, &service.operator, &ben] {
        transcript.ask_everything(caller, &matchup, last).await;
    }
    let own_salt = sides(&ben.get(&id).await.unwrap())[1].fleet.clone().unwrap().salt;
    transcript.blanked(&service, &[&ada, &ben, &creator, &stranger], &[&own_salt]).await
}

#[tokio::test]
async fn nobody_can_tell_where_the_unhit_ships_are_in_the_classic_game() {
    let world = |fleet| battle(classic(), fleet, &["E1", "A1", "E2", "J1"], "A10");
    assert_same(tokio::join!(world(FLEET), world(OTHER_FLEET)));
}

#[tokio::test]
async fn nobody_can_tell_where_the_unhit_ships_are_in_salvo() {
    let moves = ["E1 E2 A10 B10 C10", "J1 J2 J3 A1"];
    let world = |fleet| battle(salvo(), fleet, &moves, "D10 E10 F10 G10 H10");
    assert_same(tokio::join!(world(FLEET), world(OTHER_FLEET)));
}

/// The standard map's deal for `seed`.
async fn deal(seed: u64) -> Deal {
    let service = Service::start().await;
    let game = Matchup::seeded(lagoon(), &service.crowd(2).await, Some(seed)).await.game().await;
    Deal { items: lagoon_state(&game).items.clone() }
}

/// What everyone learns of a game of Blue Lagoon with these deals.
async fn voyage(deals: [&Deal; 2]) -> Vec<String> {
    let service = Service::start().await;
    let rules = BlueLagoonRules { deals: deals.map(Deal::clone).into(), ..default() };
    let (matchup, [ada, ben]) =
        service.matchup(visible(Visibility::Public, blue_lagoon(rules))).await;
    let [stranger] = service.players().await;
    matchup.play(&["0,4", "0,8", "0,5"]).await;

    let mut transcript = Transcript::default();
    let callers = [&service.anyone, &stranger, &service.operator, &ben, &ada];
    for (caller, text) in callers.into_iter().zip(&WATER[2..]) {
        transcript.ask_everything(caller, &matchup, text).await;
    }
    transcript.blanked(&service, &[&ada, &ben, &stranger], &[]).await
}

#[tokio::test]
async fn nobody_can_tell_the_settlement_deal() {
    let (first, second, other) = tokio::join!(deal(1), deal(2), deal(3));
    assert_ne!(second, other);
    assert_same(tokio::join!(voyage([&first, &second]), voyage([&first, &other])));
}

#[tokio::test]
async fn hints_do_not_depend_on_the_other_fleet() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let hints = async |fleet| {
        let settings = Settings { first_seat: Some(1), ..classic() };
        let matchup = Matchup::seeded(settings, &players, Some(1)).await;
        matchup.play(&[fleet, FLEET, "E1", "A1"]).await;
        let mut transcript = Transcript::default();
        for level in
            [BotLevel::Random, BotLevel::Casual, BotLevel::Strong, BotLevel::Expert].map(i32::from)
        {
            let request = SuggestMoveRequest { game_id: matchup.id.clone(), level, seat: None };
            transcript.note("SuggestMove", players[1].call(request).await.unwrap());
        }
        transcript.0
    };
    assert_same(tokio::join!(hints(FLEET), hints(OTHER_FLEET)));
}

#[tokio::test]
async fn a_seed_is_only_in_the_exported_record() {
    let service = Service::start().await;
    let matchup = Matchup::seeded(classic(), &service.crowd(2).await, Some(987_654_321_987)).await;
    let ada = &matchup.players[0];
    let (game, record) = (&ada.resign(&matchup.id).await.unwrap(), &default());
    let probe = Probe { game, player_id: &matchup.players[1].id, text: "auto", record };

    for rpc in rpc_names() {
        let reply = format!("{:?}", probe.call(ada, &rpc).await);
        assert_eq!(reply.contains("987654321987"), rpc == "ExportGame", "{rpc}: {reply}");
    }
}
