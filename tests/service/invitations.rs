//! What one player's invitations can do to another.

use futures_util::future::join_all;

use crate::harness::*;

async fn send(sender: &Client, invitee: &Client) -> Reply<Game> {
    sender.create(visible(Visibility::Public, duel()), &[me(), invite(invitee)]).await
}

/// Sends 60 invitations at once, by each of the senders in turn, and counts those that are stored.
async fn flood(senders: &[Client], invitee: &Client) -> usize {
    let replies = join_all(senders.iter().cycle().take(60).map(|it| send(it, invitee))).await;
    let (sent, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(Result::is_ok);
    for reply in refused {
        reply.refused(ErrorReason::LimitReached).saying("20 open invitations");
    }
    sent.len()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_has_at_most_twenty_open_invitations_to_another() {
    let service = Service::start().await;
    let (finished, [ada, ben]) = service.matchup(lagoon()).await;
    ben.resign(&finished.id).await.unwrap();
    ada.create(lagoon(), &[me(), invite(&ben), invite(&ben)]).await.unwrap();
    assert_eq!(flood(std::slice::from_ref(&ada), &ben).await, 19);

    ada.rematch(&finished.id).await.refused(ErrorReason::LimitReached);
    let seats = vec![me(), invite(&ben)];
    let fork = ForkGameRequest { game_id: finished.id.clone(), seats, ..default() };
    ada.call(fork.clone()).await.refused(ErrorReason::LimitReached);

    let [cleo] = service.players().await;
    for (sender, invitee) in [(&ben, &ada), (&ada, &cleo), (&cleo, &ben)] {
        send(sender, invitee).await.unwrap();
    }

    let adas = ListGamesRequest { creator_id: ada.id.clone(), joinable: true, ..default() };
    let open = ben.list(adas).await.unwrap();
    assert_eq!(open.len(), 20);
    ben.leave(&open[0]).await.unwrap();
    ben.join(&open[1]).await.unwrap();
    ada.rematch(&finished.id).await.unwrap();
    ada.call(fork).await.unwrap();
    send(&ada, &ben).await.refused(ErrorReason::LimitReached);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn two_servers_keep_the_limit_together() {
    let one = Service::start_on(Database::postgres().await, |_| ()).await;
    let other = Service::start_on(Database::at(&one.database.url), |_| ()).await;
    let [ada, ben] = one.players().await;
    let elsewhere = other.anyone.with_token(ada.token.as_ref().unwrap());
    assert_eq!(flood(&[ada, elsewhere], &ben).await, 20);
}

#[tokio::test]
async fn a_suspension_withdraws_the_senders_invitations_and_nothing_else() {
    let service = Service::start().await;
    let (running, [ada, ben]) = service.matchup(lagoon()).await;
    let received = send(&ben, &ada).await.unwrap().id;
    let for_anyone = ada.create(duel(), &[]).await.unwrap().id;
    for invitee in service.crowd(5).await.iter().chain([&ben]) {
        join_all((0..10).map(async |_| send(&ada, invitee).await.unwrap())).await;
    }
    let sent = send(&ada, &ben).await.unwrap().id;

    service.operator.suspend(&ada.id, true).await.unwrap();
    assert_eq!(ada.inbox().await.1, [running.id.clone(), received.clone(), for_anyone].into());
    assert_eq!(ben.inbox().await.1, [running.id, received].into());
    assert_eq!(ending(&ben.get(&sent).await.unwrap()).0, Reason::Aborted);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn invitations_that_outlasted_a_suspension_go_at_the_next_start() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id = send(&ada, &ben).await.unwrap().id;
    service.stop().await;
    let suspend = "INSERT INTO suspensions SELECT player, hash FROM credentials WHERE player";
    service.database.execute(&format!("{suspend} = '{}'", ada.id)).await;
    service.resume().await;
    assert_eq!(ending(&ben.watch(&id, 0).await.unwrap().finish().await).0, Reason::Aborted);
}

#[tokio::test]
async fn a_game_is_in_no_public_list_under_a_player_who_never_joined_it() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let labels = std::collections::BTreeMap::from([("room".to_owned(), "1".to_owned())]);
    let settings = Settings { labels: labels.clone(), ..visible(Visibility::Public, lagoon()) };
    let mut ids = Vec::new();
    for _ in 0..4 {
        let seats = [me(), invite(&ben), open()];
        ids.insert(0, ada.create(settings.clone(), &seats).await.unwrap().id);
    }
    let [_ignored, called_off, joined, joined_and_called_off] = &ids[..] else { panic!() };
    for id in [joined, joined_and_called_off] {
        ben.join(id).await.unwrap();
    }
    for id in [called_off, joined_and_called_off] {
        ada.leave(id).await.unwrap();
    }

    let bens = ListGamesRequest { player_id: ben.id.clone(), ..default() };
    for request in [
        ListGamesRequest { labels, ..bens.clone() },
        ListGamesRequest { creator_id: ada.id.clone(), ..bens.clone() },
        bens,
    ] {
        for caller in [&service.anyone, &ada, &cleo] {
            assert_eq!(caller.list(request.clone()).await.unwrap(), ids[2..]);
            let first = ListGamesRequest { page_size: 1, ..request.clone() };
            assert_eq!(caller.list(first).await.unwrap(), ids[2..3]);
        }
        for caller in [&ben, &service.operator] {
            assert_eq!(caller.list(request.clone()).await.unwrap(), ids);
        }
    }
}
