//! Chat, presence, blocks and devices, across servers.

use futures_util::future::join_all;

use super::{await_listeners, cut_listeners, pair, pair_on, sharing::deaf_database};
use crate::harness::*;

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_chat_is_one_on_all_servers_with_or_without_notifications() {
    for database in [Database::postgres().await, deaf_database().await] {
        let (a, b) = pair_on(database).await;
        let (Matchup { id, .. }, [ada, ben]) = a.matchup(duel()).await;
        let ben = ben.via(&b.anyone);
        let mut chat = ben.chat(&id, 0).await.unwrap();
        let racing =
            join_all([&ada, &ben].into_iter().cycle().take(20).map(|it| it.say(&id, "x"))).await;
        let mut sent = Vec::from_iter(racing.into_iter().map(Result::unwrap));
        sent.sort_by_key(|it| it.number);
        for message in sent {
            assert_eq!(chat.next().await.message, Some(message));
        }
        let last = ada.say(&id, "oops").await.unwrap().number;
        assert_eq!(chat.said(1).await, "oops");
        ada.unsay(&id, last).await.unwrap();
        assert_eq!(chat.said(1).await, format!("-{last}"));
        a.operator.call(DeleteGameRequest { game_id: id }).await.unwrap();
        chat.rest().await.refused(ErrorReason::GameNotFound);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_sign_out_a_block_and_a_code_hold_on_the_other_server() {
    let (a, b) = pair().await;
    let [ada, pest] = a.players().await;
    let phone = b.anyone.sign_in(&ada.sign_in_code("").await.unwrap()).await.unwrap();
    let (inbox, _) = phone.inbox().await;
    ada.sign_out(true).await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken);

    let code = ada.create(by_code(lagoon()), &[me(), open(), open()]).await.unwrap().join_code;
    let pest = pest.via(&b.anyone);
    let id = pest.join_with(&code).await.unwrap().id;
    ada.block(&pest.id, true).await.unwrap();
    eventually("the block", async || {
        pest.leave(&id).await.unwrap();
        pest.join_with(&code).await.is_err_and(|it| it.reason == ErrorReason::NotAllowed)
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn presence_reaches_a_server_that_came_late_or_missed_some_and_dies_with_its_own() {
    let database = Database::postgres().await;
    let (mut doomed, anyone) = Process::serving(&mut serve(&database)).await;
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let id = &Matchup::start(duel(), &players).await.id;
    let _early = (players[0].watch(id, 0).await.unwrap(), anyone.watch(id, 0).await.unwrap());
    anyone.presence(id).await.unwrap().becomes(&[0], 1).await;

    let (_survivor, elsewhere) = Process::serving(&mut serve(&database)).await;
    let mut presence = elsewhere.presence(id).await.unwrap();
    presence.becomes(&[0], 1).await;
    await_listeners(&database, 2).await;
    cut_listeners(&database).await;
    let _missed = players[1].watch(id, 0).await.unwrap();
    presence.becomes(&[0, 1], 1).await;

    let _also_here = players[1].via(&elsewhere).watch(id, 0).await.unwrap();
    doomed.kill();
    presence.becomes(&[1], 0).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_seeker_may_watch_on_another_server_and_presence_writes_no_row() {
    let database = Database::postgres().await;
    let proxy = Proxy::start(&database, 0).await;
    let (a, b) = pair_on(proxy.database()).await;
    let [ada, ben] = a.players().await;
    let search = |settings| FindGameRequest { while_watching: true, ..seek(settings) };
    let (kept, left) = (ada.find(search(duel())).await.id, ben.find(search(lagoon())).await.id);
    let mut presence = a.anyone.presence(&kept).await.unwrap();
    let _watch = ada.via(&b.anyone).watch(&kept, 0).await.unwrap();
    presence.becomes(&[0], 0).await;
    a.clock.advance(10);
    a.anyone.watch(&left, 0).await.unwrap().finish().await;
    assert_eq!(ada.get(&kept).await.unwrap().status(), Status::Waiting);

    proxy.forget();
    let _spectator = b.anyone.watch(&kept, 0).await.unwrap();
    presence.becomes(&[0], 1).await;
    assert!(proxy.trips().iter().all(|trip| !trip.is_writers || !trip.holds(&kept)));
}
