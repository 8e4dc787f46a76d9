use super::ladders::decide;
use crate::harness::*;

/// A server with a row in each of a club's tables, the second device of its first player, the code
/// for a third, and its game.
async fn club() -> (Service, Client, String, String) {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    service.operator.add_ladder(ladder("season")).await.unwrap();
    ada.find(seek(on_ladder("season"))).await;
    let id = ben.find(seek(on_ladder("season"))).await.id;
    decide(&id, &ada, &ben).await;
    for text in ["oops", "gg"] {
        ada.say(&id, text).await.unwrap();
    }
    ada.unsay(&id, 1).await.unwrap();
    ada.block(&ben.id, true).await.unwrap();
    let phone = ada.another_device().await;
    ada.sign_out(false).await.unwrap();
    phone.call(RotateTokenRequest {}).await.unwrap();
    let code = phone.sign_in_code("").await.unwrap();
    (service, phone, code, id)
}

#[tokio::test]
async fn a_copy_has_all_of_it() {
    let (mut service, phone, code, id) = club().await;
    let player = phone.player("").await.unwrap();
    service.stop().await;
    let copy = Database::sqlite();
    succeeds(tidelog().args(["copy", "--from", &service.database.url, "--to", &copy.url])).await;
    succeeds(&mut verify(&copy)).await;

    let service = Service::start_on(copy, |_| ()).await;
    let tablet = service.anyone.sign_in(&code).await.unwrap();
    assert_eq!(tablet.with_token(phone.token.as_ref().unwrap()).player("").await.unwrap(), player);
    assert_eq!(tablet.say(&id, "again").await.unwrap().number, 4);
    assert_eq!(tablet.chat(&id, 0).await.unwrap().said(2).await, "gg again");
    tablet.find(seek(on_ladder("season"))).await;
}

#[tokio::test]
async fn verify_finds_damage_to_any_of_it() {
    let (mut service, ..) = club().await;
    service.stop().await;
    let damage = [
        ("UPDATE credentials SET replaces = NULL", "rotated tokens that replace none"),
        ("UPDATE sign_in_codes SET player = 'x'", "sign-in codes of no player"),
        ("UPDATE games SET chat_revision = 2", "ahead of its chat"),
        ("UPDATE messages SET body = 'x'", "take for erased, or not"),
        ("UPDATE messages SET player = 'x'", "messages of no player"),
        ("UPDATE ratings SET ladder = 'y'", "ratings on no ladder"),
        ("UPDATE ladders SET name = 'x'", "ladder x cannot be decoded"),
    ];
    for (statement, _) in damage {
        service.database.execute(statement).await;
    }
    let said = fails_saying(&mut verify(&service.database), "7 other faults").await;
    assert!(damage.iter().all(|(_, words)| said.contains(words)), "{said}");
}
