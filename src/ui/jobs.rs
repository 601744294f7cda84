//! Work that is too long for a frame. It runs on a thread of its own, and shows in the status bar.

use std::sync::Arc;
use std::sync::mpsc::{TryRecvError, channel};

use super::Workspace;
use super::workspace::Action;
use crate::assets::Loading;
use crate::editor::on_own_threads;

pub(super) struct Job {
    pub label: String,
    /// Its progress, and the way to cancel it.
    pub loading: Arc<Loading>,
    /// It keeps a panel up to date, and so would only flicker in the status bar.
    is_quiet: bool,
    outcome: Box<dyn FnMut() -> Result<Action, TryRecvError>>,
}

#[derive(Default)]
pub(super) struct Jobs(Vec<Job>);

impl Jobs {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Job> {
        self.0.iter().filter(|job| !job.is_quiet)
    }
}

impl Workspace {
    /// Runs `work` in the background, then `then` with its result, even if the user cancelled.
    pub(super) fn start_job<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&Loading) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let (loading, (sender, receiver)) = (Arc::new(Loading::default()), channel());
        let (progress, context, mut then) = (loading.clone(), self.context.clone(), Some(then));
        std::thread::spawn(move || {
            // After a panic too, the sender must be gone and the window woken to hear of it.
            let work = move || sender.send(on_own_threads(0, || work(&progress)));
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            context.request_repaint();
        });
        let outcome = move || {
            let result = receiver.try_recv()?;
            let then = then.take().ok_or(TryRecvError::Disconnected)?;
            Ok(Box::new(move |workspace: &mut Self| then(workspace, result)) as Action)
        };
        self.jobs.0.push(Job { label: label.into(), loading, is_quiet: false, outcome: Box::new(outcome) });
    }

    /// Like [`Self::start_job`], for work that the user did not ask for. It stays out of the status bar.
    pub(super) fn start_quiet_job<T: Send + 'static>(
        &mut self,
        label: &str,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.start_job(label, |_| work(), then);
        if let Some(job) = self.jobs.0.last_mut() {
            job.is_quiet = true;
        }
    }
}

pub(super) fn poll(workspace: &mut Workspace) {
    for mut job in std::mem::take(&mut workspace.jobs.0) {
        match (job.outcome)() {
            Ok(action) => action(workspace),
            Err(TryRecvError::Empty) => workspace.jobs.0.push(job),
            Err(TryRecvError::Disconnected) => workspace
                .alert(format!("{} failed", job.label), "It met a bug in Multiplane. Your scene is not affected."),
        }
    }
}
