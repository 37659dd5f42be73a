//! Which names a slot may have. The rules are the same everywhere, so saves move between systems.

use crate::error::{Error, ErrorKind, Result};

/// Leaves room for a backup's ending within the 255 bytes that file systems allow.
const MAX_BYTES: usize = 200;

/// Refuses a bad name. `role` says what it was to name.
pub(super) fn check(role: &str, name: &str) -> Result<()> {
    let Some(objection) = objection(name) else { return Ok(()) };
    let shown: String = name.chars().take(MAX_BYTES).collect();
    Err(Error::new(ErrorKind::BadSlotName, format!("{shown:?} cannot name a {role}: {objection}")))
}

/// Why `name` cannot name a file inside a folder on every system, if it cannot.
pub(super) fn objection(name: &str) -> Option<String> {
    let is_forbidden = |c: &char| c.is_control() || r#"/\<>:"|?*"#.contains(*c);
    if name.is_empty() {
        Some("it is empty".into())
    } else if name.len() > MAX_BYTES {
        Some(format!("it is longer than {MAX_BYTES} bytes"))
    } else if let Some(forbidden) = name.chars().find(is_forbidden) {
        Some(format!("it contains {forbidden:?}"))
    } else if name.starts_with(['.', ' ']) || name.ends_with(['.', ' ']) {
        Some("it starts or ends with a dot or a space".into())
    } else if is_device(name) {
        Some("Windows keeps that name for a device".into())
    } else {
        None
    }
}

/// Windows ignores case, and anything after the first dot.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    match stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT")) {
        Some(port) => matches!(port.parse(), Ok('0'..='9' | '¹' | '²' | '³')),
        None => matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$"),
    }
}
