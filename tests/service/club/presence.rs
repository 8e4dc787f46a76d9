use crate::harness::*;

#[tokio::test]
async fn it_shows_who_watches_and_keeps_a_leaver_for_five_seconds() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let id = &ada.create(lagoon(), &[me(), bot(BotLevel::Random), open()]).await.unwrap().id;
    let mut presence = service.anyone.presence(id).await.unwrap();
    presence.becomes(&[1], 0).await;

    let mut watches = Vec::new();
    for watcher in [&ben, &cleo, &cleo, &service.anyone, &service.anyone] {
        watches.push(watcher.watch(id, 0).await.unwrap());
    }
    presence.becomes(&[1], 4).await;
    ben.join(id).await.unwrap();
    presence.becomes(&[1, 2], 3).await;

    let mut stream = ada.play_stream().await.unwrap();
    stream.watch(1, id, ada.get(id).await.unwrap().sequence);
    presence.becomes(&[0, 1, 2], 3).await;
    assert_eq!(stream.ask(1, Ask::Unwatch(true)).await, Ok(Answer::Done(true)));
    service.clock.advance(4);
    watches.truncate(1);
    presence.becomes(&[0, 1, 2], 0).await;
    service.clock.advance(1);
    presence.becomes(&[1, 2], 0).await;

    service.operator.call(DeleteGameRequest { game_id: id.clone() }).await.unwrap();
    presence.rest().await.refused(ErrorReason::GameNotFound);
}

#[tokio::test]
async fn a_seeker_who_asked_for_it_waits_only_while_they_watch() {
    let mut service = Service::start().await;
    let [gone, watching, patient, changed] = service.players().await;
    let search = |limit, while_watching| FindGameRequest {
        while_watching,
        ..seek(timed(per_move(limit), duel()))
    };
    let mut ids = Vec::new();
    for (limit, (seeker, while_watching)) in
        (1..).zip([(&gone, true), (&watching, true), (&patient, false), (&changed, true)])
    {
        ids.push(seeker.find(search(limit, while_watching)).await.id);
    }
    changed.find(search(4, false)).await;
    // Nobody could watch meanwhile, so this does not count.
    service.stop().await;
    service.clock.advance(60);
    service.resume().await;
    let watch = watching.watch(&ids[1], 0).await.unwrap();
    let ends = async |id: &str| service.anyone.watch(id, 0).await.unwrap().finish().await;
    let waiting = async || {
        service
            .operator
            .list(ListGamesRequest { status: Status::Waiting.into(), ..default() })
            .await
            .unwrap()
            .len()
    };

    service.clock.advance(10);
    assert_eq!(ending(&ends(&ids[0]).await).0, Reason::Aborted);
    assert_eq!(waiting().await, 3);
    drop(watch);
    eventually("the second seeker's leaving", async || {
        service.clock.advance(1);
        waiting().await < 3
    })
    .await;
    ends(&ids[1]).await;
    assert_eq!(waiting().await, 2);
}

#[tokio::test]
async fn an_absent_seeker_gives_up_every_seat_and_the_others_wait_on() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let search = FindGameRequest { seat_count: 4, ..seek(lagoon()) };
    let id = ada.find(search.clone()).await.id;
    ben.find(FindGameRequest { while_watching: true, ..search }).await;
    ben.call(JoinGameRequest { game_id: id.clone(), seat: Some(3), ..default() }).await.unwrap();
    service.clock.advance(10);
    ada.watch(&id, 3).await.unwrap().next().await;
    assert_eq!(story(&ada.log(&id).await.unwrap()), "Created Joined Joined Left Left");
}
