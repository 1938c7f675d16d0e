//! The SQLite file that holds one map's state.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, params};

use super::saver::Batch;
use super::{
    About, Bytes, Entry, Header, Owner, Row, Saver, Snapshot, State, StoredOwner, StoredTimer,
    StoredValue, Written,
};

/// "Tusl", in the file's header.
const APPLICATION_ID: i64 = 0x5475_736C;

const FORMAT: i64 = 2;

/// An owner is `map`, an integer or a UUID, as text. Unsigned numbers keep their bits.
const SCHEMA: &str = "
    CREATE TABLE header (
        clock INTEGER NOT NULL, random INTEGER NOT NULL, chains INTEGER NOT NULL, checksum INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE owners (
        owner TEXT PRIMARY KEY, kind TEXT NOT NULL, seen INTEGER NOT NULL, unloaded INTEGER,
        checksum INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE entries (
        owner TEXT, module TEXT, timer INTEGER, name TEXT,
        version INTEGER NOT NULL, bytes BLOB NOT NULL, deadline INTEGER, checksum INTEGER NOT NULL,
        rule TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (owner, module, timer, name)
    ) STRICT, WITHOUT ROWID;";

/// Format 1 had no rules. It is migrated by the first write, so that only reading it changes nothing.
const FROM_FORMAT_1: &str =
    "ALTER TABLE entries ADD COLUMN rule TEXT NOT NULL DEFAULT ''; PRAGMA user_version = 2";

/// Why state could not be read or written. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}{message}", path.display(), if path.as_os_str().is_empty() { "" } else { ": " })]
#[non_exhaustive]
pub struct StateError {
    /// Empty for a snapshot that came as bytes or JSON.
    pub path: PathBuf,
    pub kind: StateErrorKind,
    pub message: String,
}

/// The causes of a [`StateError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateErrorKind {
    /// Another map or program has the file open.
    InUse,
    /// It is damaged, or is something else altogether.
    Damaged,
    /// A later Tussle wrote it.
    Newer,
    DiskFull,
    Io,
}

impl StateError {
    pub(super) fn new(path: &Path, kind: StateErrorKind, cause: impl Display) -> Self {
        let what = match kind {
            StateErrorKind::InUse => "the state file is in use by another map or program",
            StateErrorKind::Damaged => "the state is damaged, or is not Tussle's",
            StateErrorKind::Newer => "the state was written by a newer Tussle",
            StateErrorKind::DiskFull => "the disk is full",
            StateErrorKind::Io => "the state file cannot be used",
        };
        Self {
            path: path.to_owned(),
            kind,
            message: format!("{what} ({})", crate::printable(&cause.to_string())),
        }
    }

    pub(super) fn newer(path: &Path, theirs: i64, ours: i64) -> Self {
        Self::new(
            path,
            StateErrorKind::Newer,
            format_args!("its format is {theirs}, and this one reads up to {ours}"),
        )
    }

    fn sqlite(path: &Path, error: rusqlite::Error) -> Self {
        let kind = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StateErrorKind::InUse,
            Some(ErrorCode::DiskFull) => StateErrorKind::DiskFull,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => StateErrorKind::Damaged,
            Some(_) => StateErrorKind::Io,
        };
        Self::new(path, kind, error)
    }
}

pub(super) struct StateFile {
    path: PathBuf,
    connection: Connection,
    format: i64,
}

impl State {
    /// Reads a state file, or makes one, and starts saving to it.
    pub(crate) fn open(path: &Path, seed: u64) -> Result<(Self, Saver), StateError> {
        let (file, mut state) = StateFile::open(path, seed)?;
        state.start_saving();
        Ok((
            state,
            Saver::start(file).map_err(|error| StateError::new(path, StateErrorKind::Io, error))?,
        ))
    }
}

