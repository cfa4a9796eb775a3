//! How long a term takes, roughly. Only progress depends on it.

use super::share::Share;

pub fn per_term(share: &Share) -> u64 {
    let _ = share;
    1
}
