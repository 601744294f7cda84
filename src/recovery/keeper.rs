//! Follows an editor's unsaved work. The editor's thread only copies pointers; another one writes.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Abandoned;
use super::slot::Slot;
use crate::assets::Waker;
use crate::edit::Revision;
use crate::editor::{Editor, Origin, on_own_threads};
use crate::scene::Scene;

enum Order {
    Keep(Box<(Scene, Origin)>),
    Discard,
    Adopt(Slot),
    /// The sender is dropped once all before this is on disk.
    Flush(Sender<()>),
}

#[derive(Default)]
struct Shared {
    /// The writer is writing, or resting after it.
    is_busy: AtomicBool,
    /// A large scene has changed, and waits for the writer before it is copied.
    is_wanted: AtomicBool,
    fault: Mutex<Option<String>>,
}

/// Dropping it leaves what was kept, for the next editor to find.
pub struct Keeper {
    orders: Sender<Order>,
    writer: Option<JoinHandle<()>>,
    shared: Arc<Shared>,
    /// The state that the writer was given last; none if it holds nothing.
    given: Option<(Revision, Origin)>,
}

impl Keeper {
    /// The least time from one write to the next.
    pub const INTERVAL: Duration = Duration::from_secs(1);

    /// `wake` is called from another thread when [`Self::follow`] or [`Self::fault`] has something to do or tell.
    pub fn new(data_folder: &Path, interval: Duration, wake: Waker) -> Self {
        let ((orders, received), shared) = (channel(), Arc::new(Shared::default()));
        let writer =
            Writer { data_folder: data_folder.to_owned(), shared: shared.clone(), wake, slot: None, waiting: None };
        let writer = Some(std::thread::spawn(move || writer.run(&received, interval)));
        Self { orders, writer, shared, given: None }
    }

    /// To be called after the editor may have changed. It costs nothing if it has not.
    pub fn follow(&mut self, editor: &Editor) {
        if self.is_behind(editor) {
            // Set before asking, so that the writer cannot fall idle unnoticed in between.
            self.shared.is_wanted.store(true, SeqCst);
            if !(self.shared.is_busy.load(SeqCst) && editor.is_large()) {
                self.give(editor);
            }
        } else if !editor.is_modified() {
            self.discard();
        }
    }

    /// For an editor that will be out of reach when the writer is next free.
    pub fn follow_at_once(&mut self, editor: &Editor) {
        if self.is_behind(editor) {
            self.give(editor);
        }
    }

    fn is_behind(&self, editor: &Editor) -> bool {
        let is_stale = |given: &(_, _)| given.0 != editor.work_revision() || given.1 != *editor.origin();
        editor.is_modified() && self.given.as_ref().is_none_or(is_stale)
    }

    /// Blocks until the editor's present work is on disk.
    pub fn keep_now(&mut self, editor: &Editor) {
        if editor.is_modified() {
            self.give(editor)
        } else {
            self.discard()
        }
        let (done, waiting) = channel();
        _ = self.orders.send(Order::Flush(done));
        _ = waiting.recv();
    }

    /// Removes what was kept.
    pub fn discard(&mut self) {
        if self.given.take().is_some() {
            _ = self.orders.send(Order::Discard);
        }
    }

    /// Goes on in the folder of recovered work, so that there is no moment at which it is not on disk.
    pub fn adopt(&mut self, work: Abandoned) {
        self.given = Some((Revision::default(), work.origin));
        _ = self.orders.send(Order::Adopt(work.slot));
    }

    /// Why the last write failed.
    pub fn fault(&self) -> Option<String> {
        self.shared.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn give(&mut self, editor: &Editor) {
        self.shared.is_wanted.store(false, SeqCst);
        self.shared.is_busy.store(true, SeqCst);
        self.given = Some((editor.work_revision(), editor.origin().clone()));
        _ = self.orders.send(Order::Keep(Box::new((editor.work(), editor.origin().clone()))));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // With no more orders to come, the writer finishes and lets go of the lock.
        self.orders = channel().0;
        _ = self.writer.take().map(JoinHandle::join);
    }
}

struct Writer {
    data_folder: PathBuf,
    shared: Arc<Shared>,
    wake: Waker,
    slot: Option<Slot>,
    /// The latest work that is not yet written.
    waiting: Option<Box<(Scene, Origin)>>,
}

impl Writer {
    fn run(mut self, orders: &Receiver<Order>, interval: Duration) {
        let mut resting_until: Option<Instant> = None;
        loop {
            let order = match resting_until {
                Some(time) => orders.recv_timeout(time.saturating_duration_since(Instant::now())),
                None => orders.recv().map_err(RecvTimeoutError::from),
            };
            match order {
                Ok(Order::Keep(work)) => self.waiting = Some(work),
                Ok(Order::Discard) => self.move_to(None),
                Ok(Order::Adopt(slot)) => self.move_to(Some(slot)),
                Ok(Order::Flush(_done)) => self.write(),
                Err(RecvTimeoutError::Disconnected) => return self.write(),
                Err(RecvTimeoutError::Timeout) => {
                    resting_until = None;
                    self.shared.is_busy.store(self.waiting.is_some(), SeqCst);
                    if self.waiting.is_none() && self.shared.is_wanted.swap(false, SeqCst) {
                        (self.wake)();
                    }
                }
            }
            if resting_until.is_none() && self.waiting.is_some() {
                resting_until = Some(Instant::now() + interval);
                self.write();
            }
        }
    }

    fn move_to(&mut self, slot: Option<Slot>) {
        self.waiting = None;
        std::mem::replace(&mut self.slot, slot).into_iter().for_each(Slot::remove);
    }

    fn write(&mut self) {
        let Some(work) = self.waiting.take() else { return };
        // The user is probably in the middle of the next edit.
        let fault = on_own_threads(1, || self.try_write(&work.0, &work.1)).err();
        let mut known = self.shared.fault.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut *known, fault).is_none() && known.is_some() {
            (self.wake)();
        }
    }

    fn try_write(&mut self, scene: &Scene, origin: &Origin) -> Result<(), String> {
        // A cleaner may have taken the folder since the last write.
        let slot = match self.slot.take().filter(|slot| slot.file().parent().is_some_and(Path::is_dir)) {
            Some(slot) => slot,
            None => {
                Slot::create(&self.data_folder).map_err(|error| format!("{}: {error}", self.data_folder.display()))?
            }
        };
        self.slot.insert(slot).write(scene, origin).map_err(|error| error.to_string())
    }
}
