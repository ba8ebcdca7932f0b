//! The names of laws that are made at run time.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::formula::check_name;
use crate::text::Mistake;

/// Checks a name, and gives it the lifetime that [`Law::name`](super::Law::name) promises.
///
/// Each distinct name is leaked once, and lives until the program ends.
pub fn keep(name: &str) -> Result<&'static str, Mistake> {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    check_name(name)?;
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let name = kept.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    kept.insert(name);
    Ok(name)
}
