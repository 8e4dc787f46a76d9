//! What a player can type.

use crate::{
    api::{BotLevel, proposal::Kind},
    games::typed::single_word,
};

pub const HELP: &str = "\
hint     what the strong bot would play     board    draw the board again
draw     offer a draw                       undo     take your move back, or ask to
abort    ask to call the game off           resign   give the game up
accept   agree to an offer                  decline  turn an offer down
pause 5m ask to stop the clocks             resume   ask to end the pause
say hi   talk to the others                 start    begin with whoever has come
start strong  begin with bots in the empty seats: random, casual, strong or expert
seat 2   hand the keyboard to that seat     help     the rules and these commands
rematch  play again, once the game is over  quit     leave, to resume later";

#[derive(Clone, PartialEq)]
pub enum Input {
    /// Any line that is not a command. The server parses it as a move.
    Move(String),
    Nothing,
    /// The next player has the keyboard. It takes a word, so that a stray Enter shows no secrets.
    Ready,
    Help,
    Board,
    Hint,
    /// Needs no consent where the rules allow it, and otherwise is a proposal.
    Undo,
    Propose(Kind),
    /// With its length, as it was typed.
    Pause(String),
    /// Another of the caller's seats wants the keyboard.
    Seat(u32),
    Answer {
        accept: bool,
    },
    Say(String),
    /// With the bot that takes the empty seats. Unspecified removes them.
    Start(BotLevel),
    Resign,
    Rematch,
    Quit,
}

impl Input {
    pub fn parse(line: String) -> Self {
        if let Some((word, rest)) = line.split_once(' ') {
            match (single_word(word).as_deref(), rest.trim().parse()) {
                (Some("pause"), _) => return Self::Pause(rest.into()),
                (Some("say"), _) => return Self::Say(rest.trim().into()),
                (Some("start"), _) if let Some(bot) = bot_named(rest) => return Self::Start(bot),
                (Some("seat"), Ok(seat)) => return Self::Seat(seat),
                _ => {}
            }
        }
        match single_word(&line).unwrap_or_else(|| line.clone()).as_str() {
            "" => Self::Nothing,
            "ready" => Self::Ready,
            "help" | "?" | "？" => Self::Help,
            "board" => Self::Board,
            "say" => Self::Say(String::new()),
            "start" => Self::Start(BotLevel::Unspecified),
            "hint" => Self::Hint,
            "draw" => Self::Propose(Kind::Draw),
            "undo" => Self::Undo,
            "takeback" => Self::Propose(Kind::Takeback),
            "pause" => Self::Pause(String::new()),
            "resume" => Self::Propose(Kind::Resume),
            "abort" => Self::Propose(Kind::Abort),
            "accept" | "yes" => Self::Answer { accept: true },
            "decline" | "no" => Self::Answer { accept: false },
            // A question is no reason to give a game up.
            "resign" if !line.contains(['?', '？']) => Self::Resign,
            "rematch" => Self::Rematch,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Move(line),
        }
    }

    /// Whether this move is one word of letters, and so may be a mistyped command.
    pub fn may_be_mistyped(&self) -> bool {
        matches!(self, Self::Move(text) if text.chars().all(char::is_alphabetic))
    }

    pub fn needs_turn(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Hint)
    }
}

fn bot_named(text: &str) -> Option<BotLevel> {
    BotLevel::from_str_name(&format!("BOT_LEVEL_{}", single_word(text)?.to_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_read_through_its_punctuation() {
        for line in ["resign", "Resign.", "/resign", "“RESIGN!”", "ｒｅｓｉｇｎ", "**resign** 😢"]
        {
            assert!(Input::parse(line.into()) == Input::Resign, "{line}");
        }
        for line in ["resign?", "resign (not)", "don't resign", "~~resign~~", "B7."] {
            assert!(Input::parse(line.into()) == Input::Move(line.into()), "{line}");
        }
    }
}
