use futures_util::future::join_all;
use tidelog::Quotas;

use crate::harness::*;

#[tokio::test]
async fn each_reads_their_own_channel_and_the_seated_both_once_it_is_over() {
    let mut service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    let (id, cleo) = (&id, service.anyone.sign_up("Cleo").await);
    let before = ada.get(id).await.unwrap();
    let mut chats = Vec::new();
    for reader in [&ben, &cleo, &service.anyone, &service.operator] {
        chats.push(reader.chat(id, 0).await.unwrap());
    }
    let said = ada.say(id, "hi").await.unwrap();
    let (time, player_id) = (service.clock.after(0), ada.id.clone());
    let (name, text) = ("Ada".into(), "hi".into());
    assert_eq!(said, ChatMessage { number: 1, time, player_id, name, seat: Some(0), text });
    for (author, text) in [(&cleo, "psst"), (&ben, "hello"), (&cleo, "B7")] {
        author.say(id, text).await.unwrap();
    }
    for (chat, expected) in
        chats.iter_mut().zip(["hi hello", "psst B7", "psst B7", "hi psst hello B7"])
    {
        assert_eq!(chat.said(expected.split(' ').count()).await, expected);
    }
    assert_eq!(ada.get(id).await.unwrap(), before);

    ada.resign(id).await.unwrap();
    ada.say(id, "gg").await.unwrap();
    cleo.say(id, "wow").await.unwrap();
    assert_eq!((&*chats[0].said(2).await, &*chats[1].said(1).await), ("gg wow", "wow"));
    assert!(!format!("{:?}", ada.export(id).await.unwrap()).contains("hello"));

    service.restart().await;
    ada.call(UpdatePlayerRequest { name: Some("Adeline".into()), ..default() }).await.unwrap();
    assert_eq!(ben.chat(id, 1).await.unwrap().said(5).await, "psst hello B7 gg wow");
    assert_eq!(ben.chat(id, 0).await.unwrap().next().await.message.unwrap().name, "Adeline");
}

#[tokio::test]
async fn a_spectator_who_sits_down_changes_channel() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let id = &ada.create(duel(), &[]).await.unwrap().id;
    let mut chat = ben.chat(id, 0).await.unwrap();
    cleo.say(id, "before").await.unwrap();
    assert_eq!(chat.said(1).await, "before");
    ben.join(id).await.unwrap();
    cleo.say(id, "hint").await.unwrap();
    ada.say(id, "welcome").await.unwrap();
    assert_eq!(chat.said(1).await, "welcome");
}

#[tokio::test]
async fn a_message_is_sent_once_and_stays_erased() {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    let mut chat = ben.chat(&id, 0).await.unwrap();
    let request = SendMessageRequest { request_id: "one".into(), ..message(&id, "oops") };
    let mut replies = join_all((0..5).map(|_| ada.call(request.clone()))).await;
    replies.dedup();
    assert_eq!((replies.len(), &*chat.said(1).await), (1, "oops"));
    let other = SendMessageRequest { text: "other".into(), ..request.clone() };
    ada.call(other).await.refused(ErrorReason::RequestIdReused);

    ben.unsay(&id, 1).await.refused(ErrorReason::NotAllowed);
    service.operator.suspend(&ada.id, true).await.unwrap();
    ada.say(&id, "more").await.refused(ErrorReason::Suspended);
    for _ in 0..2 {
        ada.unsay(&id, 1).await.unwrap();
    }
    assert_eq!(ada.call(request).await.unwrap().message.unwrap().text, "");
    let rude = ben.say(&id, "rude").await.unwrap().number;
    assert_eq!(chat.said(2).await, "-1 rude");
    service.operator.unsay(&id, rude).await.unwrap();
    assert_eq!(chat.said(1).await, format!("-{rude}"));
    ben.say(&id, "sorry").await.unwrap();
    assert_eq!(ben.chat(&id, 0).await.unwrap().said(1).await, "sorry");
}

