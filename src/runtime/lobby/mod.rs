//! How players come to a game: creating, joining, finding, rematching and listing.

mod admission;
mod creation;
mod gaps;
mod invitations;
mod lists;
mod matchmaking;
mod pager;
mod pools;
mod rematches;
mod seating;

pub use admission::Admission;
pub use creation::Creation;
pub use invitations::Invitations;
pub use lists::Lists;
pub use matchmaking::Matchmaking;
pub use pager::Pager;
pub use rematches::Rematches;
pub use seating::Seating;
