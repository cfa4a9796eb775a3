//! Confining a user's code with Linux's Landlock.

use pyo3::prelude::*;
use std::path::PathBuf;

/// From now on this thread, and each process that it starts, writes only under `writable`. As far as the
/// kernel allows, it also opens no connection and signals nothing outside. False if nothing is enforced.
#[pyfunction]
pub fn confine_thread(writable: Vec<PathBuf>) -> bool {
    restrict(&writable).unwrap_or(false)
}

#[cfg(target_os = "linux")]
fn restrict(writable: &[PathBuf]) -> Result<bool, landlock::RulesetError> {
    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr};
    use landlock::{RulesetStatus, Scope, path_beneath_rules};

    let abi = ABI::V10;
    let writing = AccessFs::from_write(abi);
    let status = Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(writable, writing & !(AccessFs::MakeChar | AccessFs::MakeBlock)))?
        .restrict_self()?;
    Ok(status.ruleset != RulesetStatus::NotEnforced)
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &[PathBuf]) -> Result<bool, std::convert::Infallible> {
    Ok(false)
}
