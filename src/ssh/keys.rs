//! The server's own key, and the list of those that may log in.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use russh::keys::key::safe_rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey, PublicKey};

use crate::store::{StoreError, read_text};

/// Made on the first start. One that cannot be read is never replaced, since every client would then cry foul.
pub fn host_key(folder: &Path) -> Result<PrivateKey, StoreError> {
    let path = folder.join("host_key");
    if !path.exists() {
        make(&path).map_err(StoreError::with(&path))?;
    }
    PrivateKey::from_openssh(read_text(&path)?)
        .map_err(|cause| StoreError::with(&path)(format!("this is not an OpenSSH private key: {cause}")))
}

fn make(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519)?;
    let draft = path.with_extension("new");
    let mut file = OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    file.sync_all()?;
    Ok(fs::rename(draft, path)?)
}

/// One public key a line. The options of an `authorized_keys` file are refused, since they would not be obeyed.
pub fn allowed(path: &Path) -> Result<Vec<PublicKey>, StoreError> {
    let text = read_text(path)?;
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let key = |(number, line): (usize, &str)| {
        PublicKey::from_openssh(&line.split_whitespace().take(2).collect::<Vec<_>>().join(" ")).map_err(|_| {
            StoreError::with(path)(format!("line {number} is not a public key, such as `ssh-ed25519 AAAA... comment`"))
        })
    };
    lines.map(key).collect()
}
