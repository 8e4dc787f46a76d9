//! What a club stores: devices, codes, chat, blocks, ladders, a Swiss with a latecomer and a forfeit,
//! and games with sixteen seats, teams, phases, optional moves, undo, pauses and upgrades.

use serde::{Deserialize, Serialize};
use tidelog::{Config, Jwt};

use super::Answers;
use crate::{
    club::ladders::decide,
    harness::*,
    jwt::{
        hs256,
        issuer::{AUDIENCE, ISSUER, SECRET},
    },
};

/// The first issuer's subjects are external ids, and only another's are stored as credentials.
const SECOND_ISSUER: &str = "https://second.example.com";
const DAY: i64 = 24 * 3600;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Club {
    /// Of the host, a guest and a pest. The host has a part in every game.
    members: Answers,
    /// The host's other ways in: a second device, that device's next token, and a JWT.
    tokens: Vec<String>,
    sign_in_code: String,
    join_code: String,
    ladder_game: String,
    paused_party: String,
    pub finished_party: String,
    /// Finished, after its seats were numbered anew.
    pub started_early: String,
    /// At its first dawn.
    vigil: String,
    /// The host waits in it, for as long as they watch.
    sought_game: String,
    swiss: String,
    swiss_table: Vec<String>,
}

pub fn trust_issuers(config: &mut Config) {
    config.jwts = [ISSUER, SECOND_ISSUER].map(|it| Jwt::with_secret(it, AUDIENCE, SECRET)).into();
}

pub fn party_script(version: u32) -> String {
    counting(&format!(
        "seats: [2, 16], title: 'Version {version}',
        teams: ({{ points }}) => [0, 1].map((team) => [...points.keys()].filter((seat) => seat % 2 === team)),
        phase: ({{ sum }}) => (sum === 0 ? {{ name: 'opening', seconds: 2 }} : null),
        timeout(state) {{ state.sum = 1; }},
        play(state, seat, move, random, say) {{
            count.play(state, seat, move);
            if (move === 1) state.turn = seat;
            say(`The sum is ${{state.sum}}.`);
        }},
        undoable: (state, seat, move) => move === 1,
        upgrade(state) {{ state.version = {version}; }}"
    ))
}

async fn offer_party(service: &mut Service, version: u32) {
    let stuck = counting("name: 'stuck', moves: ({ sum }) => (sum === 0 ? [1] : [])");
    let vigil = include_str!("../../../src/simulation/world/vigil.js");
    let games = [party_script(version).as_str(), &stuck, vigil].map(script);
    let configure = move |config: &mut Config| {
        trust_issuers(config);
        config.games.extend(games.clone());
    };
    service.restart_with(configure).await;
}

/// The guest has the last seat, and is to move. The host has all the others.
async fn party(service: &Service, host: &Client, guest: &Client) -> String {
    let seats = [vec![me(); 15], vec![invite(guest)]].concat();
    let settings = Settings { first_seat: Some(15), ..custom("count") };
    let id = host.create(settings, &seats).await.unwrap().id;
    guest.join(&id).await.unwrap();
    service.clock.advance(2);
    guest.play(&id, "1").await.unwrap();
    guest.undo(&id).await.unwrap();
    service.operator.pause(&id, DAY).await.unwrap();
    id
}

async fn play_party_out(service: &Service, id: &str, guest: &Client) {
    let resume = PauseGameRequest { game_id: id.into(), ..default() };
    service.operator.call(resume).await.unwrap();
    for _ in 1..10 {
        guest.play(id, "1").await.unwrap();
    }
    let odd_seats = Vec::from_iter((1..16).step_by(2));
    assert_eq!(ending(&guest.get(id).await.unwrap()), (Reason::Completed, odd_seats));
}

