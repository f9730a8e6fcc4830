//! A server's word for a finished run: an OpenSSH signature that follows the last record, and covers every byte before.

use ssh_key::{HashAlg, LineEnding, PrivateKey, PublicKey, SshSig};

/// So that nothing else that the host key signs can pass for a run.
const NAMESPACE: &str = "crowfoot-run";
const OPENING: &str = "\n-----BEGIN SSH SIGNATURE-----";
const LONGEST: usize = 4096;

fn written(signature: &SshSig) -> ssh_key::Result<String> {
    Ok(format!("\n{}", signature.to_pem(LineEnding::LF)?))
}

/// What to add to the end of a run file.
pub fn sign(run: &[u8], key: &PrivateKey) -> ssh_key::Result<Vec<u8>> {
    Ok(written(&key.sign(NAMESPACE, HashAlg::Sha512, run)?)?.into_bytes())
}

/// It may have been cut short.
pub(super) fn begins(bytes: &[u8]) -> bool {
    bytes.iter().zip(OPENING.as_bytes()).all(|(found, wanted)| found == wanted)
}

/// The key's fingerprint, if `rest` is a signature of the run and nothing more.
pub(super) fn signer_of(run: &[u8], rest: &[u8]) -> Option<String> {
    let signature = SshSig::from_pem(rest.strip_prefix(b"\n").filter(|text| text.len() <= LONGEST)?).ok()?;
    let key = PublicKey::from(signature.public_key().clone());
    let is_exact = written(&signature).ok()?.as_bytes() == rest && signature.version() == SshSig::VERSION;
    key.verify(NAMESPACE, run, &signature).ok().filter(|()| is_exact)?;
    Some(key.fingerprint(HashAlg::Sha256).to_string())
}
