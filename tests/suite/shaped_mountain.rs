//! The shaped mountain's line, its profile and the places that it is dealt.

use crate::support::*;
use powderline_sim::mountain::{Character, ChunkId, GRADE, PlaceKind, Terrain};
use powderline_sim::*;
use std::collections::BTreeSet;

/// The tops of the stretches that are looked at: the start, past the depth curve, and very far down.
const DEPTHS: [i32; 3] = [0, 6000, 900_000];

fn kinds(terrain: &Terrain, from: i32, to: i32) -> Vec<PlaceKind> {
    terrain.places(Fx::int(from), Fx::int(to)).iter().map(|place| place.kind).collect()
}

#[test]
fn every_race_has_five_places_and_three_forks_and_no_two_have_the_same_order() {
    let orders: Vec<Vec<PlaceKind>> = (0..200).map(|seed| kinds(&Terrain::new(Seed(seed)), 0, 2000)).collect();
    for order in &orders {
        assert!(order.len() >= 5 && order.iter().filter(|kind| kind.is_fork()).count() >= 3, "{order:?}");
    }
    assert_eq!(orders.iter().collect::<BTreeSet<_>>().len(), orders.len());
    assert_eq!(orders.concat().into_iter().collect::<BTreeSet<_>>(), PlaceKind::all().collect());
}

#[test]
fn places_are_120_to_400_m_long_with_a_rest_between_and_none_follows_itself() {
    for seed in 0..20 {
        for pair in Terrain::new(Seed(seed)).places(Fx::ZERO, fx!(30000)).windows(2) {
            assert!((120.0..=400.0).contains(&real(pair[0].to - pair[0].from)), "seed {seed}: {pair:?}");
            assert!(pair[1].from - pair[0].to >= fx!(20) && pair[0].kind != pair[1].kind, "seed {seed}: {pair:?}");
        }
    }
}

#[test]
fn a_character_weights_the_places_and_the_trees() {
    let mountains: Vec<Mountain> = (0..240).map(|seed| Mountain::new(Seed(seed))).collect();
    let mean_of = |character: Character, measure: &dyn Fn(&Mountain) -> usize| {
        let alike = mountains.iter().filter(|mountain| mountain.terrain().character() == Some(character));
        mean(alike.map(|mountain| measure(mountain) as f64))
    };
    let lakes = |mountain: &Mountain| usize::from(kinds(mountain.terrain(), 0, 2000).contains(&PlaceKind::FrozenLake));
    let trees = |mountain: &Mountain| {
        let chunk = mountain.chunk(ChunkId { column: 2, row: 1 });
        chunk.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Pine).count()
    };
    assert!(mean_of(Character::Glacier, &lakes) > 2.0 * mean_of(Character::Resort, &lakes));
    assert!(mean_of(Character::Forest, &trees) > 5.0 * mean_of(Character::Glacier, &trees));
}

#[test]
fn the_run_falls_23_degrees_on_average_breathes_from_14_to_33_and_heads_within_56_of_the_fall_line() {
    for seed in 0..30 {
        let mountain = Mountain::new(Seed(seed));
        let middle = |depth: i32| {
            let at = mountain.point(Fx::int(depth), Fx::ZERO);
            at.at_height(mountain.terrain().height(at))
        };
        for top in DEPTHS {
            let pitch = |depth: i32| {
                let step = middle(depth + 20) - middle(depth);
                real(-step.y).atan2(real(step.level().length())).to_degrees()
            };
            let pitches: Vec<f64> = (top..top + 1980).step_by(4).map(pitch).collect();
            assert!(pitches.iter().any(|&pitch| pitch <= 14.0), "seed {seed} at {top}");
            assert!(pitches.iter().any(|&pitch| pitch >= 33.0), "seed {seed} at {top}");
            assert!(pitches.iter().all(|&pitch| pitch > 0.0), "seed {seed} at {top}: the run climbs");
            let drop = middle(top).y - middle(top + 2000).y;
            assert!((drop - GRADE * 2000).abs() < fx!(3), "seed {seed} at {top}: {drop:?}");
            for depth in (top..top + 2000).step_by(4) {
                let heading = real(mountain.track(middle(depth).level()).forward) * 360.0;
                assert!(heading.abs() <= 56.0, "seed {seed} at {depth}: {heading}");
            }
        }
    }
}

#[test]
fn one_leg_meets_the_next_without_a_step() {
    for seed in 0..20 {
        let mountain = Mountain::new(Seed(seed));
        for depth in [2000.0, 4000.0, 900_000.0] {
            for x in (-300..=300).step_by(7) {
                let [above, below] = [-0.01, 0.01].map(|down| mountain.terrain().height(at(x.into(), depth + down)));
                assert!((above - below).abs() < fx!(0.06), "seed {seed} at {x}, {depth}: {above:?} {below:?}");
            }
        }
    }
}

#[test]
fn what_is_drawn_is_what_is_ridden_whichever_legs_are_remembered() {
    let terrain = Terrain::new(Seed(5));
    let xs: Vec<Fx> = (-40..=40).map(|step| Fx::ratio(step * 19, 7)).collect();
    // These depths lie in legs that take each other's room.
    let zs: Vec<Fx> = (0..300).map(|step| Fx::ratio(step * 47, 7) + Fx::int(step % 2 * 16_000)).collect();
    let heights = terrain.heights(&xs, &zs);
    let points = zs.iter().flat_map(|&z| xs.iter().map(move |&x| Vec2::new(x, z)));
    let other = Terrain::new(Seed(5));
    for (point, height) in points.zip(heights) {
        let sample = other.patch(point);
        assert_eq!((sample.height, terrain.height(point)), (height, height), "{point:?}");
        assert_eq!(sample.surface(), terrain.cover(point).surface(), "{point:?}");
    }
}

#[test]
fn in_a_place_the_safe_way_is_sound_snow_and_no_solid_stands_on_either_way() {
    for seed in 0..30 {
        let mountain = Mountain::new(Seed(seed));
        for place in DEPTHS.iter().flat_map(|&top| mountain.terrain().places(Fx::int(top), Fx::int(top + 1999))) {
            // A place's first metres still blend with the open snow before it.
            for depth in (place.from.floor() + 32..place.to.floor()).map(Fx::int) {
                for way in [ForkWay::Safe, ForkWay::Bold] {
                    let edges = mountain.racing_line(depth, way).edges();
                    let [left, right] = [fx!(0.1), fx!(0.9)].map(|share| mountain.point(depth, edges.at(share)));
                    let across = Area::spanning(left, right);
                    mountain.obstacles(across, 0, &mut |obstacle| {
                        let is_on_way = across.grown(obstacle.base_radius() / 2).holds(obstacle.foot.level());
                        assert!(!is_on_way, "seed {seed}, {place:?}, {way:?}: {obstacle:?}");
                    });
                    let is_sound = [left, right].map(|at| mountain.patch(at)).iter().all(|snow| {
                        snow.deep == Fx::ZERO
                            && !snow.is(SnowFlag::Chasm)
                            && (!snow.is(SnowFlag::Wall) || place.kind == PlaceKind::BigAir)
                    });
                    assert!(way == ForkWay::Bold || is_sound, "seed {seed}, {place:?} at {depth:?}");
                }
            }
        }
    }
}
