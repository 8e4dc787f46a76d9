//! `ChatService`.

use std::sync::Arc;

use super::{act_log::Act, handler_macro::handlers};
use crate::{
    api::{self as pb, chat_service_server::ChatService},
    server::admission::{Api, Replies, read_heartbeat},
};

impl ChatService for Arc<Api> {
    type WatchChatStream = Replies<pb::WatchChatResponse>;

    handlers! {
        |api, caller, request, slots|

        send_message(pb::SendMessageRequest) -> pb::SendMessageResponse {
            api.runtime.chat.send_message(caller.player()?, request).await
        }

        watch_chat(pb::WatchChatRequest) -> Self::WatchChatStream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let messages = api.runtime.chat.watch_chat(&caller.who, request).await?;
            Ok(api.stream(caller, slots, heartbeat, messages))
        }

        delete_message(pb::DeleteMessageRequest) -> pb::DeleteMessageResponse {
            let act = Act::new(&caller, &request).deleting(&request);
            act.run(api.runtime.chat.delete_message(&caller.who, request)).await
        }
    }
}
