fn main() -> std::process::ExitCode {
    moodswarm::cli::main()
}
