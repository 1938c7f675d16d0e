//! A core module's memories and globals as `start` left them, to make new instances from.

use wasmtime::{Instance, Memory, Result, Store, Val};

use super::expose::{GLOBAL, MEMORY};
use crate::imports::Guest;
use crate::imports::MAX_MEMORIES;

const PAGE: usize = 64 << 10;

pub(crate) struct Image {
    memories: Vec<Contents>,
    globals: Vec<Val>,
}

struct Contents {
    length: usize,
    pages: Pages,
}

enum Pages {
    /// Each page that is not all zeros.
    Copied(Vec<Option<Box<[u8]>>>),
    #[cfg(target_os = "linux")]
    Mapped(std::fs::File),
}

fn is_blank(page: &[u8]) -> bool {
    static BLANK: [u8; PAGE] = [0; PAGE];
    *page == BLANK
}

fn memory(instance: Instance, store: &mut Store<Guest>, index: usize) -> Option<Memory> {
    instance.get_memory(store, &format!("{MEMORY}{index}"))
}

impl Image {
    /// None if the module's state was not exposed. One that `is_for_every_call` is worth a file
    /// whatever its size.
    pub(in crate::lanes) fn take(
        instance: Instance,
        store: &mut Store<Guest>,
        is_for_every_call: bool,
    ) -> Option<Self> {
        let memories: Vec<_> =
            (0..MAX_MEMORIES).map_while(|index| memory(instance, store, index)).collect();
        let globals = (0..).map_while(|index| {
            Some(instance.get_global(&mut *store, &format!("{GLOBAL}{index}"))?.get(&mut *store))
        });
        // A module could give these names to exports of its own, and a reference belongs to one store.
        let globals: Vec<_> = globals.collect();
        if memories.is_empty() || globals.iter().any(|global| global.ref_().is_some()) {
            return None;
        }
        let memories = memories
            .iter()
            .map(|memory| Contents::take(memory.data_mut(&mut *store), is_for_every_call));
        Some(Self { memories: memories.collect(), globals })
    }

    /// Makes a new instance of the same module what the old one was.
    pub(super) fn apply(&self, instance: Instance, store: &mut Store<Guest>) -> Result<()> {
        let missing = || wasmtime::format_err!("the image is of another module");
        for (index, contents) in self.memories.iter().enumerate() {
            let memory = memory(instance, store, index).ok_or_else(missing)?;
            let initial = memory.data_size(&*store);
            memory.grow(&mut *store, (contents.length.saturating_sub(initial) / PAGE) as u64)?;
            contents.apply(memory.data_mut(&mut *store), initial)?;
        }
        for (index, value) in self.globals.iter().enumerate() {
            let global = instance.get_global(&mut *store, &format!("{GLOBAL}{index}"));
            global.ok_or_else(missing)?.set(&mut *store, *value)?;
        }
        Ok(())
    }

    /// How many bytes of an instance's memories are its own, and not shared with the image. None if
    /// the system cannot tell.
    pub(in crate::lanes) fn written_bytes(
        &self,
        instance: Instance,
        store: &mut Store<Guest>,
    ) -> Option<u64> {
        let written = |(index, contents): (usize, &Contents)| {
            let memory = memory(instance, store, index)?.data(&*store);
            match contents.pages {
                Pages::Copied(_) => Some(memory.len() as u64),
                #[cfg(target_os = "linux")]
                Pages::Mapped(_) => mapped::written_bytes(memory).ok(),
            }
        };
        self.memories.iter().enumerate().map(written).sum()
    }
}

impl Contents {
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    fn take(memory: &mut [u8], is_for_every_call: bool) -> Self {
        let length = memory.len();
        #[cfg(target_os = "linux")]
        if (is_for_every_call || length > mapped::WORTH_A_FILE)
            && let Ok(file) = mapped::share(memory)
        {
            return Self { length, pages: Pages::Mapped(file) };
        }
        let pages = memory.chunks(PAGE).map(|page| (!is_blank(page)).then(|| page.into()));
        Self { length, pages: Pages::Copied(pages.collect()) }
    }

    /// Past its `initial` bytes, the memory is all zeros.
    fn apply(&self, memory: &mut [u8], initial: usize) -> Result<()> {
        match &self.pages {
            Pages::Copied(pages) => {
                for (index, (page, kept)) in memory.chunks_mut(PAGE).zip(pages).enumerate() {
                    match kept {
                        Some(kept) => page.copy_from_slice(kept),
                        None if index * PAGE < initial && !is_blank(page) => page.fill(0),
                        None => {}
                    }
                }
            }
            #[cfg(target_os = "linux")]
            Pages::Mapped(file) => mapped::overlay(memory, file, 0)?,
        }
        Ok(())
    }
}

/// A large memory is kept in a file in RAM, which instances map copy-on-write. It is then held once,
/// and a rebuild takes the same time whatever its size.
#[cfg(target_os = "linux")]
mod mapped {
    use std::fs::File;
    use std::io;
    use std::os::unix::fs::FileExt;

    use rustix::fs::{MemfdFlags, memfd_create};
    use rustix::mm::{MapFlags, ProtFlags, mmap};

    /// Less is copied in under a millisecond, and a process may have few files open.
    pub(super) const WORTH_A_FILE: usize = 4 << 20;

    /// Moves a memory's bytes into a file, a piece at a time so that they are never held twice.
    pub(super) fn share(memory: &mut [u8]) -> io::Result<File> {
        let file = File::from(memfd_create("tussle-image", MemfdFlags::CLOEXEC)?);
        file.set_len(memory.len() as u64)?;
        for (index, piece) in memory.chunks_mut(WORTH_A_FILE).enumerate() {
            let pages =
                piece.chunks(super::PAGE).zip((index * WORTH_A_FILE..).step_by(super::PAGE));
            for (page, offset) in pages.filter(|(page, _)| !super::is_blank(page)) {
                file.write_all_at(page, offset as u64)?;
            }
            overlay(piece, &file, (index * WORTH_A_FILE) as u64)?;
        }
        Ok(file)
    }

    /// The bytes in the pages of a memory that are no longer the file's. A page that has only been
    /// read counts for a sixteenth, as Linux maps those that many at a time.
    pub(super) fn written_bytes(memory: &[u8]) -> io::Result<u64> {
        const IS_PRESENT: u64 = 1 << 63;
        const IS_FILES: u64 = 1 << 61;
        let page = rustix::param::page_size();
        let mut entries = vec![[0; 8]; memory.len() / page];
        let first = memory.as_ptr().addr() / page * 8;
        File::open("/proc/self/pagemap")?
            .read_exact_at(entries.as_flattened_mut(), first as u64)?;
        let present =
            entries.into_iter().map(u64::from_ne_bytes).filter(|entry| entry & IS_PRESENT != 0);
        Ok(present.map(|entry| if entry & IS_FILES == 0 { page } else { page / 16 } as u64).sum())
    }

    /// Makes part of a guest's memory a private view of the file, which must be long enough.
    #[allow(unsafe_code)] // wasmtime maps an image only into memory as a module's own file has it.
    pub(super) fn overlay(memory: &mut [u8], file: &File, offset: u64) -> io::Result<()> {
        let (access, kind) =
            (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::FIXED);
        // SAFETY: `memory` is whole pages of a mapping that wasmtime made for this one memory, and
        // that it only ever grows, copies or unmaps. Nothing else refers to them while we borrow
        // them. They stay readable and writable, and the file is never written there again, so this
        // is the same as writing to them.
        unsafe { mmap(memory.as_mut_ptr().cast(), memory.len(), access, kind, file, offset) }?;
        Ok(())
    }
}
