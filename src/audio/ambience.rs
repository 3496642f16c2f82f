//! What belongs to the ground: its music and, on the shaped mountain, what the board is on and how each place sounds.

use super::board::Footing;
use super::listener::MAX_WIND;
use super::music::Piece;
use super::{Cue, Mix};
use powderline_sim::mountain::{Character, LandformKind, PlaceKind, Terrain, roof};
use powderline_sim::tuning::TICK_RATE;
use powderline_sim::{Area, Event, FeatureKind, Fx, Ground, GroundSpec, Race, Rider, Seed, SnowFlag, Vec2, fx};

/// A place calls once in this many ticks.
const CALL_TICKS: u32 = TICK_RATE as u32 * 3 / 2;
const OPEN: Acoustics = Acoustics { wind: 1.0, board: 1.0, echo: 0.0 };
const IN_CAVE: Acoustics = Acoustics { wind: 0.45, echo: 1.0, ..OPEN };

/// Follows a rider from place to place.
#[derive(Default)]
pub struct Ambience {
    terrain: Option<(Seed, Terrain)>,
    /// The number of the last call, counted from the race's first tick.
    called: u32,
}

/// A race, as one rider hears it.
pub struct RaceAudioInput<'a> {
    pub id: u64,
    /// What `ground` was built from.
    pub ground_spec: &'a GroundSpec,
    pub ground: &'a dyn Ground,
    pub seed: Seed,
    pub race: &'a Race,
    pub seat: usize,
    /// What has happened since the last frame.
    pub events: &'a [Event],
}

struct Acoustics {
    /// Scales the wind.
    wind: f32,
    /// Scales the board.
    board: f32,
    echo: f32,
}

impl Ambience {
    /// Adds the sound of the ground, and of the place that the rider is in.
    pub fn add_to(&mut self, mix: &mut Mix, heard: &RaceAudioInput) {
        match heard.ground_spec {
            spec if spec.is_shaped() => self.add_mountain(mix, heard),
            // The open slope has no character, so its seed borrows one.
            GroundSpec::OpenSlope(_) => {
                mix.piece = Piece::of(Character::ALL[heard.seed.0 as usize % Character::ALL.len()]);
            }
            _ => mix.piece = Piece::Derby,
        }
    }

    fn add_mountain(&mut self, mix: &mut Mix, heard: &RaceAudioInput) {
        let RaceAudioInput { seed, race, seat, .. } = *heard;
        self.terrain.take_if(|(known, _)| *known != seed);
        let (_, terrain) = self.terrain.get_or_insert_with(|| (seed, Terrain::new(seed)));
        mix.piece = terrain.character().map_or(mix.piece, Piece::of);

        let rider = &race.riders()[seat];
        let at = rider.position.level();
        mix.board.footing = bare_footing(terrain, heard.ground, rider).unwrap_or(mix.board.footing);
        let is_riding = !race.is_over() && race.runs()[seat].ending().is_none();
        let Some(place) = terrain.place_at(at.z).filter(|_| is_riding) else { return };

        let is_beside_cave = terrain.landforms(at.z, at.z).iter().any(|form| form.kind == LandformKind::Cave);
        let is_in_cave = is_beside_cave && terrain.off_run(at) < Fx::ONE && is_walled(terrain, at);
        let acoustics = if is_in_cave { IN_CAVE } else { acoustics(place.kind) };
        mix.wind = (mix.wind * acoustics.wind).min(MAX_WIND);
        mix.board.level *= acoustics.board;
        mix.echo = acoustics.echo;

        // A rollback may step back over a call's tick, which must not sound it again.
        let number = race.tick() / CALL_TICKS;
        if number != self.called && number + 1 != self.called {
            self.called = number;
            mix.cues.push(Cue::Place { kind: place.kind, number });
        }
    }
}

/// What the board is on, where that is neither snow nor ice. The simulation rides all three as snow.
fn bare_footing(terrain: &Terrain, ground: &dyn Ground, rider: &Rider) -> Option<Footing> {
    /// Off the packed run, ground that rises this much for each metre across the hill is drawn as rock.
    const BARE_SLOPE: Fx = fx!(0.95);
    let at = rider.position.level();
    let mut is_on_roof = false;
    ground.features(Area::spanning(at, at), &mut |feature| {
        let is_over =
            (feature.start.z..feature.end.z).contains(&at.z) && (at.x - feature.start.x).abs() < roof::HALF_WIDTH;
        is_on_roof |= feature.kind == FeatureKind::Roof && is_over;
    });
    let is_unpacked = rider.footing.deep > Fx::ZERO;
    if is_on_roof {
        Some(Footing::Roof)
    } else if is_unpacked && terrain.makeups(&[at.x], &[at.z])?[0].is_road {
        Some(Footing::Road)
    } else if rider.footing.is(SnowFlag::Wall) || (is_unpacked && rider.footing.lie.x.abs() > BARE_SLOPE) {
        Some(Footing::Rock)
    } else {
        None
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
        Ridge => Acoustics { wind: 1.5, ..OPEN },
        Headwall | BigAir | Glacier | FrozenLake => Acoustics { wind: 1.15, ..OPEN },
        ForestTrack | Pillows => Acoustics { wind: 0.4, board: 0.65, ..OPEN },
        Gully | Halfpipe => Acoustics { wind: 0.75, echo: 0.45, ..OPEN },
        CliffBand | Village => Acoustics { wind: 0.9, echo: 0.25, ..OPEN },
        BankedSlalom | IceCave | RoadGap => OPEN,
    }
}
