//! The secret by which a player takes their seat in a room again. A desktop keeps these only in memory.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A token is forgotten when it has not been used for this long, so that the player is not known by it for ever.
const LIFETIME: Duration = Duration::from_secs(30 * 60);

/// The seats that have been left, the latest last.
static VACANT: Mutex<Vec<VacantSeat>> = Mutex::new(Vec::new());

/// A token that is in use. Dropping it leaves it for the next visit to the same room.
pub struct SeatToken {
    room: String,
    token: String,
}

struct VacantSeat {
    room: String,
    token: String,
    left_at: Instant,
}

impl SeatToken {
    /// The seat that was last left in `room`, or else a new one.
    pub fn claim(room: &str, fresh_token: &str) -> Self {
        Self::claim_at(room, fresh_token, Instant::now())
    }

    fn claim_at(room: &str, fresh_token: &str, now: Instant) -> Self {
        let mut vacant = vacant_seats();
        let index = vacant.iter().rposition(|seat| seat.room == room && now - seat.left_at < LIFETIME);
        let token = index.map_or_else(|| fresh_token.into(), |index| vacant.remove(index).token);
        Self { room: room.into(), token }
    }

    pub fn token(&self) -> String {
        self.token.clone()
    }

    /// Says whether the seat is still ours, as it always is where no other window can see it.
    pub fn renew(&self) -> bool {
        true
    }
}

impl Drop for SeatToken {
    fn drop(&mut self) {
        let mut vacant = vacant_seats();
        vacant.retain(|seat| seat.left_at.elapsed() < LIFETIME);
        vacant.push(VacantSeat { room: self.room.clone(), token: self.token(), left_at: Instant::now() });
    }
}

fn vacant_seats() -> MutexGuard<'static, Vec<VacantSeat>> {
    VACANT.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_used_again_only_in_its_own_room_and_only_for_a_while() {
        drop(SeatToken::claim("here", "first"));
        assert_eq!(SeatToken::claim("elsewhere", "second").token(), "second");
        assert_eq!(SeatToken::claim("here", "third").token(), "first");
        assert_eq!(SeatToken::claim_at("here", "fourth", Instant::now() + LIFETIME).token(), "fourth");
    }
}
