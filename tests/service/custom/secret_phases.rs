//! Two games that differ in who holds a role look the same by every road.

use render_game_request::Format;

use crate::harness::*;

/// At night only the wolf moves, twice, and the seer may.
fn village(wolf: usize, seer: usize) -> String {
    counting(&format!(
        "open: false, view: (state, seat) => ({{ night: state.night, wolf: seat === {wolf} }}),
        setup: () => ({{ night: true, bites: 0 }}),
        phase: (state) => (state.night ? {{ name: 'night', seconds: 30, secret: true }} : {{ name: 'day' }}),
        toMove: (state) => (state.night ? (state.bites < 2 ? [{wolf}] : []) : [0]),
        mayMove: (state) => (state.night ? [{seer}] : []),
        undoable: () => true,
        play(state, seat, move, random, say) {{
            if (seat === {wolf}) state.bites++;
            say('You have chosen.', {{ to: [seat] }});
        }},
        timeout(state, seats, random, say) {{ state.night = false; say('{{0}} wakes.'); }},
        guess: (view) => ({{ night: view.night, bites: 0 }}),
        scores: () => [0, 0, 0, 0]"
    ))
}

/// All that seat 0, a spectator, the operator and the webhooks' receiver get.
async fn observed(wolf: usize, seer: usize) -> Vec<String> {
    let (receiver, game) = (Receiver::start().await, script(&village(wolf, seer)));
    let (configure, version) = (receiver.configure(), game.version().to_owned());
    let mut service = Service::start_with(move |config| {
        configure(config);
        config.games = vec![game.clone()];
    })
    .await;
    let clock = Clock { increment: seconds(5), per_move: seconds(20), ..in_all(600) };
    let settings = timed(clock, visible(Visibility::Public, custom("count")));
    let (matchup, players) = service.matchup::<4>(settings).await;
    let (id, mut seen) = (&matchup.id, Vec::new());
    let own = players[wolf].get(id).await.unwrap();
    assert_eq!(own.seats_to_move, [wolf as u32]);
    assert_eq!(players[seer].get(id).await.unwrap().seats_that_may_move, [seer as u32]);
    let listed = players[wolf].call(ListGamesRequest { my_turn: true, ..default() }).await.unwrap();
    assert_eq!(listed.games[0].seats_to_move, [wolf as u32]);
    let mut inbox = players[wolf].call(WatchMyGamesRequest::default()).await.unwrap();
    assert_eq!(inbox.next().await.game.unwrap().seats_to_move, [wolf as u32]);

    let mut watching = players[0].watch(id, own.sequence).await.unwrap();
    for step in 0..7 {
        match step {
            0 | 2 | 4 => drop(players[wolf].play(id, "1").await.unwrap()),
            1 => drop(players[wolf].undo(id).await.unwrap()),
            3 => drop(players[seer].play(id, "2").await.unwrap()),
            5 => drop(service.operator.give_time(id, 1, 1).await.unwrap()),
            _ => service.clock.advance(30),
        }
        seen.push(format!("{:?}", watching.next().await));
        for caller in [&players[0], &service.anyone, &service.operator] {
            let (game, record) = (&caller.get(id).await.unwrap(), &default());
            let probe = Probe { game, player_id: &players[0].id, text: "7", record };
            let roads = "GetGame ListGames WatchGame ReplayGame RenderGame WatchMyGames WatchAllGames \
                         MakeMove Play UndoMove ForkGame ExportGame";
            for rpc in roads.split_whitespace() {
                seen.push(format!("{rpc}: {:?}", probe.call(caller, rpc).await));
            }
            let (game_id, format) = (id.clone(), Format::Svg.into());
            seen.push(format!(
                "{:?}",
                caller.call(RenderGameRequest { game_id, format, ..default() }).await
            ));
            // By day, seat 0 may analyse the night.
            for seat in [None, Some(0), Some(1), Some(2)] {
                let (game_id, at_sequence) = (id.clone(), own.sequence);
                let request = AnalyzePositionRequest { game_id, seat, at_sequence, ..default() };
                seen.push(format!("{:?}", caller.call(request).await));
            }
        }
    }
    let told = players[0].sentences(id).await;
    assert!(told.contains(&"Someone moves.".into()) && !told.contains(&"You have chosen.".into()));
    assert!(players[wolf].sentences(id).await.contains(&"You have chosen.".into()));

    service.operator.adjudicate(id, &[]).await.unwrap();
    let turns =
        "turn.started/0 turn.started/1 turn.started/2 turn.started/3 turn.started/0 game.finished";
    assert!(receiver.story(id).await.ends_with(&format!("game.started {turns}")));
    let posts = receiver.posts().into_iter().map(|post| post.body["data"].clone());
    seen.extend(posts.map(|data| format!("{} {}", data["event"], data["game"])));
    assert!(matchup.log().await.iter().any(|event| event.is_move_by(wolf)), "the end tells all");
    service.assert_is_whole(&matchup).await;

    let ids = Vec::from_iter(players.iter().map(|it| &it.id).chain([id, &version]));
    seen.into_iter().map(|line| ids.iter().fold(line, |line, id| line.replace(*id, "_"))).collect()
}

impl Event {
    fn is_move_by(&self, seat: usize) -> bool {
        matches!(self.kind, Some(event::Kind::Custom(_))) && self.seat == Some(seat as u32)
    }
}

#[tokio::test]
async fn nobody_learns_who_holds_a_role() {
    let (one, other) = tokio::join!(observed(1, 2), observed(3, 1));
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).for_each(|(one, other)| assert_eq!(*one, other));
}
