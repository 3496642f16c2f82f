//! The secret by which a player takes their seat in a room again, even after the game has been closed or has crashed.
//!
//! Each seat is a file that holds its token, and is locked by the game that uses it, so two games on one computer are
//! two players. The files lie beside the game's folder and not in it, so that no export carries one.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use xxhash_rust::xxh64::xxh64;

/// A token is forgotten when it has not been used for this long, so that the player is not known by it for ever.
const LIFETIME: Duration = Duration::from_secs(30 * 60);
/// How often a seat's file is marked as in use.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(60);
const FOLDER_NAME: &str = "powderline-seats";

/// A token that is in use. Dropping it leaves it for the next visit to the same room.
pub struct SeatToken {
    token: String,
    /// `None` where no file can be kept. The seat then lasts for this visit alone.
    file: Option<File>,
    renewed_at: Cell<Instant>,
}

/// A seat's file that no other game holds. We hold it until this is dropped.
struct VacantSeat {
    path: PathBuf,
    file: File,
    used_at: SystemTime,
}

impl SeatToken {
    /// The seat that was last left in `room`, or else a new one.
    pub fn claim(room: &str, fresh_token: &str) -> Self {
        let parent = if cfg!(test) { Some(std::env::temp_dir()) } else { dirs::config_dir() };
        match parent {
            Some(parent) => Self::claim_in(&parent.join(FOLDER_NAME), room, fresh_token, SystemTime::now()),
            None => Self::new(fresh_token.into(), None),
        }
    }

    pub fn token(&self) -> String {
        self.token.clone()
    }

    /// Keeps the seat from being forgotten, and says whether it is still ours, as a locked file always is.
    pub fn renew(&self) -> bool {
        if self.renewed_at.get().elapsed() >= RENEWAL_INTERVAL {
            self.mark_used();
        }
        true
    }

    fn claim_in(folder: &Path, room: &str, fresh_token: &str, now: SystemTime) -> Self {
        let prefix = format!("{:016x}-", xxh64(room.as_bytes(), 0));
        forget_old_seats(folder, now);
        let paths = files_in(folder)
            .filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix)));
        let mut seats: Vec<VacantSeat> = paths.filter_map(|path| VacantSeat::lock(path).ok()).collect();
        seats.sort_by_key(|seat| seat.used_at);
        while let Some(VacantSeat { mut file, .. }) = seats.pop() {
            let mut token = String::new();
            let is_whole = file.read_to_string(&mut token).is_ok() && token.len() == fresh_token.len();
            if is_whole && token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                return Self::new(token, Some(file));
            }
        }
        Self::new(fresh_token.into(), create_seat(folder, &prefix, fresh_token).ok())
    }

    fn new(token: String, file: Option<File>) -> Self {
        let seat = Self { token, file, renewed_at: Cell::new(Instant::now()) };
        seat.mark_used();
        seat
    }

    fn mark_used(&self) {
        self.renewed_at.set(Instant::now());
        if let Some(file) = &self.file {
            // If this fails, the seat is only forgotten sooner.
            let _ = file.set_modified(SystemTime::now());
        }
    }
}

impl Drop for SeatToken {
    fn drop(&mut self) {
        self.mark_used();
    }
}

impl VacantSeat {
    fn lock(path: PathBuf) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(&path)?;
        file.try_lock()?;
        let used_at = file.metadata()?.modified()?;
        Ok(Self { path, file, used_at })
    }
}

/// Only its owner can read the new file.
fn create_seat(folder: &Path, prefix: &str, token: &str) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().prefix(prefix).tempfile_in(folder)?;
    // Another game may be looking at it for a moment, and finds it empty.
    draft.as_file().lock()?;
    draft.write_all(token.as_bytes())?;
    let (file, _) = draft.keep()?;
    Ok(file)
}

fn forget_old_seats(folder: &Path, now: SystemTime) {
    let is_old = |used_at: SystemTime| now.duration_since(used_at).is_ok_and(|age| age >= LIFETIME);
    for path in files_in(folder) {
        // A fresh one is not even locked, or a game that came for it at this moment would find it taken.
        if fs::metadata(&path).and_then(|metadata| metadata.modified()).is_ok_and(is_old)
            && let Ok(seat) = VacantSeat::lock(path)
        {
            // One that cannot be removed is tried again next time.
            let _ = fs::remove_file(&seat.path);
        }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_used_again_only_in_its_own_room_by_one_game_at_a_time_and_only_for_a_while() {
        let folder = tempfile::tempdir().unwrap();
        let claim =
            |room, fresh_token, later| SeatToken::claim_in(folder.path(), room, fresh_token, SystemTime::now() + later);
        drop(claim("here", "one", Duration::ZERO));
        assert_eq!(claim("elsewhere", "two", Duration::ZERO).token(), "two");
        let returned = claim("here", "six", Duration::ZERO);
        assert_eq!(returned.token(), "one");
        assert_eq!(claim("here", "ten", Duration::ZERO).token(), "ten");

        assert_eq!(claim("here", "new", LIFETIME).token(), "new");
        assert_eq!(files_in(folder.path()).count(), 2, "only the seat in use and the new one are left");
    }

    #[test]
    fn a_damaged_file_or_a_folder_that_cannot_be_made_gives_a_new_seat() {
        let folder = tempfile::tempdir().unwrap();
        drop(SeatToken::claim_in(folder.path(), "here", "one", SystemTime::now()));
        let file = files_in(folder.path()).next().unwrap();
        fs::write(&file, "o&e").unwrap();
        assert_eq!(SeatToken::claim_in(folder.path(), "here", "two", SystemTime::now()).token(), "two");
        assert_eq!(SeatToken::claim_in(&file, "here", "six", SystemTime::now()).token(), "six");
    }
}
