//! The cameras that a replay can be watched through.

use powderline_sim::{Ground, Race};
use powderline_view::{Director, Framing, Shot};

/// The one that has been chosen, and the director that some of them need.
#[derive(Default)]
pub struct ReplayCamera {
    choice: Choice,
    director: Director,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Choice {
    /// The director cuts between cameras, and keeps to one rider.
    #[default]
    Auto,
    Chase,
    Shot(Shot),
    /// The director chooses the rider too.
    Broadcast,
}

impl ReplayCamera {
    /// Takes in the moment that is shown, and gives the seat to follow from now on.
    pub fn watch(&mut self, race: &Race, ground: &dyn Ground, followed_seat: usize) -> usize {
        let only = (self.choice != Choice::Broadcast).then_some(followed_seat);
        self.director.watch(race, ground, only);
        self.director.focus()
    }

    /// Steps to the next camera of a replay that has so many `riders`.
    pub fn next(&mut self, riders: usize) {
        self.choice = match self.choice {
            Choice::Auto => Choice::Chase,
            Choice::Chase => Choice::Shot(Shot::Follow),
            Choice::Shot(Shot::Follow) => Choice::Shot(Shot::Trackside),
            Choice::Shot(Shot::Trackside) => Choice::Shot(Shot::Aerial),
            Choice::Shot(Shot::Aerial) if riders > 1 => Choice::Broadcast,
            Choice::Shot(Shot::Aerial) | Choice::Broadcast => Choice::Auto,
        };
    }

    /// The player has chosen a rider, so the director no longer may.
    pub fn keep_to_rider(&mut self) {
        if self.choice == Choice::Broadcast {
            self.choice = Choice::Auto;
        }
    }

    /// The replay has jumped, so the shot that was on the air is of another moment.
    pub fn forget_shot(&mut self) {
        self.director = Director::default();
    }

    pub fn name(&self) -> &'static str {
        match self.choice {
            Choice::Auto => "Auto",
            Choice::Chase => "Chase",
            Choice::Shot(Shot::Follow) => "Follow",
            Choice::Shot(Shot::Trackside) => "Trackside",
            Choice::Shot(Shot::Aerial) => "Aerial",
            Choice::Broadcast => "Broadcast",
        }
    }

    pub fn framing(&self) -> Framing {
        match self.choice {
            Choice::Auto | Choice::Broadcast => self.director.framing(),
            Choice::Chase => Framing::Chase,
            Choice::Shot(shot) => Framing::Shot(shot),
        }
    }
}
