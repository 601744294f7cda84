fn main() -> std::process::ExitCode {
    // SAFETY: this is the only thread so far.
    unsafe { multiplane::render::prepare_process() };
    #[cfg(feature = "ui")]
    return multiplane::cli::run(multiplane::ui::run);
    #[cfg(not(feature = "ui"))]
    multiplane::cli::run(|_| Err("this build has no editor; see `multiplane --help` for its commands".into()))
}
