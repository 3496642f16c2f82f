//! Each place and each kind of ground.

use super::meters::{assert_is_clean, loudness, octaves, peak_db};
use super::{RATE, Recording, effects, sound_of};
use crate::audio::board::{Board, Footing};
use crate::audio::music::Piece;
use crate::audio::{Ambience, Cue, Mix, RaceAudioInput, RaceListener};
use powderline_sim::mountain::{Place, PlaceKind};
use powderline_sim::{ForkWay, Fx, Ground, GroundSpec, Mountain, Pilot, Race, Rider, Seed, Vec2};

const FOOTINGS: [Footing; 7] =
    [Footing::Groomed, Footing::Powder, Footing::Deep, Footing::Ice, Footing::Rock, Footing::Road, Footing::Roof];

/// The first place of a kind, and the mountain that has it.
struct Site {
    seed: Seed,
    mountain: Mountain,
    place: Place,
}

impl Site {
    fn of(kind: PlaceKind) -> Self {
        let find = |seed: Seed| {
            let mountain = Mountain::new(seed);
            let places = mountain.terrain().places(Fx::ZERO, Fx::int(1500));
            Some(Self { seed, place: places.into_iter().find(|place| place.kind == kind)?, mountain })
        };
        (0..40).map(Seed).find_map(find).expect("some mountain has one")
    }

    fn on_way(&self, progress: Fx, way: ForkWay) -> Vec2 {
        self.mountain.point(progress, self.mountain.racing_line(progress, way).offset)
    }

    fn mix_halfway(&self, way: ForkWay) -> Mix {
        self.mix_at(self.on_way((self.place.from + self.place.to) / 2, way))
    }

    /// What a rider hears at one point, at 83 km/h.
    fn mix_at(&self, at: Vec2) -> Mix {
        let Self { seed, ref mountain, .. } = *self;
        let mut race = Race::new(mountain, seed, Default::default(), &[Pilot::Idle]);
        race.drop_in(mountain, 0, Rider::moving(mountain, at, Fx::ZERO, Fx::int(23)));
        let ground_spec = &GroundSpec::WHOLE_MOUNTAIN;
        let heard = RaceAudioInput { id: 1, ground_spec, ground: mountain, seed, race: &race, seat: 0, events: &[] };
        let mut mix = RaceListener::default().listen(1, &race, 0, &[]);
        Ambience::default().add_to(&mut mix, &heard);
        mix
    }

    /// Whether the board meets `footing` anywhere this far to the right of the bold way.
    fn has(&self, footing: Footing, aside: i32) -> bool {
        let point = |metres| self.on_way(Fx::int(metres), ForkWay::Bold) + Vec2::new(Fx::int(aside), Fx::ZERO);
        let mut along = (self.place.from.round()..self.place.to.round()).step_by(3);
        along.any(|metres| self.mix_at(point(metres)).board.footing == footing)
    }
}

#[test]
fn every_place_is_near_minus_16_lufs_and_nothing_clicks_on_the_way_from_one_to_the_next() {
    let mut recording = Recording::new();
    for kind in PlaceKind::all() {
        let mix = Mix { cues: vec![Cue::Place { kind, number: 0 }], ..Site::of(kind).mix_halfway(ForkWay::Bold) };
        let start = recording.samples.len().saturating_sub(RATE as usize / 10);
        recording.hold(&mix, 3.0);
        assert_is_clean(kind.id(), &recording.samples[start..], -19.0..=-14.0);
    }
    recording.save("places");
}

#[test]
fn a_mountain_plays_the_piece_of_its_character() {
    for kind in PlaceKind::all() {
        let site = Site::of(kind);
        assert_eq!(Some(site.mix_halfway(ForkWay::Safe).piece), site.mountain.terrain().character().map(Piece::of));
    }
}

#[test]
fn the_cave_rings_only_inside_the_forest_is_hushed_and_the_ridge_is_windy() {
    let cave = Site::of(PlaceKind::IceCave);
    let tail = |way: ForkWay| {
        let knock = Mix { echo: cave.mix_halfway(way).echo, cues: vec![Cue::Knock], ..effects() };
        peak_db(&sound_of(&knock, 0.5)[RATE as usize / 4..])
    };
    assert!(tail(ForkWay::Bold) > -45.0 && tail(ForkWay::Safe) < -70.0, "{}", tail(ForkWay::Bold));

    let riding = |mix: Mix| loudness(&sound_of(&Mix { music: 0.0, cues: Vec::new(), ..mix }, 1.0));
    let open = cave.mix_at(cave.mountain.point(Fx::int(10), Fx::ZERO));
    assert!(Site::of(PlaceKind::Ridge).mix_halfway(ForkWay::Bold).wind > 1.3 * open.wind);
    assert!(riding(Site::of(PlaceKind::ForestTrack).mix_halfway(ForkWay::Safe)) < riding(open) - 4.0);
}

#[test]
fn the_board_meets_each_kind_of_ground_where_it_lies() {
    let village = Site::of(PlaceKind::Village);
    assert!(village.has(Footing::Roof, 0) && !village.has(Footing::Road, 0) && !village.has(Footing::Rock, 0));
    let road_gap = Site::of(PlaceKind::RoadGap);
    assert!(road_gap.has(Footing::Road, 0) && !road_gap.has(Footing::Roof, 0));
    assert!(Site::of(PlaceKind::FrozenLake).has(Footing::Ice, 0));
    let headwall = Site::of(PlaceKind::Headwall);
    assert!(headwall.has(Footing::Groomed, 0) && headwall.has(Footing::Deep, 40));
    assert!((10..40).step_by(3).any(|aside| headwall.has(Footing::Rock, aside)));
}

#[test]
fn no_two_kinds_of_ground_sound_alike_and_none_clicks_as_it_gives_way_to_the_next() {
    let mut recording = Recording::new();
    let mut heard: Vec<(Footing, [f32; 7])> = Vec::new();
    for footing in FOOTINGS {
        let mix = Mix { board: Board { footing, level: 0.8, edge: 0.0, speed: 22.0 }, ..effects() };
        let start = recording.samples.len().saturating_sub(RATE as usize / 10);
        let spectrum = octaves(recording.hold(&mix, 1.5));
        assert_is_clean(&format!("{footing:?}"), &recording.samples[start..], -25.0..=-18.0);
        for (other, theirs) in &heard {
            let mut apart: Vec<f32> = spectrum.iter().zip(theirs).map(|(a, b)| a - b).collect();
            apart.sort_by(f32::total_cmp);
            // A spread of these is a difference of colour, which no change of volume would make.
            assert!(apart[6] - apart[0] > 4.0, "{footing:?} and {other:?} differ by {apart:?} dB");
        }
        heard.push((footing, spectrum));
    }
    recording.save("footings");
}
