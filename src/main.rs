fn main() -> std::process::ExitCode {
    #[cfg(feature = "ui")]
    return multiplane::cli::run(multiplane::ui::run);
    #[cfg(not(feature = "ui"))]
    multiplane::cli::run(|_| Err("this build has no editor; see `multiplane --help` for its commands".into()))
}
