//! Commands that run to their end, while the test's own servers go on.

use std::{
    process::{Command, Output, Stdio},
    time::Duration,
};

use super::patiently;

async fn output(command: &mut Command) -> (bool, String) {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let child = child.unwrap_or_else(|why| panic!("cannot run {:?}: {why}", command.get_program()));
    let waiting = tokio::task::spawn_blocking(|| child.wait_with_output());
    let Output { status, stdout, stderr } = patiently("its end", waiting).await.unwrap().unwrap();
    (status.success(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// Returns its standard output, and then its standard error.
pub async fn succeeds(command: &mut Command) -> String {
    let (succeeded, said) = output(command).await;
    assert!(succeeded, "{:?} failed: {said}", command.get_args());
    said
}

/// Asserts that it fails with these words, and returns all that it said.
pub async fn fails_saying(command: &mut Command, words: &str) -> String {
    let (succeeded, said) = output(command).await;
    assert!(!succeeded && said.contains(words), "expected a failure with {words:?}, got: {said}");
    said
}

/// Waits for a condition that nothing announces.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    patiently(what, polling).await;
}
