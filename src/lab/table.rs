//! CSV that is safe to open in a spreadsheet.

/// A user's text as a cell. One that a spreadsheet would take for a formula gets an apostrophe first.
pub fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Keeps the kind of a failed write, by which a closed pipe is known.
pub fn io_error(error: csv::Error) -> std::io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => std::io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Adds a column for a unit emotion. Where its name is taken, it is `unit_` and the name.
pub fn add_heading(headings: &mut Vec<String>, taken: &[&str], name: &str) -> String {
    let mut heading = name.to_owned();
    while taken.contains(&&*heading) || headings.contains(&heading) {
        heading = format!("unit_{heading}");
    }
    headings.push(text(&heading));
    heading
}
