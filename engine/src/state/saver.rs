//! The thread that writes a map's changes to its state file.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem};

use super::file::{StateError, StateFile};
use super::{About, Change, Header, Owner, Row, Written};

/// How long a change may wait. With the time that writing takes, this keeps the loss from a crash
/// under a second.
const INTERVAL: Duration = Duration::from_millis(200);

/// With this many changes queued the thread is woken early to merge them, which keeps the queue in
/// the processor's cache.
const MERGE_AT: usize = 4096;

/// With this many bytes queued the disk is not keeping up.
const BACKLOG_BYTES: usize = 256 << 20;

pub(crate) struct Saver {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    /// Tells the thread that there is work.
    work: Condvar,
    /// Tells the map that a write has ended.
    written: Condvar,
}

#[derive(Default)]
struct Queue {
    /// Whole events only.
    changes: Vec<Change>,
    bytes: usize,
    /// Roughly the size of the batch that could not be written.
    held_bytes: usize,
    /// Some if anything is queued.
    header: Option<Header>,
    flushes_asked: u64,
    flushes_done: u64,
    closing: bool,
    /// Why the last write failed.
    failure: Option<StateError>,
    /// A failure that the host has yet to be told of.
    news: Option<StateError>,
}

/// Changes merged so that each row is written once.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) clear: bool,
    pub(super) header: Option<Header>,
    pub(super) owners: HashMap<Owner, Option<About>, foldhash::fast::RandomState>,
    pub(super) entries: HashMap<Row, Option<Written>, foldhash::fast::RandomState>,
}

impl Batch {
    pub(super) fn absorb(&mut self, changes: &mut Vec<Change>, header: Header) {
        for change in changes.drain(..) {
            match change {
                Change::Entry(row, entry) => drop(self.entries.insert(row, entry)),
                Change::Owner(owner, about) => drop(self.owners.insert(owner, about)),
                Change::Clear => *self = Self { clear: true, ..Self::default() },
            }
        }
        self.header = Some(header);
    }
}

impl Saver {
    pub(super) fn start(file: StateFile) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        let thread =
            thread::Builder::new().name("tussle-save".into()).spawn(move || theirs.run(file))?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// Queues the changes of whole events, and leaves `changes` empty.
    #[inline]
    pub(super) fn push(&self, changes: &mut Vec<Change>, header: Header) {
        let heap_bytes = |change: &Change| match change {
            Change::Entry(_, Some(written)) => written.entry.bytes.len(),
            _ => 0,
        };
        let bytes = size_of_val(&changes[..]) + changes.iter().map(heap_bytes).sum::<usize>();
        let mut queue = self.shared.lock();
        let was_idle = queue.header.replace(header).is_none();
        let was_short = queue.changes.len() < MERGE_AT;
        queue.bytes += bytes;
        queue.changes.append(changes);
        if was_idle || (was_short && queue.changes.len() >= MERGE_AT) {
            drop(queue);
            self.shared.work.notify_one();
        }
    }

    /// Whether so much is waiting that modules must be held back.
    pub(crate) fn is_behind(&self) -> bool {
        let queue = self.shared.lock();
        queue.bytes + queue.held_bytes > BACKLOG_BYTES
    }

    /// Waits until everything queued has been written, or has failed to be.
    pub(crate) fn flush(&self) -> Result<(), StateError> {
        let mut queue = self.shared.lock();
        queue.flushes_asked += 1;
        self.shared.work.notify_one();
        let queue =
            self.shared.written.wait_while(queue, |queue| queue.flushes_done < queue.flushes_asked);
        queue.unwrap_or_else(PoisonError::into_inner).failure.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn take_error(&self) -> Option<StateError> {
        self.shared.lock().news.take()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.shared.lock().closing = true;
        self.shared.work.notify_one();
        if let Some(thread) = self.thread.take() {
            // The thread has already logged whatever went wrong.
            let _ = thread.join();
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, mut file: StateFile) {
        let (mut batch, mut taken) = (Batch::default(), Vec::new());
        let mut write_at = None;
        loop {
            let mut queue = self.wait(&mut write_at);
            mem::swap(&mut queue.changes, &mut taken);
            queue.bytes = 0;
            let (header, flush, closing) =
                (queue.header.take(), queue.flushes_asked, queue.closing);
            let must_write = closing
                || flush > queue.flushes_done
                || write_at.is_some_and(|at| Instant::now() >= at);
            drop(queue);

            if let Some(header) = header {
                batch.absorb(&mut taken, header);
            }
            if must_write {
                // A batch that fails is kept, and tried again with whatever has been added to it.
                let failure = file.write(&batch).err();
                write_at = failure.is_some().then(|| Instant::now() + INTERVAL * 5);
                if failure.is_none() {
                    batch = Batch::default();
                }
                self.report(
                    flush,
                    failure,
                    (batch.entries.len() + batch.owners.len()) * 2 * size_of::<Change>(),
                );
            }
            if closing {
                return;
            }
        }
    }

    /// Sleeps until there is a reason to take the queue.
    fn wait(&self, write_at: &mut Option<Instant>) -> MutexGuard<'_, Queue> {
        let mut queue = self.lock();
        loop {
            if queue.header.is_some() {
                write_at.get_or_insert_with(|| Instant::now() + INTERVAL);
            }
            let sleep = write_at.map_or(Duration::from_secs(3600), |at| {
                at.saturating_duration_since(Instant::now())
            });
            if sleep.is_zero()
                || queue.closing
                || queue.flushes_asked > queue.flushes_done
                || queue.changes.len() >= MERGE_AT
            {
                return queue;
            }
            queue = self.work.wait_timeout(queue, sleep).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn report(&self, flush: u64, failure: Option<StateError>, held_bytes: usize) {
        let mut queue = self.lock();
        queue.held_bytes = held_bytes;
        let was_failing = mem::replace(&mut queue.failure, failure.clone()).is_some();
        queue.flushes_done = flush;
        if !was_failing && failure.is_some() {
            queue.news.clone_from(&failure);
        }
        drop(queue);
        self.written.notify_all();
        match failure {
            Some(error) if !was_failing => {
                tracing::error!("{error}; changes are kept in memory until it can be written")
            }
            None if was_failing => {
                tracing::info!("the state file is being written again, and nothing was lost")
            }
            _ => {}
        }
    }
}
