//! WatchChat. A reader is a cursor on the chat's changes, and holds one page at most.

use std::sync::Arc;

use async_stream::try_stream;
use futures_util::Stream;

use super::{Chat, live::Page};
use crate::{
    api as pb,
    matches::{Match, Refusal, Who, chat::Channel},
    runtime::live::read_for_stream,
    store::ChatCursor,
};

struct Reader {
    who: Who,
    after_number: u32,
    /// The chat's revision when the stream opened.
    opened_at: u32,
}

impl Chat {
    pub async fn watch_chat(
        self: &Arc<Self>,
        who: &Who,
        request: pb::WatchChatRequest,
    ) -> Result<impl Stream<Item = Result<pb::WatchChatResponse, Refusal>> + Send + use<>, Refusal>
    {
        let (game, snapshot) = self.game_for(who, &request.game_id).await?;
        let (live, watching) =
            (self.live.entry(&game.id), self.live.watched.count_up_to(&game.id, 0));
        let changes = live.copy.audience.join(true);
        let opened_at = self.store.chat_revisions(&[snapshot.key]).await?.remove(&snapshot.key);
        let opened_at = opened_at.ok_or_else(Refusal::game_not_found)?;
        if self.store.is_shared() {
            live.copy.mark_stale_quietly();
        }
        let reader = Reader { who: who.clone(), after_number: request.after_number, opened_at };
        let (chat, mut cursor) =
            (self.clone(), ChatCursor::after_revision(opened_at.min(request.after_number)));
        Ok(try_stream! {
            let _held = (live, watching);
            loop {
                let mark = changes.mark();
                let Some(page) = read_for_stream(chat.live.clone().page(game.clone(), cursor)).await? else {
                    continue;
                };
                let state = game.snapshot()?.state;
                for response in chat.responses(&reader, &page, state).await? {
                    yield response;
                }
                cursor = page.messages.last().map_or(cursor, |last| last.cursor());
                if page.is_last() {
                    drop(page);
                    changes.raised_since(mark).await;
                }
            }
        })
    }

    async fn responses(
        &self,
        reader: &Reader,
        page: &Page,
        game: Arc<Match>,
    ) -> Result<Vec<pb::WatchChatResponse>, Refusal> {
        game.check_admits(&reader.who)?;
        let blocked = match &reader.who {
            Who::Player(player) if !page.messages.is_empty() => {
                self.profiles.blocked_by(player).await?
            }
            _ => Vec::new(),
        };
        let mut responses = Vec::new();
        for stored in &page.messages {
            if !Channel::of(stored.seat).is_read_by(&reader.who, &game)
                || blocked.contains(&stored.author)
            {
                continue;
            }
            if stored.text.is_some() && stored.number > reader.after_number {
                let message = Some(self.show(stored, &game).await?);
                responses.push(pb::WatchChatResponse { message, deleted_number: 0 });
            } else if stored.text.is_none() && stored.changed > reader.opened_at {
                responses
                    .push(pb::WatchChatResponse { message: None, deleted_number: stored.number });
            }
        }
        Ok(responses)
    }
}
