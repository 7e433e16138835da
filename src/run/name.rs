//! Engines' names, as people type them.

/// `text` as an engine's name is written: in lower case, with `_` for `-` and no space around it.
pub(crate) fn plain_name(text: &str) -> String {
    text.trim().to_ascii_lowercase().replace('-', "_")
}
