//! The sound of each place on the shaped mountain: its wind, its echo, and a call that is heard now and then.

use super::listener::MAX_WIND;
use super::{Cue, Mix};
use powderline_sim::mountain::{LandformKind, PlaceKind, Terrain};
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Fx, Race, Seed, Vec2};

/// A place calls once in this many ticks.
const CALL_TICKS: u32 = TICK_RATE as u32 * 3 / 2;
const IN_CAVE: Acoustics = Acoustics { wind: 0.45, echo: 1.0 };

/// Follows a rider from place to place.
#[derive(Default)]
pub struct Ambience {
    terrain: Option<(Seed, Terrain)>,
    /// The number of the last call, counted from the race's first tick.
    called: u32,
}

struct Acoustics {
    /// Scales the wind.
    wind: f32,
    echo: f32,
}

impl Ambience {
    /// Adds the sound of the place that rider `seat` is in, on the mountain of `seed`.
    pub fn add_to(&mut self, mix: &mut Mix, seed: Seed, race: &Race, seat: usize) {
        self.terrain.take_if(|(known, _)| *known != seed);
        let (_, terrain) = self.terrain.get_or_insert_with(|| (seed, Terrain::new(seed)));
        let at = race.riders()[seat].position.level();
        let is_riding = !race.is_over() && race.runs()[seat].ending().is_none();
        let Some(place) = terrain.place_at(at.z).filter(|_| is_riding) else { return };

        let is_beside_cave = terrain.landforms(at.z, at.z).iter().any(|form| form.kind == LandformKind::Cave);
        let is_in_cave = is_beside_cave && terrain.off_run(at) < Fx::ONE && is_walled(terrain, at);
        let acoustics = if is_in_cave { IN_CAVE } else { acoustics(place.kind) };
        mix.wind = (mix.wind * acoustics.wind).min(MAX_WIND);
        mix.echo = acoustics.echo;

        // A rollback may step back over a call's tick, which must not sound it again.
        let number = race.tick() / CALL_TICKS;
        if number != self.called && number + 1 != self.called {
            self.called = number;
            mix.cues.push(Cue::Place { kind: place.kind, number });
        }
    }
}

/// Whether ground well above head height stands close by on both sides.
fn is_walled(terrain: &Terrain, at: Vec2) -> bool {
    // In metres.
    const ASIDE: [i32; 2] = [5, 10];
    const WALL: Fx = Fx::int(4);
    let top = terrain.height(at) + WALL;
    let is_wall = |metres: i32| terrain.height(at + Vec2::new(Fx::int(metres), Fx::ZERO)) > top;
    [-1, 1].into_iter().all(|side| ASIDE.into_iter().any(|metres| is_wall(side * metres)))
}

fn acoustics(kind: PlaceKind) -> Acoustics {
    use PlaceKind::*;
    match kind {
        Ridge => Acoustics { wind: 1.5, echo: 0.0 },
        Headwall | BigAir | Glacier | FrozenLake => Acoustics { wind: 1.15, echo: 0.0 },
        ForestTrack | Pillows => Acoustics { wind: 0.5, echo: 0.0 },
        Gully | Halfpipe => Acoustics { wind: 0.75, echo: 0.45 },
        CliffBand | Village => Acoustics { wind: 0.9, echo: 0.25 },
        BankedSlalom | IceCave | RoadGap => Acoustics { wind: 1.0, echo: 0.0 },
    }
}
