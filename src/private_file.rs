//! Files that hold secrets: databases, backups, exports and tokens.

use std::fs::{File, OpenOptions};

/// Opens for writing. Only its owner may read a file that this creates.
pub fn owner_only() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