impl StateFile {
    /// Locks the file for as long as this lives, and reads all of it. Nothing is written to a file
    /// that has not been found sound.
    pub(super) fn open(path: &Path, seed: u64) -> Result<(Self, State), StateError> {
        let sqlite = |error| StateError::sqlite(path, error);
        let io = |error| StateError::new(path, StateErrorKind::Io, error);
        // Absolute, so that SQLite gives no meaning to names such as `:memory:` and `file:`.
        let absolute = std::path::absolute(path).map_err(io)?;
        // SQLite would take a file of one byte for an empty one.
        let is_new = absolute.metadata().map_or(true, |file| file.len() == 0);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(absolute, flags).map_err(sqlite)?;
        let configure = |setting, on| connection.set_db_config(setting, on).map_err(sqlite);
        // Closing a file that we refuse must not fold its log into it.
        configure(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        // A file that is not ours could use these to run without end.
        configure(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        configure(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        connection.busy_timeout(Duration::from_millis(250)).map_err(sqlite)?;
        connection
            .execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL")
            .map_err(sqlite)?;

        let number = |pragma| {
            connection.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0)).map_err(sqlite)
        };
        // A crash while the file was first being made leaves a journal, which empties it again.
        let is_new =
            number("page_count")? == 0 && (is_new || path.metadata().map_err(io)?.len() == 0);
        if is_new {
            let (checksum, seed) =
                (Header { random: seed, ..Header::default() }.checksum(), seed as i64);
            let create = format!(
                "BEGIN EXCLUSIVE; {SCHEMA} INSERT INTO header VALUES (0, {seed}, 0, {checksum});
                PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
            );
            connection.execute_batch(&create).map_err(sqlite)?;
        }
        if number("application_id")? != APPLICATION_ID {
            return Err(StateError::new(
                path,
                StateErrorKind::Damaged,
                "it is some other kind of file",
            ));
        }
        let format = number("user_version")?;
        if format > FORMAT {
            return Err(StateError::newer(path, format, FORMAT));
        }
        let snapshot = read(&connection, format).map_err(sqlite)?;
        let mut state = State::default();
        state.restore(
            &snapshot.map_err(|cause| StateError::new(path, StateErrorKind::Damaged, cause))?,
        );
        connection
            .execute_batch("PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT")
            .map_err(sqlite)?;
        configure(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        Ok((Self { path: path.to_owned(), connection, format }, state))
    }

    /// Writes all of a batch or none of it.
    pub(super) fn write(&mut self, batch: &Batch) -> Result<(), StateError> {
        let Some(header) = batch.header else { return Ok(()) };
        write(&mut self.connection, self.format, batch, header)
            .map_err(|error| StateError::sqlite(&self.path, error))?;
        self.format = FORMAT;
        Ok(())
    }
}

fn write(
    connection: &mut Connection,
    format: i64,
    batch: &Batch,
    header: Header,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let run = |sql: &str, params: &[&dyn rusqlite::ToSql]| {
        transaction.prepare_cached(sql)?.execute(params)
    };
    if format < FORMAT {
        transaction.execute_batch(FROM_FORMAT_1)?;
    }
    if batch.clear {
        transaction.execute_batch("DELETE FROM owners; DELETE FROM entries")?;
    }
    run(
        "UPDATE header SET clock = ?, random = ?, chains = ?, checksum = ?",
        params![header.clock as i64, header.random as i64, header.chains, header.checksum()],
    )?;
    for (&owner, about) in &batch.owners {
        let owner = owner_text(owner);
        match about {
            None => run("DELETE FROM owners WHERE owner = ?", params![owner])?,
            Some(about) => run(
                "REPLACE INTO owners VALUES (?, ?, ?, ?, ?)",
                params![
                    owner,
                    about.kind.as_str(),
                    about.seen as i64,
                    about.unloaded.map(u64::cast_signed),
                    about.checksum()
                ],
            )?,
        };
    }
    for (row, entry) in &batch.entries {
        let (owner, module, name) = (owner_text(row.owner), row.module.as_str(), row.name.as_str());
        match entry {
            None => run(
                "DELETE FROM entries WHERE owner = ? AND module = ? AND timer = ? AND name = ?",
                params![owner, module, row.timer, name],
            )?,
            Some(Written { entry, rule }) => {
                let (deadline, checksum) =
                    (entry.deadline.map(u64::cast_signed), entry.checksum(&owner, row, rule));
                run(
                    "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    params![
                        owner,
                        module,
                        row.timer,
                        name,
                        entry.version,
                        &entry.bytes[..],
                        deadline,
                        checksum,
                        rule.as_str()
                    ],
                )?
            }
        };
    }
    transaction.commit()
}

/// The file's contents, or what is wrong with them.
fn read(connection: &Connection, format: i64) -> rusqlite::Result<Result<Snapshot, String>> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Ok(Err(verdict));
    }
    let (header, checksum) =
        connection.query_row("SELECT clock, random, chains, checksum FROM header", [], |row| {
            let unsigned = |index| row.get(index).map(i64::cast_unsigned);
            Ok((
                Header { clock: unsigned(0)?, random: unsigned(1)?, chains: row.get(2)? },
                row.get::<_, u32>(3)?,
            ))
        })?;
    if header.checksum() != checksum {
        return Ok(Err("the checksum of its clock is wrong".into()));
    }
    let mut snapshot =
        Snapshot { clock: header.clock, chains: header.chains, ..Snapshot::empty(header.random) };
    let mut owners = BTreeMap::new();
    let rule = if format < FORMAT { "''" } else { "rule" };
    let mut select = connection.prepare(&format!(
        "SELECT owner, module, timer, name, version, bytes, deadline, entries.checksum,
            kind, seen, unloaded, owners.checksum, {rule}
        FROM entries LEFT JOIN owners USING (owner)",
    ))?;
    let mut rows = select.query([])?;
    while let Some(found) = rows.next()? {
        let text = |index| found.get::<_, String>(index);
        let tick =
            |index| found.get::<_, Option<i64>>(index).map(|tick| tick.map(i64::cast_unsigned));
        let owner = text(0)?;
        let row = Row {
            owner: owner.parse().ok(),
            module: text(1)?.into(),
            timer: found.get(2)?,
            name: text(3)?.into(),
        };
        let entry = Entry {
            version: found.get(4)?,
            bytes: Bytes::new(&found.get::<_, Vec<u8>>(5)?),
            deadline: tick(6)?,
            rule: 0,
        };
        let rule = text(12)?;
        let kind = found.get::<_, Option<String>>(8)?.unwrap_or_default();
        let about = About { kind: kind.into(), seen: tick(9)?.unwrap_or(0), unloaded: tick(10)? };
        // The map itself has no row in `owners`.
        if entry.checksum(&owner, &row, &rule) != found.get::<_, u32>(7)?
            || (row.owner.is_some() && Some(about.checksum()) != found.get(11)?)
        {
            return Ok(Err(format!("the checksum of `{}` of {owner} is wrong", row.name)));
        }
        let Row { owner: id, module, timer, name } = row;
        let stored = owners.entry(id).or_insert_with(|| StoredOwner {
            id,
            kind: about.kind.as_str().into(),
            seen: about.seen,
            unloaded: about.unloaded,
            values: Vec::new(),
            timers: Vec::new(),
        });
        if timer {
            stored.timers.push(StoredTimer::of(module, rule.into(), name, &entry));
        } else {
            stored.values.push(StoredValue::of(module, rule.into(), name, &entry));
        }
    }
    snapshot.owners = owners.into_values().collect();
    Ok(Ok(snapshot))
}

fn owner_text(owner: Owner) -> String {
    owner.map_or("map".into(), |id| id.to_string())
}

/// SQLite checks the shape of its pages, but not what is in a row.
fn checksum(texts: &[&[u8]], numbers: &[Option<u64>]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    texts.iter().for_each(|text| hasher.update(text));
    numbers.iter().for_each(|number| hasher.update(&number.unwrap_or(u64::MAX).to_le_bytes()));
    hasher.finalize()
}

impl Header {
    fn checksum(self) -> u32 {
        checksum(&[], &[self.clock, self.random, self.chains.into()].map(Some))
    }
}

impl About {
    fn checksum(&self) -> u32 {
        checksum(&[self.kind.as_bytes()], &[Some(self.seen), self.unloaded])
    }
}

impl Entry {
    fn checksum(&self, owner: &str, row: &Row, rule: &str) -> u32 {
        let texts = [
            owner.as_bytes(),
            row.module.as_bytes(),
            row.name.as_bytes(),
            &self.bytes,
            rule.as_bytes(),
        ];
        checksum(&texts, &[Some(row.timer.into()), Some(self.version.into()), self.deadline])
    }
}
