use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::HashMap;

/// Few threads, since each may hold a whole decoded picture; and none that the scene's own files wait for.
static WORKERS: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(2).build().ok());

/// Values that are made in the background when they are asked for, of which only the latest used are kept.
///
/// Little is ever queued, so a list that asks in every frame for what is in sight never waits for what it scrolled past.
pub struct OnDemand<K, V> {
    slots: HashMap<K, Slot<V>>,
    capacity: usize,
    requests: u64,
    running: Arc<AtomicUsize>,
}

struct Slot<V> {
    /// Holds `None` if making it panicked.
    value: Arc<OnceLock<Option<V>>>,
    last_request: u64,
}

impl<K: Clone + Eq + Hash, V: Send + Sync + 'static> OnDemand<K, V> {
    const MAX_RUNNING: usize = 12;

    pub fn new(capacity: usize) -> Self {
        Self { slots: HashMap::default(), capacity, requests: 0, running: Arc::default() }
    }

    /// The value, if it is ready. If it is to be made now, `prepare` gives the work, and what to call once that is done.
    pub fn get<Make, Wake>(&mut self, key: &K, prepare: impl FnOnce() -> (Make, Wake)) -> Option<&V>
    where
        Make: FnOnce() -> V + Send + 'static,
        Wake: FnOnce() + Send + 'static,
    {
        self.requests += 1;
        if !self.slots.contains_key(key) && self.running.load(Ordering::Acquire) < Self::MAX_RUNNING {
            self.make_room();
            let (value, running, (make, wake)) = (Arc::new(OnceLock::new()), self.running.clone(), prepare());
            self.slots.insert(key.clone(), Slot { value: value.clone(), last_request: 0 });
            running.fetch_add(1, Ordering::AcqRel);
            let job = move || {
                value.get_or_init(|| catch_unwind(AssertUnwindSafe(make)).ok());
                running.fetch_sub(1, Ordering::AcqRel);
                wake();
            };
            match &*WORKERS {
                Some(workers) => workers.spawn_fifo(job),
                None => job(),
            }
        }
        let slot = self.slots.get_mut(key)?;
        slot.last_request = self.requests;
        slot.value.get()?.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.load(Ordering::Acquire) > 0
    }

    /// Drops the finished values that are out of date.
    pub fn forget(&mut self, is_stale: impl Fn(&V) -> bool) {
        self.slots.retain(|_, slot| !slot.value.get().and_then(Option::as_ref).is_some_and(&is_stale));
    }

    fn make_room(&mut self) {
        if self.slots.len() >= self.capacity {
            let oldest = self.slots.values().map(|slot| slot.last_request).min();
            self.slots.retain(|_, slot| Some(slot.last_request) != oldest);
        }
    }
}
