//! Lines for the person at the terminal.

/// As `eprintln!`, but a closed terminal or pipe loses only the line.
macro_rules! notify {
    ($($text:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($text)*);
    }};
}
pub(crate) use notify;