#[tokio::test]
async fn messages_go_with_their_author_and_their_game() {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    // More than a page, all erased by one commit.
    assert!(join_all((0..40).map(|_| ada.say(&id, "spam"))).await.iter().all(Result::is_ok));
    let mut chat = ben.chat(&id, 0).await.unwrap();
    assert_eq!(chat.said(40).await, ["spam"; 40].join(" "));
    ada.erase("").await.unwrap();
    assert_eq!(chat.said(40).await, Vec::from_iter((1..=40).map(|it| format!("-{it}"))).join(" "));
    ben.say(&id, "quiet").await.unwrap();
    assert_eq!(chat.said(1).await, "quiet");
    assert_eq!(ben.chat(&id, 0).await.unwrap().said(1).await, "quiet");
    succeeds(&mut verify(&service.database)).await;

    service.operator.call(DeleteGameRequest { game_id: id }).await.unwrap();
    chat.rest().await.refused(ErrorReason::GameNotFound);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn text_stays_as_it_is_typed_within_its_limit() {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, _]) = service.matchup(duel()).await;
    for text in ["", " \u{200b}\n", "a\0b", "\u{1b}[2J", &"🐚".repeat(501)] {
        ada.say(&id, text).await.invalid("text");
    }
    let mut chat = ada.chat(&id, 0).await.unwrap();
    for text in ["'); DROP TABLE messages; -- <b>", "one\r\ntwo\tthree", &"🐚".repeat(500)] {
        ada.say(&id, text).await.unwrap();
        assert_eq!(chat.said(1).await, text.replace('\r', ""));
    }
}

#[tokio::test]
async fn nobody_spends_the_others_rate_or_cap() {
    let mut service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    let [cleo, dev] = service.players().await;
    for _ in 0..100 {
        cleo.say(&id, "again").await.unwrap();
    }
    cleo.unsay(&id, 1).await.unwrap();
    cleo.say(&id, "again").await.refused(ErrorReason::LimitReached).saying("100 messages");
    dev.say(&id, "hello").await.unwrap();

    let fill = |from: u32, to: u32, player: &str, seat: &str| {
        format!(
            "WITH RECURSIVE n (i) AS (SELECT {from} UNION ALL SELECT i + 1 FROM n WHERE i < {to})
             INSERT INTO messages SELECT 1, i, i, '{player}', {seat}, 0, NULL, NULL, 'x' FROM n;
             UPDATE games SET chat_revision = {to}"
        )
    };
    service.database.execute(&fill(1000, 6000, &cleo.id, "NULL")).await;
    dev.say(&id, "hello").await.refused(ErrorReason::LimitReached).saying("5000 messages");
    service.database.execute(&fill(7000, 7499, &ada.id, "0")).await;
    ada.say(&id, "hello").await.refused(ErrorReason::LimitReached).saying("500 messages");
    ben.say(&id, "hello").await.unwrap();

    service.restart_with(|config| config.quotas = Quotas::DEFAULT).await;
    let id = ada.create(duel(), &[]).await.unwrap().id;
    let flood = join_all((0..200).map(|_| ben.say(&id, "flood"))).await;
    let refused = flood.into_iter().rfind(Result::is_err).unwrap();
    refused.refused(ErrorReason::LimitReached).saying("1 chat messages a second");
    ada.say(&id, "hello").await.unwrap();
}

over_each_transport! {
    chat_and_presence_come_over_play,
}

async fn chat_and_presence_come_over_play(transport: Transport) {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    let mut stream = ben.play_over(transport).await.unwrap();
    stream.send(1, Ask::Chat(WatchChatRequest { game_id: id.clone(), ..default() }));
    let message = ada.say(&id, "Hello").await.ok();
    assert_eq!(
        stream.answer(1).await,
        Ok(Answer::Chat(WatchChatResponse { message, ..default() }))
    );

    let _watch = ada.watch(&id, 0).await.unwrap();
    let present = ada.presence(&id).await.unwrap().next().await;
    let asked = Ask::Presence(WatchPresenceRequest { game_id: id, ..default() });
    assert_eq!(stream.ask(2, asked).await, Ok(Answer::Presence(present)));
    for tag in [1, 2] {
        assert_eq!(stream.ask(tag, Ask::Unwatch(true)).await, Ok(Answer::Done(true)));
    }
}
