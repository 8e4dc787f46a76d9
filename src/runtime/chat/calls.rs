//! SendMessage and DeleteMessage.

use std::sync::Arc;

use super::Chat;
use crate::{
    api as pb,
    matches::{
        PlayerId, Refusal, Who,
        chat::{Channel, read_text},
    },
    rules::Seat,
    runtime::{
        accounts::player_not_found,
        live::Snapshot,
        support::{AttemptError, lock_or_time_out, retry_on_conflict},
    },
    store::{RequestKey, StoredMessage, Write},
};

impl Chat {
    pub async fn send_message(
        self: &Arc<Self>,
        author: &PlayerId,
        request: pb::SendMessageRequest,
    ) -> Result<pb::SendMessageResponse, Refusal> {
        let key = RequestKey::new(author, &request.request_id, "SendMessage", &request)?;
        let text = read_text(&request.text)?;
        let (_, game) = self.game_for(&Who::Player(author.clone()), &request.game_id).await?;
        let (chat, author, state) = (self.clone(), author.clone(), game.state.clone());
        let sent = self.tasks.detach(async move {
            let live = chat.live.entry(game.state.id());
            let _sending = lock_or_time_out(&live.sending).await?;
            retry_on_conflict(|| chat.recall_or_send(&game, &author, &text, key)).await
        });
        Ok(pb::SendMessageResponse { message: Some(self.show(&sent.await?, &state).await?) })
    }

    async fn recall_or_send(
        &self,
        game: &Snapshot,
        author: &PlayerId,
        text: &str,
        key: Option<RequestKey>,
    ) -> Result<StoredMessage, AttemptError> {
        let seat = game.state.seats_of(author).first().map(Seat::number);
        let channel = Channel::of(seat);
        // Before the receipt, so that a twin of this request is either found or conflicts.
        let counts = self.store.chat_counts(game.key, author, channel).await?;
        let counts = counts.ok_or_else(Refusal::game_not_found)?;
        if let Some(key) = key
            && let Some(first) = self.store.receipt_in_chat(game.key, author, key).await?
        {
            return Ok(first);
        }
        self.profiles.get(author).await?.ok_or_else(player_not_found)?;
        self.profiles.check_not_suspended(author).await?;
        channel.check_has_room(&game.state, counts.by_author, counts.in_channel)?;
        let number = counts.revision.saturating_add(1);
        let message = StoredMessage {
            number,
            changed: number,
            author: author.clone(),
            seat,
            time: self.time.now(),
            text: Some(text.into()),
        };
        let stored = self.store.write(Write::default().add_message(game.key, &message, key)).await;
        self.live.note_change(game.state.id());
        // The author may have been suspended or erased on another server.
        stored.inspect_err(|_| self.profiles.invalidate(author))?;
        Ok(message)
    }

    /// A suspended player may erase their own. Sending it again changes nothing.
    pub async fn delete_message(
        self: &Arc<Self>,
        who: &Who,
        request: pb::DeleteMessageRequest,
    ) -> Result<pb::DeleteMessageResponse, Refusal> {
        let (_, game) = self.game_for(who, &request.game_id).await?;
        let message = self.store.message(game.key, request.number).await?;
        let is_own = message.as_ref().is_some_and(|it| *who == Who::Player(it.author.clone()));
        // The same words for another's message as for none, which may be in the other channel.
        if !is_own && *who != Who::Operator {
            return Err(Refusal::not_allowed("you have no message with this number in this game"));
        }
        let message = message.ok_or_else(|| Refusal::invalid("number", "is that of no message"))?;
        if message.text.is_some() {
            let (chat, write) =
                (self.clone(), Write::default().erase_message(game.key, message.number));
            let erase = async move {
                let stored = chat.store.write(write).await;
                chat.live.note_change(game.state.id());
                Ok(stored?)
            };
            self.tasks.detach(erase).await?;
        }
        Ok(pb::DeleteMessageResponse {})
    }
}
