//! The ways of showing a race.

use super::Orbit;
use powderline_sim::{Ending, Look, Race, RiderSetup};

/// How the followed rider is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// From behind, for riding. Past the finish it turns to face the rider, and those still coming.
    Chase,
    /// From further off and to one side, leaving room for a menu.
    Poster,
    /// Large and whole, beside a menu, swinging slowly round: for choosing a look.
    Wardrobe,
    /// Close, from this many degrees round: for the studio's pictures of the rider.
    Portrait(f32),
    /// As a broadcast would. A [`Director`](crate::Director) chooses among these.
    Shot(Shot),
    /// Not the rider, but a podium in the finish arena of the race that is shown, wherever its riders are.
    Podium(Podium),
    /// Not the rider, but a part of a course that is being edited.
    Orbit(Orbit),
}

/// A broadcast's cameras. In a tunnel, where they would see nothing, each gives way to the chase camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// Rides low beside the rider and a little ahead, looking back at them.
    Follow,
    /// Stands beside the run and pans as the rider passes, and then the next one takes over.
    Trackside,
    /// Flies high behind them.
    Aerial,
}

/// Who stands on a podium.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Podium {
    /// From first place to third. A step with nobody is left empty.
    pub looks: [Option<Look>; 3],
}

impl Framing {
    /// Whether the camera jumps between the two, rather than glides.
    pub(super) fn cuts_to(self, next: Self) -> bool {
        let stands_alone = |framing: Self| matches!(framing, Self::Shot(_) | Self::Podium(_) | Self::Orbit(_));
        self != next && (stands_alone(self) || stands_alone(next))
    }
}

impl Podium {
    /// The first three of `looks`, which are in order from the winner's. `None` if there is nobody.
    pub fn new(looks: impl IntoIterator<Item = Look>) -> Option<Self> {
        let mut looks = looks.into_iter().fuse();
        let looks = std::array::from_fn(|_| looks.next());
        looks[0].map(|_| Self { looks })
    }

    /// The first three of a race's standings. `None` unless somebody has finished it, or outlasted the rest.
    pub fn of_race(race: &Race, riders: &[RiderSetup]) -> Option<Self> {
        let is_won =
            race.runs().iter().any(|run| matches!(run.ending(), Some((Ending::Finished | Ending::Survived, _))));
        Self::new(race.standings().into_iter().map(|seat| riders[seat].look)).filter(|_| is_won)
    }
}
