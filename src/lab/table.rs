//! CSV that is safe to open in a spreadsheet.

/// A user's text as a cell. One that a spreadsheet would take for a formula gets an apostrophe first.
pub fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
