fn main() -> std::process::ExitCode {
    // With no desktop, Mesa's device chooser prints errors about Wayland on every start. wgpu chooses for itself.
    if cfg!(unix) && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    #[cfg(feature = "ui")]
    return multiplane::cli::run(multiplane::ui::run);
    #[cfg(not(feature = "ui"))]
    multiplane::cli::run(|_| Err("this build has no editor; see `multiplane --help` for its commands".into()))
}
