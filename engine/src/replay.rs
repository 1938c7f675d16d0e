//! Plays a recording.

use std::path::Path;

use crate::map::RecordedInterventions;
use crate::record::{Frame, FrameReader, Intervention, RecordingError};
use crate::{
    Engine, Entity, Event, Fault, Limits, Map, MapOptions, MapSource, Outcome, Settings, Snapshot,
    Stats,
};

/// The events of a recording, each played again as it is read.
///
/// A recording that was cut short by a crash plays up to its last whole event.
pub struct Replay {
    frames: FrameReader,
    engine: Engine,
    options: MapOptions,
    map: Map,
    /// Whether the rules are another map's, so that what happened to the recorded ones is moot.
    is_against: bool,
    played: u64,
    lowered: Vec<&'static str>,
    explains: bool,
}

/// One event of a [`Replay`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayStep {
    /// Counting from 1.
    pub index: u64,
    pub event: Event,
    /// The outcome that it had, as JSON, with no trace.
    pub recorded: String,
    pub replayed: Outcome,
    /// The recorded faults that had to be imposed, because they did not happen again by themselves.
    pub unreproduced: Vec<Fault>,
    /// Whether it is a command whose arguments a module saw, and which were not recorded because no
    /// module named the command. Its outcome may then differ, and so may later ones.
    pub lacks_arguments: bool,
    /// Those whom the host saw around fighting players, since the event before.
    pub seen: Vec<Entity>,
}

impl ReplayStep {
    /// Whether the outcome is the one that was recorded.
    pub fn is_same(&self) -> bool {
        Outcome { trace: Vec::new(), ..self.replayed.clone() }.to_json() == self.recorded
    }
}

impl Replay {
    /// Opens a recording and starts the modules in it, under the limits that they had or the
    /// engine's, whichever are lower.
    pub fn open(engine: &Engine, path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        Self::open_within(engine, path.as_ref(), Some(&engine.settings().limits))
    }

    /// Like [`open`](Self::open), under the recorded limits however high they are. A recording from
    /// a stranger may then take any time or memory.
    pub fn open_trusted(engine: &Engine, path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        Self::open_within(engine, path.as_ref(), None)
    }

    fn open_within(
        engine: &Engine,
        path: &Path,
        most: Option<&Limits>,
    ) -> Result<Self, RecordingError> {
        let mut frames = FrameReader::open(path)?;
        let (Some(Frame::Limits(limits)), Some(Frame::Rules { files, options, only })) =
            (frames.next()?, frames.next()?)
        else {
            return Err(frames.damaged("it ends before its modules do"));
        };
        let mut recorded: Limits = frames.json(&limits)?;
        let mut limits = recorded.at_most(most.unwrap_or(&recorded));
        let lowered = Limits::NAMES
            .iter()
            .copied()
            .filter(|name| limits.by_name(name) != recorded.by_name(name));
        let lowered = lowered.collect();
        let engine = match limits == engine.settings().limits {
            true => engine.clone(),
            false => Engine::new(Settings { limits, ..engine.settings().clone() })?,
        };
        // Only these are taken, so that a recording cannot name a file to write.
        let MapOptions { facts, grants, text, .. } = frames.json(&options)?;
        let options = MapOptions {
            facts,
            grants,
            text,
            wait_for_rebuilds: true,
            is_replay: true,
            ..MapOptions::default()
        };
        let mut map = engine.open(MapSource::in_memory(files), options.clone())?;
        only.inspect(|id| map.isolate(id));
        Ok(Self {
            frames,
            engine,
            options,
            map,
            is_against: false,
            played: 0,
            lowered,
            explains: false,
        })
    }

    /// The limits that were higher when it was recorded. Outcomes may differ for that reason.
    pub fn lowered_limits(&self) -> &[&'static str] {
        &self.lowered
    }

    /// Plays the events under another map's rules, from the recorded state. The recorded reloads,
    /// faults and rests are then left out. Call it before the first event is played.
    pub fn against(mut self, source: impl Into<MapSource>) -> Result<Self, RecordingError> {
        (self.map, self.is_against) = (self.engine.open(source, self.options.clone())?, true);
        Ok(self)
    }

    /// Has the events from now on [explained](Event::explain), or no longer.
    pub fn explain(&mut self, explains: bool) {
        self.explains = explains;
    }

    /// The map as it is after the last event.
    pub fn rules(&self) -> &Map {
        &self.map
    }

    /// Whether the recording has turned out to end in the middle of a frame.
    pub fn is_torn(&self) -> bool {
        self.frames.is_torn
    }

    /// What the modules have cost so far.
    pub fn stats(&self) -> Stats {
        self.map.stats()
    }

    fn step(&mut self) -> Result<Option<ReplayStep>, RecordingError> {
        let mut seen = Vec::new();
        while let Some(frame) = self.frames.next()? {
            match frame {
                Frame::Sight(entities) => seen.extend(self.frames.json::<Vec<Entity>>(&entities)?),
                Frame::Limits(_) => return Err(self.frames.damaged("its frames are out of order")),
                Frame::Rules { .. } if self.is_against => {}
                Frame::Rules { files, .. } => {
                    self.map.reload_from(MapSource::in_memory(files));
                    self.map.wait_for_reload()?;
                }
                Frame::State { snapshot, unstored } => {
                    let snapshot = Snapshot::from_bytes(&snapshot)
                        .map_err(|error| self.frames.damaged(error))?;
                    self.map.resume(&snapshot, self.frames.json(&unstored)?);
                }
                Frame::Event { event, outcome: recorded, interventions } => {
                    let mut event = Event::from_trusted_json(&event)
                        .map_err(|error| self.frames.damaged(error))?;
                    event.explain |= self.explains;
                    let imposed = RecordedInterventions::new(self.frames.json(&interventions)?);
                    let lacks_arguments =
                        imposed.at(0).any(|it| matches!(it, Intervention::ArgumentsLeftOut));
                    self.map.recorded = Some(if self.is_against {
                        RecordedInterventions::default()
                    } else {
                        imposed
                    });
                    let replayed =
                        self.map.handle(&event).map_err(|error| self.frames.damaged(error))?;
                    let unreproduced = self.map.recorded.take().unwrap_or_default().unreproduced;
                    self.played += 1;
                    return Ok(Some(ReplayStep {
                        index: self.played,
                        event,
                        recorded,
                        replayed,
                        unreproduced,
                        lacks_arguments,
                        seen,
                    }));
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Replay {
    type Item = Result<ReplayStep, RecordingError>;

    /// The next event. There are none after an error.
    fn next(&mut self) -> Option<Self::Item> {
        self.step().inspect_err(|_| self.frames.close()).transpose()
    }
}