/// An optional move in a secret night, whose end eliminates a seat.
async fn vigil(service: &Service, members: &[Client]) -> String {
    let Matchup { id, .. } = Matchup::start(custom("vigil"), members).await;
    for member in members {
        let is_thief = !member.get(&id).await.unwrap().seats_to_move.is_empty();
        member.play(&id, if is_thief { "take" } else { "knock" }).await.unwrap();
    }
    service.clock.advance(2);
    id
}

/// It waits for an upgrade, since its rules give no move.
async fn stuck_game(service: &Service, members: &[Client]) {
    let matchup = Matchup::start(timed(per_move(2), custom("stuck")), &members[..2]).await;
    matchup.play(&["1"]).await;
    service.clock.advance(2);
    assert!(matchup.game().await.paused_until.is_some());
}

async fn started_early(host: &Client, guest: &Client) -> String {
    let seats = [open(), me(), open()];
    let code = host.create(by_code(timed(in_all(600), lagoon())), &seats).await.unwrap().join_code;
    let id = guest.join_with(&code).await.unwrap().id;
    host.start(&id, BotLevel::Unspecified).await.unwrap();
    for (kind, pause) in [(proposal::Kind::Pause, seconds(60)), (proposal::Kind::Resume, None)] {
        let request = ProposeRequest { game_id: id.clone(), kind: kind.into(), pause, ..default() };
        guest.answer(&host.call(request).await.unwrap().game.unwrap(), true).await.unwrap();
    }
    guest.resign(&id).await.unwrap().id
}

/// Sent once by the release, and again by each later one.
fn last_word(id: &str) -> SendMessageRequest {
    SendMessageRequest { request_id: "wp".into(), ..message(id, "wp") }
}

async fn ladder_game(winner: &Client, loser: &Client) -> String {
    winner.find(seek(on_ladder("season"))).await;
    decide(&loser.find(seek(on_ladder("season"))).await.id, winner, loser).await.id
}

async fn swiss(service: &Service) -> Tournament {
    let players = service.crowd(5).await;
    let request = CreateTournamentRequest { rounds: 3, ..cup(tournament::Format::Swiss) };
    let id = service.operator.found(request).await.unwrap().id;
    for player in &players[..4] {
        player.enter(&id).await.unwrap();
    }
    service.operator.begin(&id).await.unwrap();
    players[4].enter(&id).await.unwrap();
    service.operator.disqualify(&id, &players[0].id).await.unwrap();
    service.operator.await_tournament(&id, |it| it.pairings.iter().any(|it| it.forfeit)).await
}

fn table(tournament: &Tournament) -> Vec<String> {
    let standings = tournament.standings.iter().map(|it| {
        format!(
            "{} seed {} points {} disqualified {}",
            it.name, it.seed, it.points, it.disqualified
        )
    });
    let pairings = tournament.pairings.iter();
    let pairings =
        pairings.map(|it| format!("{} forfeit {}", it.result().as_str_name(), it.forfeit));
    standings.chain(pairings).collect()
}

