//! Players who send messages, send them again and erase them, and two who read along.

use std::{collections::HashSet, future::pending, pin::pin, sync::Arc, time::Duration};

use futures_util::TryStreamExt;
use rand::{RngExt, seq::IndexedRandom};
use tokio::time::sleep;

use crate::{
    api::{self as pb, ErrorReason, settings::Visibility},
    matches::{Refusal, Who},
    runtime::Runtime,
    simulation::{
        wait::until,
        world::{
            SeededRng, World,
            disk::Disk,
            journal::Message,
            requests::{CallKind, Request},
        },
    },
    store::StoredMessage,
};

const STEPS: usize = 6;
const PAUSE: Duration = Duration::from_millis(10);
/// In the order of the journal's `heard`.
const READERS: [(Who, &str); 2] =
    [(Who::Operator, "the operator"), (Who::Anonymous, "a spectator")];

pub async fn talk(world: &World, runtime: &Arc<Runtime>) {
    let mut rng = world.rng();
    for _ in 0..STEPS {
        // The players need a moment to start a game.
        sleep(PAUSE).await;
        let count = world.chat.sent.borrow().len();
        match rng.random_range(0..6) {
            0 if count > 0 => erase(world, runtime, rng.random_range(..count), &mut rng).await,
            1 | 2 if count > 0 => send(world, runtime, rng.random_range(..count), &mut rng).await,
            _ => match compose(world, &mut rng) {
                Some(()) => send(world, runtime, count, &mut rng).await,
                None => continue,
            },
        };
    }
}

/// Half of all messages go to the game that is being read.
fn compose(world: &World, rng: &mut SeededRng) -> Option<()> {
    let any_game = || world.games.borrow().first().cloned();
    let game_id = first_game(world).filter(|_| rng.random()).or_else(any_game)?;
    let mut sent = world.chat.sent.borrow_mut();
    let text = format!("message {}", sent.len());
    sent.push(Message {
        author: world.regulars.choose(rng)?.clone(),
        request: pb::SendMessageRequest { game_id, request_id: text.clone(), text },
        may_be_stored: false,
        number: None,
        may_be_erased: false,
        is_erased: false,
    });
    Some(())
}

fn first_game(world: &World) -> Option<String> {
    world.chat.sent.borrow().first().map(|message| message.request.game_id.clone())
}

async fn send(world: &World, runtime: &Runtime, at: usize, rng: &mut SeededRng) -> Option<()> {
    let before = world.chat.sent.borrow()[at].clone();
    world.chat.sent.borrow_mut()[at].may_be_stored = true;
    let reply = world.call(rng, runtime.chat.send_message(&before.author, before.request)).await?;
    let noted = &mut world.chat.sent.borrow_mut()[at];
    match reply {
        Ok(reply) => {
            noted.number = reply.message.map(|message| message.number);
            assert!(
                before.number.is_none_or(|it| noted.number == Some(it)),
                "a retry posted again"
            );
            let is_again = before.may_be_stored;
            world.count(if is_again { "messages sent again" } else { "acknowledged messages" });
        }
        Err(refusal) => {
            assert!(before.number.is_none() || refusal.is(ErrorReason::GameNotFound), "{refusal}");
            noted.may_be_stored = before.may_be_stored;
        }
    }
    Some(())
}

async fn erase(world: &World, runtime: &Runtime, at: usize, rng: &mut SeededRng) -> Option<()> {
    let Message { author, request, number, .. } = world.chat.sent.borrow()[at].clone();
    let game_id = request.game_id;
    let request = pb::DeleteMessageRequest { game_id: game_id.clone(), number: number? };
    let who = if rng.random() { Who::Player(author) } else { Who::Operator };
    world.chat.sent.borrow_mut()[at].may_be_erased = true;
    let erased = world.call(rng, runtime.chat.delete_message(&who, request)).await?;
    if let Err(refusal) = erased {
        // The game may be erased between two reads, and the message with it.
        let is_gone = refusal.is(ErrorReason::GameNotFound) || is_being_deleted(world, &game_id);
        assert!(is_gone, "{refusal}");
        return None;
    }
    world.chat.sent.borrow_mut()[at].is_erased = true;
    world.count("acknowledged erasures of a message");
    Some(())
}

