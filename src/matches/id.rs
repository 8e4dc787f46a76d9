//! The ids of games and players.

use std::{fmt, sync::Arc};

use rand::RngExt;

use crate::rules::Chance;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            /// 128 random bits, as hex.
            pub fn from_chance(chance: &mut Chance) -> Self {
                Self(hex::encode(chance.random::<[u8; 16]>()).into())
            }

            /// Reads an id that [`Self::from_chance`] could have made.
            pub fn parse(text: &str) -> Option<Self> {
                let is_hex = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
                (text.len() == 32 && is_hex).then(|| Self(text.into()))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

id! {
    /// A match's id. It cannot be guessed, since anyone who knows it may watch an unlisted match.
    GameId
}

id! {
    /// A player's id. Logs hold nothing else about a person.
    PlayerId
}

id! {
    /// A tournament's id. Like a match's, it cannot be guessed.
    TournamentId
}

impl PlayerId {
    /// Takes an id from a log unchecked, since an imported log may have another program's ids.
    pub fn logged(text: &str) -> Self {
        Self(text.into())
    }

    /// Stands for the creator of a game that the back-end made, which has none.
    pub fn nobody() -> Self {
        Self::logged("")
    }

    pub fn is_nobody(&self) -> bool {
        self.0.is_empty()
    }
}
