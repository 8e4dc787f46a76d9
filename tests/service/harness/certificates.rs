//! A new authority, and a certificate that it has signed for 127.0.0.1. Needs `openssl`.

use std::process::Command;

use tempfile::TempDir;

use super::succeeds;

/// The paths of PEM files.
pub struct Certificates {
    pub authority: String,
    pub chain: String,
    pub key: String,
    _folder: TempDir,
}

impl Certificates {
    pub async fn new() -> Self {
        Self::made_by(
            "-subj /CN=server -keyout key.pem -out chain.pem -CA authority.pem -CAkey authority.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
        )
        .await
    }

    /// `server` is the options of `openssl req` that write `key.pem` and `chain.pem`.
    pub async fn made_by(server: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let new = "req -x509 -days 2 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        for details in ["-subj /CN=authority -keyout authority.key -out authority.pem", server] {
            let words = new.split(' ').chain(details.split(' '));
            succeeds(Command::new("openssl").args(words).current_dir(&folder)).await;
        }
        let [authority, chain, key] = ["authority.pem", "chain.pem", "key.pem"]
            .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
        Self { authority, chain, key, _folder: folder }
    }
}