impl Club {
    pub async fn store(service: &mut Service) -> Self {
        let members @ [host, guest, pest] = &service.players().await;
        offer_party(service, 1).await;
        let paused_party = party(service, host, guest).await;
        host.find(seek(custom("count"))).await;
        offer_party(service, 2).await;
        // The waiting game takes the new version.
        guest.find(seek(custom("count"))).await;
        assert_eq!(service.operator.upgrade("count", &[&paused_party]).await.unwrap().upgraded, 1);
        let finished_party = party(service, host, guest).await;
        play_party_out(service, &finished_party, guest).await;
        let vigil = vigil(service, members).await;
        stuck_game(service, members).await;
        // It goes on without the pest.
        pest.resign(&Matchup::start(lagoon(), members).await.id).await.unwrap();

        for name in ["last-season", "season"] {
            service.operator.add_ladder(ladder(name)).await.unwrap();
        }
        service.operator.close_ladder("last-season").await.unwrap();
        service.operator.annul(&ladder_game(guest, host).await).await.unwrap();
        let ladder_game = ladder_game(host, guest).await;
        for (author, text) in [(host, "oops"), (host, "gg"), (pest, "boo")] {
            author.say(&ladder_game, text).await.unwrap();
        }
        guest.call(last_word(&ladder_game)).await.unwrap();
        host.unsay(&ladder_game, 1).await.unwrap();
        host.block(&pest.id, true).await.unwrap();

        let started_early = started_early(host, guest).await;
        let join_code = host.create(by_code(duel()), &[]).await.unwrap().join_code;
        let sought = host.find(FindGameRequest { while_watching: true, ..seek(salvo()) }).await;

        let phone = host.another_device().await;
        let rotated = phone.call(RotateTokenRequest {}).await.unwrap().token;
        let jwt = hs256(json!({ "iss": SECOND_ISSUER }));
        host.call(LinkJwtRequest { jwt: jwt.clone() }).await.unwrap();
        let swiss = swiss(service).await;
        Self {
            members: Answers::of(members).await,
            tokens: vec![phone.token.unwrap(), rotated, jwt],
            sign_in_code: host.sign_in_code("").await.unwrap(),
            join_code,
            ladder_game,
            paused_party,
            finished_party,
            started_early,
            vigil,
            sought_game: sought.id,
            swiss_table: table(&swiss),
            swiss: swiss.id,
        }
    }

    pub async fn assert_goes_on(&self, service: &Service) {
        let (members, operator) = (self.members.sign_in(service).await, &service.operator);
        assert_eq!(Answers::of(&members).await, self.members);
        let [host, guest, _] = &members[..] else { unreachable!() };

        let whose = async |token| service.anyone.with_token(token).player("").await;
        for token in &self.tokens {
            assert_eq!(whose(token).await.unwrap().id, host.id);
        }
        whose(&self.tokens[0]).await.refused(ErrorReason::InvalidToken);
        assert_eq!(service.anyone.sign_in(&self.sign_in_code).await.unwrap().id, host.id);

        assert_eq!(guest.join_with(&self.join_code).await.unwrap().status(), Status::Playing);
        let _watching = host.watch(&self.sought_game, 0).await.unwrap();
        assert_eq!(guest.find(seek(salvo())).await.id, self.sought_game);
        assert!(guest.get(&self.paused_party).await.unwrap().paused_until.is_some());
        play_party_out(service, &self.paused_party, guest).await;

        let dawn = host.get(&self.vigil).await.unwrap();
        assert_eq!(dawn.seats.iter().filter(|seat| seat.eliminated).count(), 1);
        members[dawn.seats_to_move[0] as usize].play(&self.vigil, "take").await.unwrap();

        let again = guest.call(last_word(&self.ladder_game)).await.unwrap();
        assert_eq!(again.message.unwrap().number, 4);
        assert_eq!(guest.chat(&self.ladder_game, 0).await.unwrap().said(3).await, "gg boo wp");
        assert_eq!(host.chat(&self.ladder_game, 0).await.unwrap().said(2).await, "gg wp");
        let ladders = host.call(ListLaddersRequest::default()).await.unwrap().ladders;
        assert_eq!(ladders.len(), 2);
        assert!(ladders.iter().all(|it| it.closed == (it.name == "last-season")));
        let leaders = ListLeadersRequest { ladder: "season".into(), ..default() };
        assert_eq!(host.call(leaders.clone()).await.unwrap().players.len(), 2);
        operator.annul(&self.ladder_game).await.unwrap();
        assert_eq!(host.call(leaders).await.unwrap().players, []);

        let swiss = operator.tournament(&self.swiss).await.unwrap();
        assert_eq!(table(&swiss), self.swiss_table);
        let entrants = swiss.standings.iter().map(|it| service.backend.acting_as(&it.player_id));
        let ended = service.play_rounds(swiss.clone(), &Vec::from_iter(entrants)).await;
        assert_eq!(ended.status(), Stage::Finished);
    }
}
