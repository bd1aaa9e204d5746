#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    moodswarm::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    moodswarm::cli::browser::report_panics();
}
