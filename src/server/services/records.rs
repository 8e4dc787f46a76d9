//! ExportGame and ImportGame, whose messages may be a hundred times the size of any other.

use std::sync::Arc;

use prost::Message;
use tokio::task::spawn_blocking;
use tonic::Request;

use crate::{
    api as pb,
    limits::MAX_MESSAGE_BYTES,
    matches::Refusal,
    runtime::{Caller, Encoded, Shared, share},
    server::{
        admission::{Api, RequestBytes},
        messages::{Handover, RecordUpload, not_enveloped},
    },
};

/// In `ExportGameResponse`.
const RECORD_FIELD: u32 = 1;

/// A large reply keeps its place in its caller's lane until it has been sent, so that a caller who
/// reads none of them holds only a few.
pub async fn export_game(
    api: &Api,
    caller: &Caller,
    request: pb::ExportGameRequest,
) -> Result<Encoded, Refusal> {
    let record = api.runtime.reads.export_game(&caller.who, request).await?;
    let record = spawn_blocking(move || Shared::new(record.encode_to_vec())).await;
    let record = record.map_err(|_| Refusal::try_again("the record could not be encoded"))?;
    let is_large = record.protobuf.len() > MAX_MESSAGE_BYTES;
    let record = record.keeping(Arc::new(share::current().filter(|_| is_large)));
    Ok(Encoded::from(record).inside(&(), RECORD_FIELD))
}

/// `request` is empty. The real one is decoded only once its caller has been let in.
pub async fn import_game(
    api: &Api,
    mut request: Request<pb::ImportGameRequest>,
) -> Result<pb::ImportGameResponse, Refusal> {
    let mut upload: RecordUpload =
        Handover::take(request.extensions_mut()).ok_or_else(not_enveloped)?;
    request.extensions_mut().insert(RequestBytes(upload.begin().await?));
    let rest = &mut upload;
    let import = |caller: Caller, _, _| async move {
        let (request, _permit) = rest.finish(&api.large_imports).await?;
        api.runtime.lobby.import_game(caller.player()?, request).await
    };
    let reply = api.call(request, import).await;
    upload.skip_rest();
    reply
}
