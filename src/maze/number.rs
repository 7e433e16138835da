//! Numbers as pictures and reports write them.

/// `number` to `decimals` places, with commas between the thousands.
pub(super) fn grouped(number: f64, decimals: usize) -> String {
    let mut text = format!("{number:.decimals$}");
    let mut end = text.find('.').unwrap_or(text.len());
    while end > 3 + usize::from(number < 0.0) {
        end -= 3;
        text.insert(end, ',');
    }
    text
}
