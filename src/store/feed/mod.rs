//! The feed, which puts the events of all games in one order, and the webhooks that follow it.
//!
//! Each event is noted in a queue, in its own commit. Events get their places only after
//! that, a page at a time, so one that commits late cannot land behind a reader.

mod excerpts;
mod page;
mod pages;
mod queue;
mod values_table;
mod webhooks;

pub use excerpts::{Excerpt, Span};
pub(super) use page::FeedPage;
pub use page::{FeedCursor, FeedEntry};
pub(super) use queue::queue_for_feed;
pub(super) use queue::read_entry;
pub use webhooks::{Delivery, Lease, WebhookState};
