//! Whom the camera follows in a room's race: the player's own rider, one that they choose, or a broadcast's choice.

use crate::session::RoomSession;
use powderline_sim::Race;
use powderline_sim::tuning::ticks;
use powderline_view::hud::Watching;
use powderline_view::{Director, Framing};

/// A rider whose run has ended is left to enjoy it, or to rue it, for this long.
const LINGER_TICKS: u32 = ticks(4000);

#[derive(Default)]
pub struct Following {
    subject: Subject,
    director: Director,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Subject {
    #[default]
    OwnRider,
    Broadcast,
    /// The rider in this seat.
    Chosen(usize),
}

impl Following {
    /// Keeps up with the race. Once the followed rider's run is over, it moves on to those who are still out.
    pub fn advance(&mut self, session: &RoomSession) {
        let Some(view) = session.view() else { return };
        let race = view.race();
        let own_seat = session.own_seat();
        // A finish may be taken back, by a rollback or when a split heals.
        if own_seat.is_some_and(|seat| race.runs()[seat].ending().is_none()) {
            self.subject = Subject::OwnRider;
        }
        let moves_on = match self.subject {
            Subject::OwnRider => own_seat.is_none_or(|seat| is_done_with(race, seat)),
            Subject::Chosen(seat) => is_done_with(race, seat),
            Subject::Broadcast => false,
        };
        if moves_on {
            self.subject = Subject::Broadcast;
        }
        if self.subject == Subject::Broadcast {
            self.director.watch(race, view.ground, None);
        }
    }

    /// Follows the rider who is `step` places behind, among those who are still out.
    pub fn step(&mut self, race: &Race, step: i8) {
        let Some(present) = self.focus() else { return };
        let mut order = race.standings();
        order.retain(|&seat| seat == present || race.runs()[seat].ending().is_none());
        self.subject = Subject::Chosen(crate::choices::cycle(&order, present, step));
    }

    /// Hands the choice to the broadcast, or keeps to the rider that it is showing.
    pub fn toggle_broadcast(&mut self) {
        self.subject = match self.subject {
            Subject::OwnRider => Subject::OwnRider,
            Subject::Broadcast => Subject::Chosen(self.director.focus()),
            Subject::Chosen(_) => Subject::Broadcast,
        };
    }

    /// The seat to follow, unless that is the player's own.
    pub fn focus(&self) -> Option<usize> {
        match self.subject {
            Subject::OwnRider => None,
            Subject::Broadcast => Some(self.director.focus()),
            Subject::Chosen(seat) => Some(seat),
        }
    }

    pub fn framing(&self) -> Option<Framing> {
        (self.subject == Subject::Broadcast).then(|| self.director.framing())
    }

    pub fn watching(&self) -> Option<Watching> {
        self.focus().map(|_| Watching { is_broadcast: self.subject == Subject::Broadcast })
    }
}

/// Whether a run has been over for a while, and somebody else's has not.
fn is_done_with(race: &Race, seat: usize) -> bool {
    let ended_at = race.runs()[seat].ended_at();
    let is_anybody_out = race.runs().iter().any(|run| run.ending().is_none());
    is_anybody_out && ended_at.is_some_and(|tick| race.tick() >= tick + LINGER_TICKS)
}
