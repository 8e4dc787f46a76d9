//! A crowd from one address, as behind a front-end after a restart.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_thousand_new_tokens_get_in_at_once_far_from_the_database() {
    let near = Service::start_on(Database::postgres().await, |_| ()).await;
    let players = join_all((0..1000).map(|_| near.anyone.sign_up("Ada"))).await;
    // With a query for each token, the eight readers would need over 12 s.
    let proxy = Proxy::start(&near.database, 100).await;
    let far = Service::start_on(proxy.database(), |_| ()).await;
    near.anyone.redirect(&far.address);

    let stranger = near.anyone.with_token("tl_wrong");
    let callers = players.iter().chain([&stranger]);
    let mut replies = join_all(callers.map(|it| it.call(ListCustomGamesRequest {}))).await;
    replies.pop().unwrap().refused(ErrorReason::InvalidToken);
    assert_eq!(replies.into_iter().find_map(Result::err), None);
}
