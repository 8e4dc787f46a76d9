use std::{fs, path::Path, process::Command};

use super::{Contents, amid_play};
use crate::harness::*;

fn backup(from: &Database, to: &str) -> Command {
    let mut command = tidelog();
    command.args(["backup", to, "--database", &from.url]);
    command
}

/// The names in a database's folder.
fn files_beside(database: &Database) -> Vec<String> {
    let entries = fs::read_dir(Path::new(&database.url).parent().unwrap()).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[tokio::test]
async fn the_backup_of_a_database_in_use_is_one_file_that_can_be_served() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let contents = Contents::fill(&service).await;
    let (kept, restored) = (Database::sqlite(), Database::sqlite());
    succeeds(&mut backup(&service.database, &kept.url)).await;
    assert_eq!(files_beside(&kept), ["tidelog.db"]);

    fs::copy(&kept.url, &restored.url).unwrap();
    contents.assert_served_from(restored, &service).await;
}

#[tokio::test]
async fn backups_taken_amid_play_are_sound() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let backing_up = async {
        for _ in 0..4 {
            let kept = Database::sqlite();
            succeeds(&mut backup(&service.database, &kept.url)).await;
            succeeds(&mut verify(&kept)).await;
        }
    };
    amid_play(&service, backing_up).await;
}

#[tokio::test]
async fn a_backup_replaces_no_file() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let taken = Database::sqlite();
    fs::write(&taken.url, "yesterday").unwrap();
    fails_saying(&mut backup(&service.database, &taken.url), "exists already").await;
    assert_eq!(fs::read_to_string(&taken.url).unwrap(), "yesterday");
    fails_saying(&mut backup(&service.database, &service.database.url), "exists already").await;
}

#[tokio::test]
async fn a_backup_clears_away_killed_backups_and_nothing_else() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let kept = Database::sqlite();
    let create = |name: &str, contents: &str| {
        let path = Path::new(&kept.url).with_file_name(name);
        fs::write(&path, contents).unwrap();
        fs::File::options().write(true).open(path).unwrap()
    };
    for killed in ["a.partial-1", "a.partial-1-journal", "a.partial-1.lock", "b.partial-2.lock"] {
        create(killed, "");
    }
    create("stranger.partial-4", "some bytes");
    create("running.partial-6", "");
    let running = create("running.partial-6.lock", "");
    running.lock().unwrap();

    succeeds(&mut backup(&service.database, &kept.url)).await;
    let mut left = files_beside(&kept);
    left.sort();
    let spared = "running.partial-6 running.partial-6.lock stranger.partial-4";
    assert_eq!(left.join(" "), format!("{spared} tidelog.db"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_backup_that_runs_out_of_room_leaves_nothing() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    Contents::fill(&service).await;
    let kept = Database::sqlite();
    let backup = backup(&service.database, &kept.url);
    let mut cramped = Command::new("sh");
    cramped.args(["-c", r#"ulimit -f 8 && exec "$0" "$@""#]);
    fails_saying(cramped.arg(backup.get_program()).args(backup.get_args()), "cannot write").await;
    assert_eq!(files_beside(&kept), [""; 0]);
}
