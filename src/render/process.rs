//! Settings of the whole process that suit the graphics drivers.

/// For a program's first line. The editor and the commands work without it.
///
/// # Safety
///
/// No other thread may exist yet.
pub unsafe fn prepare_process() {
    // With no desktop, Mesa's device chooser prints errors about Wayland on every start. wgpu chooses for itself.
    if cfg!(unix) && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // A software rasteriser frees tens of megabytes after each frame. By default glibc hands them to the kernel and
    // faults them in again, which takes a seventh of a frame of 100,000 sprites.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread can be allocating.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
    }
}
