//! Short forms of the calls about devices, codes, chat, presence, blocks and ladders.

use super::{Client, Reply, Stream, default, duel, rated};
use crate::proto::*;

pub fn by_code(settings: Settings) -> Settings {
    Settings { join_by_code: true, ..settings }
}

/// For the smallest Battleship, which no other rated game may be.
pub fn ladder(name: &str) -> Ladder {
    Ladder { name: name.into(), title: "Duels".into(), settings: Some(rated(duel())), ..default() }
}

pub fn on_ladder(name: &str) -> Settings {
    Settings { ladder: name.into(), ..default() }
}

pub fn message(id: &str, text: &str) -> SendMessageRequest {
    SendMessageRequest { game_id: id.into(), text: text.into(), ..default() }
}

impl Client {
    /// For a player, or for the caller if `id` is empty.
    pub async fn sign_in_code(&self, id: &str) -> Reply<String> {
        Ok(self.call(CreateSignInCodeRequest { player_id: id.into() }).await?.code)
    }

    pub async fn sign_in(&self, code: &str) -> Reply<Self> {
        let reply = self.call(SignInRequest { code: code.into() }).await?;
        let mut device = self.with_token(&reply.token);
        device.id = reply.player.unwrap().id;
        Ok(device)
    }

    pub async fn another_device(&self) -> Self {
        self.sign_in(&self.sign_in_code("").await.unwrap()).await.unwrap()
    }

    pub async fn sign_out(&self, other_devices: bool) -> Reply<SignOutResponse> {
        self.call(SignOutRequest { other_devices }).await
    }

    pub async fn block(&self, id: &str, is_blocked: bool) -> Reply<BlockPlayerResponse> {
        self.call(BlockPlayerRequest { player_id: id.into(), unblock: !is_blocked }).await
    }

    pub async fn join_with(&self, code: &str) -> Reply<Game> {
        Ok(self.call(JoinGameRequest { code: code.into(), ..default() }).await?.game.unwrap())
    }

    pub async fn start(&self, id: &str, bot: BotLevel) -> Reply<Game> {
        let request = StartGameRequest { game_id: id.into(), bot: bot.into(), ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn say(&self, id: &str, text: &str) -> Reply<ChatMessage> {
        Ok(self.call(message(id, text)).await?.message.unwrap())
    }

    pub async fn unsay(&self, id: &str, number: u32) -> Reply<DeleteMessageResponse> {
        self.call(DeleteMessageRequest { game_id: id.into(), number }).await
    }

    pub async fn chat(&self, id: &str, after_number: u32) -> Reply<Stream<WatchChatResponse>> {
        self.call(WatchChatRequest { game_id: id.into(), after_number, heartbeat: None }).await
    }

    pub async fn presence(&self, id: &str) -> Reply<Stream<WatchPresenceResponse>> {
        self.call(WatchPresenceRequest { game_id: id.into(), heartbeat: None }).await
    }

    pub async fn add_ladder(&self, ladder: Ladder) -> Reply<Ladder> {
        Ok(self.call(CreateLadderRequest { ladder: Some(ladder) }).await?.ladder.unwrap())
    }

    pub async fn close_ladder(&self, name: &str) -> Reply<Ladder> {
        Ok(self.call(CloseLadderRequest { name: name.into() }).await?.ladder.unwrap())
    }

    /// The names of the players whose names begin so.
    pub async fn named(&self, start: &str) -> Vec<String> {
        let found = self.call(ListPlayersRequest { name: start.into(), ..default() }).await;
        found.unwrap().players.into_iter().map(|player| player.name).collect()
    }
}

impl Stream<WatchChatResponse> {
    /// The next few, with spaces between: a message's text, or `-3` for a deletion.
    pub async fn said(&mut self, count: usize) -> String {
        let mut said = Vec::new();
        for _ in 0..count {
            let WatchChatResponse { message, deleted_number } = self.next().await;
            said.push(message.map_or(format!("-{deleted_number}"), |it| it.text));
        }
        said.join(" ")
    }
}

impl Stream<WatchPresenceResponse> {
    pub async fn becomes(&mut self, seats: &[u32], spectators: u32) {
        let wanted = Some(watch_presence_response::Presence { seats: seats.into(), spectators });
        self.until(|it| it.presence == wanted).await;
    }
}
