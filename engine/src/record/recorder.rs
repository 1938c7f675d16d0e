//! Writes a recording, on a thread of its own.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use serde::Serialize;
use smol_str::SmolStr;

use super::{FORMAT, Frame, Intervention, MAGIC, RecordingError};
use crate::environment::Environment;
use crate::{Entity, Event, Limits, MapOptions, Outcome, Snapshot};

/// With this many frames waiting for the disk, the map waits too.
const BACKLOG: usize = 16_384;

/// A frame that is still to be made, so that the dear ones are made off the game thread.
type Job = Box<dyn FnOnce() -> Frame + Send>;

pub(crate) struct Recorder {
    path: PathBuf,
    jobs: Option<SyncSender<Job>>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Recorder {
    pub(crate) fn create(path: &Path, limits: &Limits) -> Result<Self, RecordingError> {
        let io = |error| RecordingError::io(path, error);
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start))
                .map_err(io)?;
            if !MAGIC.starts_with(&start) {
                return Err(RecordingError::io(
                    path,
                    "this file is not a recording, so it will not be overwritten",
                ));
            }
        }
        let (file, name) = (create_private(path).map_err(io)?, path.to_owned());
        let (jobs, inbox) = mpsc::sync_channel(BACKLOG);
        let run = move || {
            write(file, &inbox).inspect_err(|error| {
                tracing::error!("{}: the recording has stopped: {error}", name.display())
            })
        };
        let thread = thread::Builder::new().name("tussle-record".into()).spawn(run).map_err(io)?;
        let recorder = Self { path: path.to_owned(), jobs: Some(jobs), thread: Some(thread) };
        let limits = json(limits);
        recorder.send(|| Frame::Limits(limits));
        Ok(recorder)
    }

    fn send(&self, job: impl FnOnce() -> Frame + Send + 'static) {
        if let Some(jobs) = &self.jobs {
            // If the thread has stopped it has logged why, and `finish` says so too.
            let _ = jobs.send(Box::new(job));
        }
    }

    pub(crate) fn rules(&self, context: &Arc<Environment>, only: Option<SmolStr>) {
        let context = Arc::clone(context);
        self.send(move || {
            let (facts, grants) = (Arc::clone(&context.facts), context.grants.clone());
            let options =
                MapOptions { facts, grants, text: context.text_form, ..MapOptions::default() };
            Frame::Rules { files: context.files.frozen(), options: json(&options), only }
        });
    }

    pub(crate) fn state(&self, snapshot: Snapshot, unstored: impl Serialize + Send + 'static) {
        self.send(move || Frame::State {
            snapshot: snapshot.to_bytes(),
            unstored: json(&unstored),
        });
    }

    pub(crate) fn event(
        &self,
        event: &Event,
        outcome: &Outcome,
        interventions: Vec<(u32, Intervention)>,
    ) {
        let (event, outcome) = (json(event), outcome.to_json());
        self.send(move || Frame::Event { event, outcome, interventions: json(&interventions) });
    }

    pub(crate) fn sight(&self, entities: Vec<Entity>) {
        self.send(move || Frame::Sight(json(&entities)));
    }

    /// Waits until everything is written.
    pub(crate) fn finish(mut self) -> Result<(), RecordingError> {
        self.join().map_err(|error| RecordingError::io(&self.path, error))
    }

    /// Lets the thread finish by itself.
    pub(crate) fn detach(mut self) {
        self.thread = None;
    }

    fn join(&mut self) -> io::Result<()> {
        self.jobs = None;
        self.thread
            .take()
            .map_or(Ok(()), |thread| thread.join().unwrap_or(Err(io::ErrorKind::Other.into())))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.join(); // The thread has logged any error.
    }
}

/// An empty file that only its owner can read. On Windows it has its folder's permissions.
fn create_private(path: &Path) -> io::Result<File> {
    // A file that is there already may be open to others, or held open by them.
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        std::fs::remove_file(path)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn write(file: File, jobs: &Receiver<Job>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    out.write_all(MAGIC)?;
    out.write_all(&FORMAT.to_le_bytes())?;
    while let Ok(first) = jobs.recv() {
        for job in [first].into_iter().chain(jobs.try_iter()) {
            let frame = postcard::to_stdvec(&job()).map_err(io::Error::other)?;
            let length = u32::try_from(frame.len()).map_err(io::Error::other)?;
            out.write_all(
                [length, !length, crc32fast::hash(&frame)].map(u32::to_le_bytes).as_flattened(),
            )?;
            out.write_all(&frame)?;
        }
        // Whenever there is a pause, so that a crash loses next to nothing.
        out.flush()?;
    }
    Ok(())
}
