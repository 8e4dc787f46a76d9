//! The back-end's users, who come by either road, and are suspended, reinstated and erased.

use std::{cell::RefMut, sync::Arc};

use rand::RngExt;

use crate::{
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Refusal, Time},
    runtime::{Caller, Runtime, hash_subject},
    simulation::{
        wait::until,
        world::{Dice, ISSUER, World, journal::User},
    },
};

const STEPS: usize = 5;

pub async fn manage(world: &World, runtime: &Arc<Runtime>) {
    let mut dice = world.dice();
    for _ in 0..STEPS {
        if world.users.borrow().last().is_none_or(|user| user.is_in_doubt) {
            let external_id = format!("user {}", dice.random::<u64>());
            world.users.borrow_mut().push(User { external_id, ..User::default() });
        }
        step(world, runtime, &mut dice).await;
    }
}

async fn sign_in(runtime: &Runtime, external_id: &str) -> Result<Caller, Refusal> {
    let subject = hash_subject(ISSUER, external_id);
    runtime.identities.sign_in(subject, external_id, "User", Time(i64::MAX)).await
}

async fn enrol(runtime: &Runtime, external_id: &str) -> Result<Caller, Refusal> {
    let request =
        pb::CreatePlayerRequest::default().with_name("User").with_external_id(external_id);
    let reply = runtime.players.create_player(&Caller::BACKEND, request).await?;
    runtime.sessions.act_as(&reply.player.unwrap().id).await
}

/// Whether a change of the caller's own is refused as a suspended player's.
async fn is_held_back(runtime: &Runtime, caller: &Caller) -> Result<bool, Refusal> {
    match runtime.players.update_player(caller, Default::default()).await {
        Err(refusal) if refusal.is(ErrorReason::Suspended) => Ok(true),
        reply => reply.map(|_| false),
    }
}

async fn step(world: &World, runtime: &Arc<Runtime>, dice: &mut Dice) -> Option<()> {
    let noted = || RefMut::map(world.users.borrow_mut(), |all| all.last_mut().unwrap());
    let user = noted().clone();
    let caller = match dice.random() {
        true => world.call(dice, sign_in(runtime, &user.external_id)).await,
        false => world.call(dice, enrol(runtime, &user.external_id)).await,
    };
    let caller = caller?.unwrap();
    let player: PlayerId = caller.player().unwrap().clone();
    assert!(user.player.is_none_or(|known| known == player), "one user is two players");
    noted().player = Some(player.clone());
    let is_held_back = world.call(dice, is_held_back(runtime, &caller)).await?.unwrap();
    assert_eq!(is_held_back, user.is_suspended, "a suspension was lost, or is back");

    noted().is_in_doubt = true;
    if dice.random_ratio(1, 3) {
        let erase = runtime.erasure.delete_player(&caller, Default::default());
        world.call(dice, erase).await?.unwrap();
        noted().player = None;
    } else {
        let request = pb::UpdatePlayerRequest::default().with_player_id(player.as_str());
        let request = request.with_suspended(!user.is_suspended);
        world.call(dice, runtime.players.update_player(&Caller::BACKEND, request)).await?.unwrap();
        noted().is_suspended = !user.is_suspended;
    }
    noted().is_in_doubt = false;
    world.count("acknowledged changes of a user");
    Some(())
}

/// Both roads must lead to one player, and memory must agree with the disk on their suspension.
pub async fn check(world: &World, runtime: &Arc<Runtime>) {
    for user in world.users.take() {
        let (shown, other, is_held_back) = until("an answer about a user", async || {
            let caller = sign_in(runtime, &user.external_id).await.ok()?;
            let other = enrol(runtime, &user.external_id).await.ok()?;
            let shown =
                runtime.players.get_player(&caller, Default::default()).await.ok()?.player?;
            Some((shown, other, is_held_back(runtime, &caller).await.ok()?))
        })
        .await;
        assert_eq!(shown.id, other.player().unwrap().as_str(), "one user is two players");
        assert_eq!(shown.suspended, is_held_back, "a suspension on disk is not in force");
        assert!(user.is_in_doubt || shown.suspended == user.is_suspended, "a suspension was lost");
    }
}
