//! Lists that come in pages, and the flags that cut and print them.

use clap::Args;
use prost::Message;

use super::client::CallError;
use crate::cli::{
    failure::Failure,
    output::{
        console::print,
        json::{Json, pretty},
    },
};

#[derive(Args)]
pub struct ListFlags {
    /// The most to list; 0 lists all
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,
}

impl ListFlags {
    /// `page` turns a page's token into its items, and the token of the next. `message_name` is
    /// the items' type in the API.
    pub async fn print<T: Message>(
        &self,
        message_name: &str,
        page: impl AsyncFn(String) -> Result<(Vec<T>, String), CallError>,
        table: impl FnOnce(&[T]) -> String,
    ) -> Result<(), Failure> {
        let limit = if self.limit == 0 { usize::MAX } else { self.limit };
        let (mut items, mut token) = page(String::new()).await?;
        while !token.is_empty() && items.len() <= limit {
            let (more, next) = page(token).await?;
            items.extend(more);
            token = next;
        }
        let more = if items.len() > limit { "There are more: --limit 0 lists all.\n" } else { "" };
        items.truncate(limit);
        if self.json {
            return print(pretty(&Json::of(message_name)?.write_all(&items)?));
        }
        if items.is_empty() {
            return print(format_args!("No {}s.\n", message_name.to_lowercase()));
        }
        print(table(&items) + more)
    }
}
