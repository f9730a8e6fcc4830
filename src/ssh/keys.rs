//! The server's own keys, and the list of those that may log in.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use russh::keys::key::safe_rng;
use russh::keys::ssh_key::{Fingerprint, LineEnding};
use russh::keys::{Algorithm, Certificate, EcdsaCurve, HashAlg, PrivateKey, PublicKey, parse_public_key_base64};

use crate::store::{StoreError, read_text};

/// The Ed25519 key, which clients prefer.
pub fn host_key(folder: &Path) -> Result<PrivateKey, StoreError> {
    read_or_make(folder, "host_key", Algorithm::Ed25519)
}

/// For clients that have only NIST's curves.
pub fn ecdsa_host_key(folder: &Path) -> Result<PrivateKey, StoreError> {
    read_or_make(folder, "host_key_ecdsa", Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 })
}

/// One that cannot be read is never replaced, since every client would then warn of an attack.
fn read_or_make(folder: &Path, name: &str, algorithm: Algorithm) -> Result<PrivateKey, StoreError> {
    let path = folder.join(name);
    if !path.exists() {
        make(&path, algorithm).map_err(StoreError::with(&path))?;
    }
    PrivateKey::from_openssh(read_text(&path)?)
        .map_err(|cause| StoreError::with(&path)(format!("this is not an OpenSSH private key: {cause}")))
}

fn make(path: &Path, algorithm: Algorithm) -> Result<(), Box<dyn std::error::Error>> {
    let key = PrivateKey::random(&mut safe_rng(), algorithm)?;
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
    lines
        .map(|(number, line)| key_on(line).map_err(|why| StoreError::with(path)(format!("line {number} {why}"))))
        .collect()
}

pub fn fingerprints(path: &Path) -> Result<Vec<Fingerprint>, StoreError> {
    Ok(allowed(path)?.iter().map(|key| key.fingerprint(HashAlg::Sha256)).collect())
}

/// A certificate stands for the key in it. The comment is never repeated, since it could hold anything.
fn key_on(line: &str) -> Result<PublicKey, &'static str> {
    let mut words = line.split_whitespace();
    let text = words.by_ref().take(2).collect::<Vec<_>>().join(" ");
    let certified = || Certificate::from_openssh(&text).map(|certificate| certificate.public_key().clone().into());
    let key = certified().or_else(|_| PublicKey::from_openssh(&text));
    let key = key.map_err(|_| "is not a public key, such as `ssh-ed25519 AAAA... comment`")?;
    // Joining files that lack a last line end leaves the next key in the comment.
    let comment = words.take_while(|word| !word.starts_with('#'));
    let mut parts = comment.flat_map(|word| word.split([',', ';', '"', '\'']));
    if parts.any(|part| parse_public_key_base64(part).is_ok() || part.contains("-cert-v01@openssh.com")) {
        return Err("has more than one key; put each on a line of its own");
    }
    Ok(key)
}
