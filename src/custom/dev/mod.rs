//! `tidelog dev`: one match in memory with every seat in its author's hands, played again after each edit.

mod console;
mod snapshot;
mod table;

pub use console::Console;
pub use table::{Request, Table};
