use futures_util::future::join_all;

use crate::harness::*;

async fn rotated(device: &Client) -> Client {
    device.with_token(&device.call(RotateTokenRequest {}).await.unwrap().token)
}

async fn works(device: &Client) -> bool {
    device
        .player("")
        .await
        .inspect_err(|it| assert_eq!(it.reason, ErrorReason::InvalidToken))
        .is_ok()
}

#[tokio::test]
async fn a_code_signs_one_device_in_once_also_where_sign_up_is_closed() {
    let mut service = Service::start_with(|config| config.closed_signup = true).await;
    let laptop = service.operator.sign_up("Ada").await;
    let made = laptop.call(CreateSignInCodeRequest::default()).await.unwrap();
    assert_eq!((made.code.len(), made.expire_time), (19, service.clock.after(600)));
    service.restart().await;

    let typed = format!(" {}\n", made.code.to_lowercase().replace('-', " "));
    let tries = join_all((0..8).map(|_| service.anyone.sign_in(&typed))).await;
    let (mut phones, refused): (Vec<_>, Vec<_>) = tries.into_iter().partition(Result::is_ok);
    refused.into_iter().for_each(|it| _ = it.invalid("code").saying("has been used"));
    let (phone, others) = (phones.pop().unwrap().unwrap(), phones);
    assert!(others.is_empty() && phone.id == laptop.id && phone.token != laptop.token);
    let id = phone.create(duel(), &[]).await.unwrap().id;
    assert!(laptop.inbox().await.1.contains(&id));
    service.anyone.sign_in("1234").await.invalid("code").saying("16 letters and digits");
}

#[tokio::test]
async fn a_code_ends_after_ten_minutes_with_the_next_and_with_a_sign_out() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let (first, second) =
        (ada.sign_in_code("").await.unwrap(), ada.sign_in_code(&ada.id).await.unwrap());
    service.anyone.sign_in(&first).await.invalid("code");
    service.clock.advance(599);
    let thief = service.anyone.sign_in(&second).await.unwrap();

    let late = ada.sign_in_code("").await.unwrap();
    service.clock.advance(600);
    service.anyone.sign_in(&late).await.invalid("code");

    let kept_for_later = thief.sign_in_code("").await.unwrap();
    ada.sign_out(true).await.unwrap();
    service.anyone.sign_in(&kept_for_later).await.invalid("code");
}

#[tokio::test]
async fn only_the_back_end_makes_a_code_for_another() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    ben.sign_in_code(&ada.id).await.refused(ErrorReason::NotAllowed);
    service.operator.sign_in_code(&ada.id).await.refused(ErrorReason::NotAllowed);
    service.backend.acting_as(&ben.id).sign_in_code(&ada.id).await.refused(ErrorReason::NotAllowed);
    service.backend.sign_in_code(&"0".repeat(32)).await.refused(ErrorReason::PlayerNotFound);
    let code = service.backend.sign_in_code(&ada.id).await.unwrap();
    assert_eq!(service.anyone.sign_in(&code).await.unwrap().id, ada.id);
}

#[tokio::test]
async fn signing_out_ends_this_device_or_all_others_with_their_streams_and_rotations() {
    let mut service = Service::start().await;
    let [first] = service.players().await;
    let [phone, tablet, laptop] =
        [first.another_device().await, first.another_device().await, first.another_device().await];
    let (unused, phones_next) = (rotated(&first).await, rotated(&phone).await);
    let (inbox, _) = phone.inbox().await;
    phone.sign_out(false).await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken).saying("signed out");
    assert!(!works(&phone).await && !works(&phones_next).await && works(&first).await);

    let (inbox, _) = first.inbox().await;
    laptop.sign_out(true).await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken);
    for _ in 0..2 {
        assert_eq!(
            join_all([&first, &unused, &tablet, &laptop].map(works)).await,
            [false, false, false, true]
        );
        service.restart().await;
    }
    service.backend.acting_as(&first.id).sign_out(false).await.refused(ErrorReason::NotAllowed);
    laptop.sign_out(false).await.unwrap();
    succeeds(&mut verify(&service.database)).await;
    // With no device left, the player is still there for the operator.
    service.operator.suspend(&first.id, true).await.unwrap();
    service.operator.erase(&first.id).await.unwrap();
}

#[tokio::test]
async fn a_rotation_replaces_only_its_own_token_and_erasure_ends_all() {
    let service = Service::start().await;
    let [laptop] = service.players().await;
    let phone = laptop.another_device().await;
    let (new_laptop, new_phone) = (rotated(&laptop).await, rotated(&phone).await);
    assert!(works(&new_phone).await && !works(&phone).await && works(&laptop).await);
    assert!(works(&new_laptop).await && !works(&laptop).await && works(&new_phone).await);

    let ((inbox, _), code) = (new_phone.inbox().await, new_phone.sign_in_code("").await.unwrap());
    new_laptop.erase("").await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken);
    assert!(!works(&new_phone).await);
    service.anyone.sign_in(&code).await.invalid("code");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn of_two_devices_that_sign_each_other_out_one_stays() {
    let service = Service::start().await;
    for laptop in service.crowd(10).await {
        let phone = laptop.another_device().await;
        let _ = tokio::join!(laptop.sign_out(true), phone.sign_out(true));
        assert!(works(&laptop).await != works(&phone).await);
    }
}

#[tokio::test]
async fn a_fifty_first_device_signs_the_oldest_out() {
    let service = Service::start().await;
    let mut devices = service.crowd(1).await;
    for count in 1..52 {
        service.clock.advance(1);
        devices.push(devices[count - 1].another_device().await);
    }
    let working = join_all(devices.iter().map(works)).await;
    assert_eq!(working, [vec![false; 2], vec![true; 50]].concat());
}
