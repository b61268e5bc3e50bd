//! Arguments that may be negative numbers, such as `-1,234`, and so must allow a hyphen.

pub(crate) fn is_flag(text: &str) -> bool {
    text.strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c == '-' || c.is_alphabetic()))
}

/// Keeps a mistyped flag from being taken as input.
pub(crate) fn not_a_flag(text: &str) -> Result<String, &'static str> {
    if is_flag(text) { Err("there is no such flag") } else { Ok(text.into()) }
}
