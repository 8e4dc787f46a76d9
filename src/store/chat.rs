//! What is said at each game's table.

use super::{
    GameKey, RequestKey, Store, StoreError, Write,
    database::sql::{Row, Sql},
};
use crate::{
    limits::{CHAT_PAGE_MESSAGES, MAX_MESSAGES_PER_OPEN_CHANNEL},
    matches::{GameId, PlayerId, Refusal, Time, chat::Channel},
};

const SELECT: &str = "SELECT number, changed, player, seat, sent, body";

pub struct StoredMessage {
    pub number: u32,
    /// The chat's revision when it was sent, or erased.
    pub changed: u32,
    /// [`PlayerId::nobody`] once they are erased.
    pub author: PlayerId,
    /// `None` in the spectators' channel.
    pub seat: Option<u32>,
    pub time: Time,
    /// `None` once it is erased.
    pub text: Option<String>,
}

/// A place among a chat's changes. One revision may erase many messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChatCursor {
    changed: u32,
    number: u32,
}

impl ChatCursor {
    pub fn after_revision(changed: u32) -> Self {
        Self { changed, number: u32::MAX }
    }
}

impl StoredMessage {
    fn read(row: &Row) -> Result<Self, StoreError> {
        Ok(Self {
            number: row.number(0)?,
            changed: row.number(1)?,
            author: row.player_id(2)?,
            seat: row.get::<Option<i64>>(3)?.map(|_| row.number(3)).transpose()?,
            time: Time(row.get(4)?),
            text: row.get(5)?,
        })
    }

    pub fn cursor(&self) -> ChatCursor {
        ChatCursor { changed: self.changed, number: self.number }
    }
}

/// What a new message is judged by.
pub struct ChatCounts {
    pub revision: u32,
    pub by_author: u32,
    /// Not counted, and 0, while the whole chat is under the limit on a channel.
    pub in_channel: u32,
}

impl Store {
    /// `None` if the game has been erased.
    pub async fn chat_counts(
        &self,
        game: GameKey,
        author: &PlayerId,
        channel: Channel,
    ) -> Result<Option<ChatCounts>, StoreError> {
        let sql = Sql::new(
            "SELECT chat_revision, (SELECT COUNT(*) FROM messages WHERE player = ? AND game = key), \
             CASE WHEN chat_revision < ? THEN 0 ELSE (SELECT COUNT(*) FROM messages WHERE game = key",
        );
        let sql = (sql.bind(author).bind(MAX_MESSAGES_PER_OPEN_CHANNEL))
            .push(if channel == Channel::Seats {
                " AND seat IS NOT NULL"
            } else {
                " AND seat IS NULL"
            })
            .push(") END FROM games WHERE key = ?");
        self.read_one(sql.bind(game), |row| {
            let (revision, by_author, in_channel) =
                (row.number(0)?, row.number(1)?, row.number(2)?);
            Ok(ChatCounts { revision, by_author, in_channel })
        })
        .await
    }

    /// A page of the messages that were sent or erased after the cursor, in that order.
    pub async fn chat_changes(
        &self,
        game: GameKey,
        after: ChatCursor,
    ) -> Result<Vec<StoredMessage>, StoreError> {
        let sql = Sql::new(SELECT).push(
            " FROM messages WHERE game = ? AND (changed, number) > (?, ?) \
             ORDER BY changed, number LIMIT ?",
        );
        let sql = sql.bind(game).bind(after.changed).bind(after.number).bind(CHAT_PAGE_MESSAGES);
        self.read(sql, StoredMessage::read).await
    }

    pub async fn message(
        &self,
        game: GameKey,
        number: u32,
    ) -> Result<Option<StoredMessage>, StoreError> {
        let sql = Sql::new(SELECT).push(" FROM messages WHERE game = ? AND number = ?");
        self.read_one(sql.bind(game).bind(number), StoredMessage::read).await
    }

    /// The message that the request with this key sent, if it was committed.
    pub async fn receipt_in_chat(
        &self,
        game: GameKey,
        author: &PlayerId,
        key: RequestKey,
    ) -> Result<Option<StoredMessage>, Refusal> {
        let sql =
            Sql::new(SELECT).push(", fingerprint FROM messages WHERE player = ? AND game = ?");
        let sql = sql.push(" AND request = ?").bind(author).bind(game).bind(key.request);
        let found = self.read_one(sql, |row| Ok((StoredMessage::read(row)?, row.get(6)?))).await?;
        found
            .map(|(message, fingerprint)| key.check_same(fingerprint).map(|()| message))
            .transpose()
    }

    /// A page of what a player has said in all games, from after a game's key and a number.
    pub async fn messages_by(
        &self,
        author: &PlayerId,
        (game, number): (GameKey, u32),
    ) -> Result<Vec<(GameKey, GameId, StoredMessage)>, StoreError> {
        let sql = Sql::new(SELECT).push(
            ", key, id FROM messages JOIN games ON key = game \
             WHERE player = ? AND (game, number) > (?, ?) ORDER BY game, number LIMIT ?",
        );
        let read =
            |row: &Row| Ok((GameKey(row.get(6)?), row.game_id(7)?, StoredMessage::read(row)?));
        self.read(sql.bind(author).bind(game).bind(number).bind(CHAT_PAGE_MESSAGES), read).await
    }
}

impl Write {
    /// Fails unless its number is the chat's next revision, and its author may still write.
    pub fn add_message(self, game: GameKey, new: &StoredMessage, key: Option<RequestKey>) -> Self {
        let advance = Sql::new(
            "UPDATE games SET chat_revision = chat_revision + 1 WHERE key = ? AND chat_revision + 1 = ? \
             AND NOT EXISTS (SELECT 1 FROM suspensions WHERE player = ?)",
        );
        let insert = Sql::new(
            "INSERT INTO messages (game, number, changed, player, seat, sent, request, fingerprint, \
             body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        );
        let insert = (insert.bind(game).bind(new.number).bind(new.changed).bind(&new.author))
            .bind(new.seat.map(i64::from))
            .bind(new.time)
            .bind(key.map(|key| key.request))
            .bind(key.map(|key| i64::from(key.fingerprint)))
            .bind(new.text.clone().unwrap_or_default());
        self.by_device(&new.author, None)
            .guarded_by(advance.bind(game).bind(new.number).bind(&new.author))
            .and(insert)
    }

    /// It keeps its receipt, so that a late retry does not post it again.
    pub fn erase_message(self, game: GameKey, number: u32) -> Self {
        let advance = Sql::new("UPDATE games SET chat_revision = chat_revision + 1 WHERE key = ?");
        let erase = Sql::new(
            "UPDATE messages SET body = NULL, changed = (SELECT chat_revision FROM games WHERE key = game) \
             WHERE game = ? AND number = ? AND body IS NOT NULL",
        );
        self.and(advance.bind(game)).and(erase.bind(game).bind(number))
    }

    pub(super) fn erase_messages_by(self, author: &PlayerId) -> Self {
        let advance = Sql::new(
            "UPDATE games SET chat_revision = chat_revision + 1 \
             WHERE key IN (SELECT game FROM messages WHERE player = ?)",
        );
        let erase = Sql::new(
            "UPDATE messages SET player = '', sent = 0, request = NULL, fingerprint = NULL, body = NULL, \
             changed = CASE WHEN body IS NULL THEN changed \
             ELSE (SELECT chat_revision FROM games WHERE key = game) END WHERE player = ?",
        );
        self.and(advance.bind(author)).and(erase.bind(author))
    }
}
