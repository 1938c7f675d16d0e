//! Reads a recording's frames.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::{FORMAT, Frame, MAGIC, RecordingError};

pub(crate) struct FrameReader {
    path: PathBuf,
    /// None once it has ended.
    file: Option<BufReader<File>>,
    pub(crate) is_torn: bool,
}

impl FrameReader {
    pub(crate) fn open(path: &Path) -> Result<Self, RecordingError> {
        let file = File::open(path).map_err(|error| RecordingError::io(path, error))?;
        let mut frames =
            Self { path: path.to_owned(), file: Some(BufReader::new(file)), is_torn: false };
        let start = frames.read(MAGIC.len() as u32 + 4)?;
        match start
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.try_into().ok())
            .map(u32::from_le_bytes)
        {
            Some(..=FORMAT) => Ok(frames),
            Some(format) => Err(RecordingError::Newer { path: frames.path, format }),
            None => Err(frames.damaged("it does not begin as one")),
        }
    }

    /// Gives no more frames.
    pub(crate) fn close(&mut self) {
        self.file = None;
    }

    /// Up to this many bytes. A length that lies costs no more memory than the file is long.
    fn read(&mut self, length: u32) -> Result<Vec<u8>, RecordingError> {
        let mut bytes = Vec::new();
        if let Some(file) = &mut self.file {
            file.take(length.into())
                .read_to_end(&mut bytes)
                .map_err(|error| RecordingError::io(&self.path, error))?;
        }
        Ok(bytes)
    }

    pub(crate) fn next(&mut self) -> Result<Option<Frame>, RecordingError> {
        let head = self.read(12)?;
        let Ok(words) = <[[u8; 4]; 3]>::try_from(head.as_chunks().0) else {
            self.is_torn |= !head.is_empty();
            return Ok(None);
        };
        let [length, complement, checksum] = words.map(u32::from_le_bytes);
        let body = if length == !complement { self.read(length)? } else { Vec::new() };
        if !body.is_empty() && crc32fast::hash(&body) == checksum {
            return postcard::from_bytes(&body).map(Some).map_err(|error| self.damaged(error));
        }
        // A crash leaves a last frame that is short or, on some file systems, zeros.
        let mut rest = self.file.iter_mut().flat_map(Read::bytes);
        if rest.any(|byte| !matches!(byte, Ok(0))) {
            return Err(self.damaged("a frame's checksum is wrong"));
        }
        (self.file, self.is_torn) = (None, true);
        Ok(None)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, json: &str) -> Result<T, RecordingError> {
        serde_json::from_str(json).map_err(|error| self.damaged(error))
    }

    pub(crate) fn damaged(&self, cause: impl std::fmt::Display) -> RecordingError {
        RecordingError::damaged(&self.path, cause)
    }
}
