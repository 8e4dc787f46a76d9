//! `tidelog dev`, by the calls that its page makes. `web/dev/tests` has the page itself.

use std::fs;

use serde_json::Value;

use super::{Desk, Dialogue};
use crate::{harness::*, plain_http::fetch};

struct Dev {
    desk: Desk,
    address: String,
    _running: Dialogue,
}

impl Dev {
    async fn start(parts: &str) -> Self {
        let desk = Desk::new();
        fs::write(desk.folder.path().join("count.js"), counting(parts)).unwrap();
        let mut running = Dialogue::start(desk.command("dev count.js --listen 127.0.0.1:0"));
        let address = running.until("http://").await.split('/').nth(2).unwrap().into();
        Self { desk, address, _running: running }
    }

    async fn table(&self) -> Value {
        serde_json::from_slice(fetch(&self.address, "GET /table", &[], "").await.body()).unwrap()
    }

    async fn ask(&self, request: Value) -> Result<Value, String> {
        let response = fetch(&self.address, "POST /table", &[], request.to_string()).await;
        let text = str::from_utf8(response.body()).unwrap();
        if response.status() == 200 {
            Ok(serde_json::from_str(text).unwrap())
        } else {
            Err(text.into())
        }
    }

    async fn edit(&self, parts: &str, is_loaded: impl Fn(&Value) -> bool) -> Value {
        let [new, file] = ["new", "count.js"].map(|name| self.desk.folder.path().join(name));
        fs::write(&new, counting(parts)).and_then(|()| fs::rename(new, file)).unwrap();
        eventually("the reload", async || is_loaded(&self.table().await)).await;
        self.table().await
    }
}

fn errors(table: &Value) -> String {
    table["errors"].to_string()
}

#[tokio::test]
async fn a_broken_game_waits_for_its_edit_and_a_failed_move_is_played_once_it_is_mended() {
    let dev = Dev::start("seats: [1, 1], (").await;
    assert!(errors(&dev.table().await).contains("count.js:10:"));
    let failing = "seats: [1, 1], play(state) { console.log('here'); state.no.such; }";
    dev.edit(failing, |table| table["errors"] == json!([])).await;

    let refused = dev.ask(json!({ "do": "move", "seat": 0, "value": 3 })).await.unwrap_err();
    assert!(refused.contains("not among your legal moves"), "{refused}");
    let table = dev.ask(json!({ "do": "move", "seat": 0, "value": 2 })).await.unwrap();
    assert!(errors(&table).contains("count.js:10:") && errors(&table).contains("`play` threw"));
    assert_eq!(table["console"], json!([{ "title": "1. Seat 0: 2", "lines": ["here"] }]));

    let table = dev.edit("seats: [1, 1], x: console.log('hi')", |table| table["at"] == 1).await;
    assert_eq!(table["console"][0], json!({ "title": "Loading", "lines": ["hi"] }));
    assert_eq!((&table["position"]["state"]["sum"], errors(&table)), (&json!(2), "[]".into()));
    assert_eq!(fs::read_dir(&dev.desk.folder).unwrap().count(), 1, "it writes no database");
}

#[tokio::test]
async fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let dev = Dev::start("options: { goal: { default: 10 } }").await;
    let before = dev.table().await;
    let refusals = [
        (json!({ "do": "start", "seats": 5, "options": {}, "seed": 1 }), "2 to 4 seats"),
        (json!({ "do": "start", "options": { "gaol": 1 }, "seed": 1 }), "no option"),
        (json!({ "do": "timeOut" }), "no timer"),
        (json!({ "do": "bot", "seat": 99, "level": 1 }), "no seat 99"),
        (json!({ "do": "undo", "seat": 0 }), "no move to undo"),
        (json!({ "do": "fly" }), "unknown variant"),
    ];
    for (request, words) in refusals {
        let why = dev.ask(request).await.unwrap_err();
        assert!(why.contains(words), "{why}");
    }
    assert_eq!(dev.table().await, before);
}

#[tokio::test]
async fn only_its_own_page_on_loopback_has_its_powers() {
    let dev = Dev::start("").await;
    let resign = json!({ "do": "resign", "seat": 0 }).to_string();
    let strangers: [&[_]; 5] = [
        &[("origin", "http://example.com")],
        &[("origin", "null")],
        &[("origin", "http://127.0.0.1:1")],
        &[("host", "localhost.example.com"), ("origin", "http://localhost.example.com")],
        &[("sec-fetch-site", "same-site")],
    ];
    for headers in strangers {
        for line in ["GET /table", "POST /table"] {
            assert_eq!(
                fetch(&dev.address, line, headers, &*resign).await.status(),
                403,
                "{headers:?}"
            );
        }
    }
    assert_eq!(dev.table().await["steps"], json!(["Set-up"]));
    let own = [("host", "localhost:8"), ("origin", "http://localhost:8")];
    assert_eq!(fetch(&dev.address, "POST /table", &own, &*resign).await.status(), 200);

    assert!(dev.desk.complaint("dev count.js --listen 0.0.0.0:0", "").await.contains("loopback"));
    assert!(dev.desk.complaint("dev none.js", "").await.contains("is no file"));
    let service = Service::start().await;
    for line in ["GET /", "GET /table", "POST /table"] {
        assert_eq!(fetch(&service.address, line, &[], "").await.status(), 404);
    }
}
