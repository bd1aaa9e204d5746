//! Lines for the person at the terminal, or in a browser's console.

use std::fmt::Arguments;

/// As `eprintln!`, but a closed terminal or pipe loses only the line.
macro_rules! notify {
    ($($text:tt)*) => {
        $crate::base::write_line(format_args!($($text)*))
    };
}
pub(crate) use notify;

pub(crate) fn write_line(line: Arguments) {
    #[cfg(target_family = "wasm")]
    super::page::log(&line.to_string());
    #[cfg(not(target_family = "wasm"))]
    let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{line}\n"));
}