fn is_being_deleted(world: &World, game_id: &str) -> bool {
    let is_deletion =
        |it: &Request| it.call_kind() == CallKind::Delete && it.game() == Some(game_id);
    world.commands.borrow().iter().any(|command| is_deletion(&command.request))
}

/// Never ends.
pub async fn listen(world: &World, runtime: &Arc<Runtime>) {
    let game_id = loop {
        match first_game(world) {
            Some(id) => break id,
            None => sleep(PAUSE).await,
        }
    };
    let follow = async |reader: usize| {
        while let Err(refusal) = read(world, runtime, &game_id, reader).await
            && !refusal.is(ErrorReason::GameNotFound)
        {
            assert!(refusal.is(ErrorReason::TryAgain), "{refusal}");
        }
    };
    tokio::join!(follow(0), follow(1));
    pending().await
}

async fn read(world: &World, runtime: &Runtime, id: &str, reader: usize) -> Result<(), Refusal> {
    let ((who, name), heard) = (&READERS[reader], &world.chat.heard[reader]);
    let last = || heard.borrow().last().map_or(0, |message| message.number);
    let request =
        pb::WatchChatRequest { game_id: id.into(), after_number: last(), heartbeat: None };
    let mut stream = pin!(runtime.chat.watch_chat(who, request).await?);
    while let Some(response) = stream.try_next().await? {
        let Some(message) = response.message else { continue };
        assert!(message.number > last(), "a message came twice, or out of order");
        assert!(*who == Who::Operator || message.seat.is_none(), "a spectator read the players");
        heard.borrow_mut().push(message);
        world.count(format!("messages heard by {name}"));
    }
    Ok(())
}

pub async fn check(world: &World, disk: &Disk) {
    let sent = world.chat.sent.borrow().clone();
    for game_id in HashSet::<_>::from_iter(sent.iter().map(|it| &it.request.game_id)) {
        let Some(stored) = disk.messages(game_id).await else { continue };
        let sent = sent.iter().filter(|it| it.request.game_id == *game_id && it.may_be_stored);
        check_stored(sent.collect(), &stored);
    }
    let Some(log) = first_game(world).and_then(|id| disk.logs.get(&id)) else { return };
    let is_private = log.state().visibility() == Visibility::Private;
    for ((who, _), heard) in READERS.iter().zip(&world.chat.heard) {
        let may_read =
            |it: &StoredMessage| *who == Who::Operator || it.seat.is_none() && !is_private;
        until("a reader to hear every message", async || {
            let heard = heard.borrow().clone();
            let stored = disk.messages(log.state().id().as_str()).await.unwrap();
            let was_stored =
                |it: &pb::ChatMessage| stored.iter().any(|row| row.number == it.number);
            let is_shut_out = is_private && *who != Who::Operator;
            assert!(!is_shut_out || heard.is_empty(), "a spectator read a private game's chat");
            assert!(heard.iter().all(was_stored), "a message was heard and not stored");
            let mut due = stored.iter().filter(|it| may_read(it)).filter_map(|it| it.text.as_ref());
            due.all(|text| heard.iter().any(|it| it.text == *text)).then_some(())
        })
        .await;
    }
}

/// Each row needs a message of its own, and each acknowledged message a row.
fn check_stored(mut sent: Vec<&Message>, stored: &[StoredMessage]) {
    for row in stored {
        let is_its_own = |it: &&Message| match &row.text {
            Some(text) => *text == it.request.text && it.number.is_none_or(|n| n == row.number),
            None => it.number == Some(row.number),
        };
        let at = sent.iter().position(is_its_own).expect("a message was refused, or stored twice");
        let message = sent.swap_remove(at);
        assert!(message.author == row.author, "a message has another author");
        assert!(row.text.is_some() || message.may_be_erased, "a message lost its text");
        assert!(row.text.is_none() || !message.is_erased, "an erased message is back");
    }
    assert!(sent.iter().all(|it| it.number.is_none()), "an acknowledged message is lost");
}
