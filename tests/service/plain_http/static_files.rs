//! `serve --static` and `serve --web`.

use std::{fs, process::Command};

use tempfile::TempDir;

use super::fetch;
use crate::harness::*;

fn site() -> TempDir {
    let folder = TempDir::new().unwrap();
    let files = "public/index.html public/app/index.html public/app/ü.js public/healthz public/.env \
                 public/.git/config public/games/count.js secret";
    for file in files.split(' ') {
        let path = folder.path().join(file);
        let text = if file.ends_with("count.js") { counting("") } else { format!("In {file}") };
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

fn serve_in(folder: &TempDir, flags: &str) -> Command {
    let mut command = tidelog();
    command.args(["serve", "--listen", "127.0.0.1:0"]).args(flags.split(' ')).current_dir(folder);
    command
}

#[tokio::test]
async fn a_front_end_is_served_beside_the_api_without_dotfiles_or_what_lies_outside() {
    let folder = site();
    #[cfg(unix)]
    for (target, link) in [("../secret", "public/link"), (".env", "public/env.txt")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let mut server = Process::spawn(&mut serve_in(&folder, "--static public"));
    let address = server.address().await;
    let get = async |path: &str| fetch(&address, &format!("GET {path}"), &[], "").await;

    let served = [
        ("/?game=1", "In public/index.html", "text/html"),
        ("/app", "In public/app/index.html", "text/html"),
        ("/app/%C3%BC.js", "In public/app/ü.js", "text/javascript"),
        ("/healthz", "SERVING\n", "text/plain"),
    ];
    for (path, text, kind) in served {
        let response = get(path).await;
        assert_eq!(response.body(), text.as_bytes());
        assert!(response.headers()["content-type"].to_str().unwrap().starts_with(kind));
    }
    let hidden = "/.env /%2eenv /%2Egit/config /app/../.env /../secret /..%2fsecret /link //app \
                  /env.txt /games/ /none /%00 /%ff";
    for path in hidden.split(' ') {
        assert_eq!(get(path).await.status(), 404, "{path}");
    }
    assert_eq!(fetch(&address, "POST /index.html", &[], "").await.status(), 404);
    Client::new(&address).call(ListCustomGamesRequest {}).await.unwrap();
}

#[tokio::test]
async fn a_folder_that_holds_what_is_private_is_refused() {
    let folder = site();
    let refusals = [
        ("--static .", "it holds the database"),
        ("--static public --database sqlite:public/app/../new.db", "it holds the database"),
        ("--static public/app/.. --game public/games", "it holds a game's rules"),
        ("--static public --operator-token-file public/healthz", "it holds a secret"),
        ("--static public --web", "choose one"),
        ("--static secret", "it is no folder"),
        ("--static none", "cannot serve none"),
    ];
    for (flags, words) in refusals {
        fails_saying(&mut serve_in(&folder, flags), words).await;
    }
    assert!(!folder.path().join("tidelog.db").exists());
}

#[tokio::test]
async fn the_page_is_served_with_its_policy_and_only_if_it_is_asked_for() {
    let folder = site();
    let mut server = Process::spawn(&mut serve_in(&folder, "--web"));
    let address = server.address().await;
    let page = fetch(&address, "GET /?game=1", &[], "").await;
    assert_eq!(page.body(), include_bytes!("../../../web/dist/index.html"));
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'; ") && !policy.contains("unsafe-eval"));
    for path in ["/none.js", "/../package.json", "/dist/index.html", "//"] {
        assert_eq!(fetch(&address, &format!("GET {path}"), &[], "").await.status(), 404, "{path}");
    }
    let headless = Service::start().await;
    assert_eq!(fetch(&headless.address, "GET /", &[], "").await.status(), 404);
}
