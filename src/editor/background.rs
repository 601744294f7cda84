/// Runs `work`, and whatever it does in parallel, on threads of its own, which leave `spare_cores` idle if they can.
///
/// In the shared pool, a long job would hold up the parallel work of every frame.
pub fn on_own_threads<T: Send>(spare_cores: usize, work: impl FnOnce() -> T + Send) -> T {
    let threads = rayon::current_num_threads().saturating_sub(spare_cores).max(1);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}
