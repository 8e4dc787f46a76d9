//! `LadderService`.

use std::sync::Arc;

use super::{act_log::Act, handler_macro::handlers};
use crate::{
    api::{self as pb, ladder_service_server::LadderService},
    server::admission::Api,
};

impl LadderService for Arc<Api> {
    handlers! {
        |api, caller, request, slots|

        create_ladder(pb::CreateLadderRequest) -> pb::CreateLadderResponse {
            let act = Act::new(&caller, &request);
            let call = api.runtime.lobby.create_ladder(request);
            act.create(call, |act, reply| act.on_ladder(reply.ladder.as_ref())).await
        }

        close_ladder(pb::CloseLadderRequest) -> pb::CloseLadderResponse {
            let act = Act::new(&caller, &request);
            let call = api.runtime.lobby.close_ladder(request);
            act.create(call, |act, reply| act.on_ladder(reply.ladder.as_ref())).await
        }

        list_ladders(pb::ListLaddersRequest) -> pb::ListLaddersResponse {
            api.runtime.lobby.list_ladders(request).await
        }
    }
}
