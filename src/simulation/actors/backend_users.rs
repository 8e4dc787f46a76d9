//! The back-end's users, who sign in by JWT or are created by it, and are suspended, reinstated and
//! erased.

use std::{cell::RefMut, sync::Arc};

use rand::RngExt;

use crate::{
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Refusal, Time},
    runtime::{Caller, Runtime, hash_subject},
    simulation::{
        wait::until,
        world::{ISSUER, SeededRng, World, journal::User},
    },
};

const STEPS: usize = 5;

pub async fn manage(world: &World, runtime: &Arc<Runtime>) {
    let mut rng = world.rng();
    for _ in 0..STEPS {
        if world.users.borrow().last().is_none_or(|user| user.is_in_doubt) {
            let external_id = format!("user {}", rng.random::<u64>());
            world.users.borrow_mut().push(User { external_id, ..User::default() });
        }
        step(world, runtime, &mut rng).await;
    }
}

async fn sign_in(runtime: &Runtime, external_id: &str) -> Result<Caller, Refusal> {
    let subject = hash_subject(ISSUER, external_id);
    runtime.identities.sign_in(subject, external_id, "User", Time(i64::MAX)).await
}

async fn create_through_backend(runtime: &Runtime, external_id: &str) -> Result<Caller, Refusal> {
    let request =
        pb::CreatePlayerRequest::default().with_name("User").with_external_id(external_id);
    let reply = runtime.players.create_player(&Caller::BACKEND, request).await?;
    runtime.sessions.act_as(&reply.player.unwrap().id).await
}

/// Whether a change of the caller's own is refused as a suspended player's.
async fn is_refused_as_suspended(runtime: &Runtime, caller: &Caller) -> Result<bool, Refusal> {
    match runtime.players.update_player(caller, Default::default()).await {
        Err(refusal) if refusal.is(ErrorReason::Suspended) => Ok(true),
        reply => reply.map(|_| false),
    }
}

async fn step(world: &World, runtime: &Arc<Runtime>, rng: &mut SeededRng) -> Option<()> {
    let noted = || RefMut::map(world.users.borrow_mut(), |all| all.last_mut().unwrap());
    let user = noted().clone();
    let caller = match rng.random() {
        true => world.call(rng, sign_in(runtime, &user.external_id)).await,
        false => world.call(rng, create_through_backend(runtime, &user.external_id)).await,
    };
    let caller = caller?.unwrap();
    let player: PlayerId = caller.player().unwrap().clone();
    assert!(user.player.is_none_or(|known| known == player), "one user is two players");
    noted().player = Some(player.clone());
    let is_refused_as_suspended =
        world.call(rng, is_refused_as_suspended(runtime, &caller)).await?.unwrap();
    assert_eq!(is_refused_as_suspended, user.is_suspended, "a suspension was lost, or is back");

    noted().is_in_doubt = true;
    if rng.random_ratio(1, 3) {
        let erase = runtime.erasure.delete_player(&caller, Default::default());
        world.call(rng, erase).await?.unwrap();
        noted().player = None;
    } else {
        let request = pb::UpdatePlayerRequest::default().with_player_id(player.as_str());
        let request = request.with_suspended(!user.is_suspended);
        world.call(rng, runtime.players.update_player(&Caller::BACKEND, request)).await?.unwrap();
        noted().is_suspended = !user.is_suspended;
    }
    noted().is_in_doubt = false;
    world.count("acknowledged changes of a user");
    Some(())
}

/// Both ways in must lead to one player, and memory must agree with the disk on their suspension.
pub async fn check(world: &World, runtime: &Arc<Runtime>) {
    for user in world.users.take() {
        let (shown, other, is_refused_as_suspended) = until("an answer about a user", async || {
            let caller = sign_in(runtime, &user.external_id).await.ok()?;
            let other = create_through_backend(runtime, &user.external_id).await.ok()?;
            let shown =
                runtime.players.get_player(&caller, Default::default()).await.ok()?.player?;
            Some((shown, other, is_refused_as_suspended(runtime, &caller).await.ok()?))
        })
        .await;
        assert_eq!(shown.id, other.player().unwrap().as_str(), "one user is two players");
        assert_eq!(
            shown.suspended, is_refused_as_suspended,
            "a suspension on disk is not in force"
        );
        assert!(user.is_in_doubt || shown.suspended == user.is_suspended, "a suspension was lost");
    }
}
