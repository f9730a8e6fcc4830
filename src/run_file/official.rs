//! Which rule data is the game's own.

use sha2::{Digest, Sha256};

use crate::rules::Rules;

/// The fingerprint of every released set of rules. A release adds its own and removes none. This is a list, and not
/// simply whatever is built in, so that a game rebuilt with other numbers does not vouch for them.
const OFFICIAL: [&str; 1] = ["caf73f8cf305374e51c40f03cc5e8f97a53d24a512abe57a2b51e8c4d11f6677"];

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Rules {
    /// SHA-256 over each file's name and text, whatever its line ends.
    pub fn fingerprint(&self) -> String {
        self.fingerprint.get_or_init(|| self.digest()).clone()
    }

    fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for part in self.files().into_iter().flat_map(|(name, text)| [name, text]) {
            let part = part.replace('\r', "");
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        hex(&hash.finalize())
    }

    pub fn are_official(&self) -> bool {
        OFFICIAL.contains(&self.fingerprint().as_str())
    }
}

#[test]
fn the_built_in_rules_are_on_the_list() {
    let rules = Rules::built_in();
    assert!(rules.are_official(), "data/ has changed: its fingerprint is now {}", rules.fingerprint());
}
