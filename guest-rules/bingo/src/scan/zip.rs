//! Reads zipped data packs, within bounds on what they unpack to.

use std::cell::RefCell;

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use zlib_rs::{Inflate, InflateFlush};

const MIB: usize = 1 << 20;

/// The most that one file may unpack to. It must fit in memory beside its zip.
const MAX_FILE: usize = 8 * MIB;

/// The most that all the files read from all zips may unpack to.
pub const ALLOWANCE: usize = 48 * MIB;

/// The inflater slows down when less room than this is left.
const FAST_PATH_ROOM: usize = 260;

pub struct Zip {
    archive: ZipSliceArchive<Vec<u8>>,
    entries: Vec<Entry>,
    /// Kept between files, as making one costs more than a small file does.
    inflater: RefCell<Inflate>,
}

struct Entry {
    path: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    size: u64,
    crc: u32,
}

impl Zip {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        let damaged = |error| format!("this is not a zip file, or is damaged ({error})");
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut entries = Vec::new();
        let mut directory = archive.entries();
        while let Some(record) = directory.next_entry().map_err(damaged)? {
            // The path is only a label, and never reaches a file system.
            let path = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
            entries.push(Entry {
                path: path.trim_start_matches("./").into(),
                place: record.wayfinder(),
                method: record.compression_method(),
                size: record.uncompressed_size_hint(),
                crc: record.crc32(),
            });
        }
        Ok(Self { archive, entries, inflater: Inflate::new(false, 15).into() })
    }

    pub fn paths(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.path).collect()
    }

    /// The file at an index of [`paths`](Self::paths), whose size is taken from `allowance`.
    pub fn unpack(&self, index: usize, allowance: &mut usize) -> Result<Vec<u8>, String> {
        let entry = &self.entries[index];
        let size = usize::try_from(entry.size).ok().filter(|&size| size <= MAX_FILE);
        let size = size.ok_or_else(|| format!("it unpacks to more than {} MiB", MAX_FILE / MIB))?;
        let damaged = || "it is damaged or encrypted".to_owned();
        let packed = self.archive.get_entry(entry.place).map_err(|_| damaged())?.data();
        // Entries can overlap, so the packed size is counted too.
        *allowance = allowance.checked_sub(size.max(packed.len())).ok_or_else(|| {
            format!("the zip files unpack to more than {} MiB in all", ALLOWANCE / MIB)
        })?;
        let bytes = match entry.method {
            CompressionMethod::STORE => packed.to_vec(),
            CompressionMethod::DEFLATE => self.inflate(packed, size),
            _ => return Err("it is packed in a way that the game cannot read: use deflate".into()),
        };
        if rawzip::crc32(&bytes) == entry.crc { Ok(bytes) } else { Err(damaged()) }
    }

    /// At most `size` bytes. Damage shows in the checksum.
    fn inflate(&self, packed: &[u8], size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size + FAST_PATH_ROOM];
        let inflater = &mut *self.inflater.borrow_mut();
        inflater.reset(false);
        _ = inflater.decompress(packed, &mut bytes, InflateFlush::Finish);
        bytes.truncate(size.min(inflater.total_out() as usize));
        bytes
    }
}
