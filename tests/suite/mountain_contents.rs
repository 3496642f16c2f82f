//! What stands on the mountain, counted from the chunks.

use crate::support::*;
use powderline_sim::mountain::{Chunk, ChunkId, Hiker, HikerPhase, Lift, Region, RegionKind};
use powderline_sim::{ObstacleKind::*, *};

/// The chunks of `columns` and `rows` over many seeds, each with its region, if it lies in only one.
fn chunks(seeds: u64, columns: i32, rows: std::ops::Range<i32>) -> Vec<(RegionKind, Chunk)> {
    let mut all = Vec::new();
    for seed in 0..seeds {
        let terrain = open_terrain(seed);
        for id in rows.clone().flat_map(|row| (-columns..=columns).map(move |column| ChunkId { column, row })) {
            let region = Region::at(&terrain, id.area().min.z);
            if region.to >= id.area().max.z {
                all.push((region.kind, Chunk::grow(&terrain, id)));
            }
        }
    }
    all
}

fn per_chunk(chunks: &[(RegionKind, Chunk)], region: RegionKind, count: impl Fn(&Chunk) -> usize) -> f64 {
    mean(chunks.iter().filter(|(kind, _)| *kind == region).map(|(_, chunk)| count(chunk) as f64))
}

fn obstacles_of(kinds: &[ObstacleKind]) -> impl Fn(&Chunk) -> usize + Copy {
    |chunk| chunk.obstacles.iter().filter(|obstacle| kinds.contains(&obstacle.kind)).count()
}

fn features_of(kind: FeatureKind) -> impl Fn(&Chunk) -> usize + Copy {
    move |chunk| chunk.features.iter().filter(|feature| feature.kind == kind).count()
}

#[test]
fn regions_are_550_to_1000_m_begin_with_open_slopes_and_never_follow_themselves() {
    for seed in 0..300 {
        let terrain = open_terrain(seed);
        assert_eq!(Region::at(&terrain, Fx::ZERO).kind, RegionKind::OpenSlopes, "seed {seed}");
        for from in [0, 1_000_000] {
            let mut region = Region::at(&terrain, Fx::int(from));
            let mut seen = Vec::new();
            for _ in 0..40 {
                let next = Region::at(&terrain, region.to);
                assert!((550.0..=1000.0).contains(&real(region.to - region.from)), "seed {seed}: {region:?}");
                assert_eq!(Region::at(&terrain, region.to - Fx::from_bits(1)), region, "seed {seed}");
                assert!(next.from == region.to && next.kind != region.kind, "seed {seed}: {region:?} {next:?}");
                seen.push(region.kind);
                region = next;
            }
            assert!(RegionKind::ALL.iter().all(|kind| seen.contains(kind)), "seed {seed}");
        }
    }
}

#[test]
fn the_open_slopes_have_20_trees_and_4_rocks_a_chunk_and_more_at_depth() {
    let top = chunks(200, 3, 1..4);
    let deep = chunks(60, 3, 50..90);
    for (name, kinds, wanted) in [("trees", &[Pine][..], 20.0), ("rocks", &[Rock, Boulder], 4.0)] {
        let at_top = per_chunk(&top, RegionKind::OpenSlopes, obstacles_of(kinds));
        expect(&format!("{name} a chunk"), at_top, wanted * 0.9..=wanted * 1.1);
        expect(
            &format!("{name} at 4 km, against the top"),
            per_chunk(&deep, RegionKind::OpenSlopes, obstacles_of(kinds)) / at_top,
            1.35..=1.8,
        );
    }
}

#[test]
fn each_region_weights_what_stands_in_it_near_and_far() {
    use RegionKind::*;
    for rows in [50..110, 12_500..12_560] {
        let wide = chunks(40, 3, rows.clone());
        let ratio = |region, kinds: &[ObstacleKind]| {
            per_chunk(&wide, region, obstacles_of(kinds)) / per_chunk(&wide, OpenSlopes, obstacles_of(kinds))
        };
        expect("deep woods, trees", ratio(DeepWoods, &[Pine]), 1.8..=2.2);
        expect("deep woods, rocks", ratio(DeepWoods, &[Rock, Boulder]), 0.2..=0.8);
        expect("boulder field, rocks", ratio(BoulderField, &[Rock, Boulder]), 4.5..=5.5);
        expect("boulder field, trees", ratio(BoulderField, &[Pine]), 0.1..=0.5);
        expect("alpine bowl, everything", ratio(AlpineBowl, &[Pine, Rock, Boulder, Bush]), 0.0..=0.15);
        expect("piste, trees and rocks", ratio(Piste, &[Pine, Rock, Boulder]), 0.0..=0.5);
        let size = |region| {
            let all = wide.iter().filter(|(kind, _)| *kind == region).flat_map(|(_, chunk)| &chunk.obstacles);
            mean(all.filter(|obstacle| matches!(obstacle.kind, Rock | Boulder)).map(|rock| real(rock.radius)))
        };
        expect("boulder field, size of rocks", size(BoulderField) / size(OpenSlopes), 1.28..=1.38);
        for region in RegionKind::ALL {
            let people =
                per_chunk(&wide, region, |chunk| usize::from(chunk.hiker.is_some()) + obstacles_of(&[Stander])(chunk));
            assert_eq!(people == 0.0, region == BoulderField, "{region:?} has {people} people a chunk");
        }

        let corridor = chunks(300, 0, rows);
        expect(
            "piste, snowboarders a corridor chunk",
            per_chunk(&corridor, Piste, obstacles_of(&[Stander])),
            0.8..=1.2,
        );
        expect(
            "piste, chunks with two",
            per_chunk(&corridor, Piste, |chunk| usize::from(obstacles_of(&[Stander])(chunk) == 2)),
            0.05..=0.3,
        );
        let park = |region, kind| {
            per_chunk(&corridor, region, features_of(kind)) / per_chunk(&corridor, OpenSlopes, features_of(kind))
        };
        expect("snow park, kickers", park(SnowPark, FeatureKind::Kicker), 1.7..=3.5);
        expect("snow park, rails", park(SnowPark, FeatureKind::Rail), 1.7..=3.5);
        expect("deep woods, kickers", park(DeepWoods, FeatureKind::Kicker), 0.3..=0.8);
    }
}

#[test]
fn the_park_at_4_km_is_within_a_quarter_of_its_density_at_the_top() {
    let top = chunks(2500, 0, 2..4);
    let deep = chunks(1000, 0, 50..70);
    for (kind, chance) in [(FeatureKind::Kicker, 0.40), (FeatureKind::Rail, 0.32)] {
        let at_top = per_chunk(&top, RegionKind::OpenSlopes, features_of(kind));
        expect(&format!("{kind:?}s a corridor chunk at the top"), at_top, chance * 0.5..=chance);
        expect(
            &format!("{kind:?}s at 4 km, against the top"),
            per_chunk(&deep, RegionKind::OpenSlopes, features_of(kind)) / at_top,
            0.75..=1.25,
        );
    }
}

#[test]
fn nothing_stands_on_ice_or_in_a_lane_a_hikers_line_or_a_lifts_clearing() {
    let mut checked = [0; 3];
    for (seed, from) in (0..150).flat_map(|seed| [(seed, 0), (seed, 4000), (seed, 1_000_000)]) {
        let mountain = Mountain::open(Seed(seed));
        let stretch = Area::spanning(at(-120.0, f64::from(from)), at(120.0, f64::from(from + 2000)));
        let mut things = Vec::<Obstacle>::new();
        let mut keep_clear = Vec::new();
        for id in ChunkId::covering(stretch) {
            let chunk = mountain.chunk(id).clone();
            things.extend(chunk.obstacles.iter().filter(|thing| !matches!(thing.kind, Tower | Terminal)));
            keep_clear.extend(chunk.hiker.map(|hiker| (0, hiker.line())));
            for feature in &chunk.features {
                // Measured here, rather than taken from the game: 20 m above and a jump's length below.
                let (half_width, below) = if feature.kind == FeatureKind::Kicker { (4.5, 70.0) } else { (2.0, 25.0) };
                let lane = Area::spanning(
                    feature.start.level() - at(half_width, 20.0),
                    feature.end.level() + at(half_width, below),
                );
                assert!(real(feature.start.x).abs() < 30.0);
                assert!(
                    [feature.start, feature.end].iter().all(|end| mountain.surface(end.level()) != Surface::Ice),
                    "seed {seed}: {feature:?}"
                );
                keep_clear.push((1, lane));
            }
            let lift = Lift::near(mountain.terrain(), id.area().min.z);
            keep_clear.push((
                2,
                Area::spanning(at(real(lift.x), real(lift.from)), at(real(lift.x), real(lift.to))).grown(fx!(8)),
            ));
        }
        keep_clear.dedup();
        for thing in things {
            assert_ne!(mountain.surface(thing.foot.level()), Surface::Ice, "seed {seed}: {thing:?}");
            let trespass = keep_clear.iter().find(|(_, area)| area.grown(thing.radius).holds(thing.foot.level()));
            assert_eq!(trespass, None, "seed {seed}: {thing:?}");
        }
        for &(kind, _) in &keep_clear {
            checked[kind] += 1;
        }
    }
    assert!(checked.iter().all(|&count| count > 300), "too few were checked: {checked:?}");
}

#[test]
fn a_straight_tuck_hits_about_three_things_in_2_km_of_open_slopes() {
    let hits = (0..1500).map(|seed| {
        let mountain = Mountain::open(Seed(seed));
        let mut lone = LoneRider::new(&mountain, at(0.0, 80.0), 0.0, 22.0);
        lone.until(hold(&[Button::Tuck]), |lone| lone.rider().position.z > fx!(580));
        [EventKind::Wipeout, EventKind::Stun, EventKind::Glance].map(|hit| lone.count(hit) as f64).iter().sum::<f64>()
            * 4.0
    });
    expect("hits in 2 km", mean(hits), 2.4..=3.8);
}

#[test]
fn a_hiker_climbs_rests_descends_and_rests_on_a_72_m_line_in_one_chunk() {
    let hikers: Vec<(ChunkId, Hiker)> =
        chunks(10, 1, 0..30).iter().filter_map(|(_, chunk)| Some((chunk.id, chunk.hiker?))).collect();
    assert!(hikers.len() > 30);
    for (id, hiker) in hikers {
        let walk: Vec<(Vec2, HikerPhase)> = (0..22_000).map(|tick| hiker.walk(tick)).collect();
        assert!(walk.iter().all(|(point, _)| ChunkId::at(*point) == id));
        assert!(walk.windows(2).all(|pair| (pair[1].0 - pair[0].0).length() < fx!(0.03)), "{hiker:?} jumps");
        let legs: Vec<_> = walk.chunk_by(|a, b| a.1 == b.1).collect();
        for leg in &legs[1..legs.len() - 1] {
            let metres = real(leg[leg.len() - 1].0.z - leg[0].0.z);
            let seconds = leg.len() as f64 / 60.0;
            let wanted = match leg[0].1 {
                HikerPhase::Up => (-72.0, 72.0 / 1.1),
                HikerPhase::Resting => (0.0, 2.0),
                HikerPhase::Down => (72.0, 72.0 / 1.5),
            };
            assert!(
                (metres - wanted.0).abs() < 0.05 && (seconds - wanted.1).abs() < 0.02,
                "{hiker:?}: {metres} m in {seconds} s"
            );
        }
    }
}

#[test]
fn lifts_begin_near_900_m_run_1_to_2_km_beside_the_corridor_and_leave_gaps() {
    for (seed, from) in (0..40).flat_map(|seed| [(seed, 0.0), (seed, 1_000_000.0)]) {
        let mountain = Mountain::open(Seed(seed));
        let mut structures = Vec::new();
        mountain.obstacles(Area::spanning(at(-100.0, from), at(100.0, from + 9000.0)), 0, &mut |thing| {
            if matches!(thing.kind, Tower | Terminal) {
                structures.push(*thing);
            }
        });
        let terminals: Vec<f64> =
            structures.iter().filter(|thing| thing.kind == Terminal).map(|thing| real(thing.foot.z)).collect();
        assert!(
            terminals.len() >= 6 && (from > 0.0 || (terminals[0] - 900.0).abs() < 50.0),
            "seed {seed}: {terminals:?}"
        );
        for pair in terminals.windows(2) {
            let towers = structures
                .iter()
                .filter(|thing| thing.kind == Tower && (pair[0]..pair[1]).contains(&real(thing.foot.z)))
                .count();
            let wanted = if towers > 0 { 1000.0..=2000.0 } else { 200.0..=2000.0 };
            assert!(wanted.contains(&(pair[1] - pair[0])), "seed {seed}: {pair:?} with {towers} towers");
        }
        assert!(
            structures.iter().all(|thing| (35.0..70.0).contains(&real(thing.foot.x.abs() - thing.radius))),
            "seed {seed}"
        );
    }
}

#[test]
fn cabins_circulate_smoothly_on_a_rope_above_the_trees() {
    for seed in 0..20 {
        let terrain = open_terrain(seed);
        let lift = Lift::near(&terrain, fx!(1000));
        let mut before: Vec<_> = lift.cabins(Fx::ZERO).collect();
        let mut turned = false;
        for tick in 1..1500 {
            let now: Vec<_> = lift.cabins(Fx::int(tick)).collect();
            for (a, b) in before.iter().zip(&now) {
                let moved = b.grip - a.grip;
                assert!((real(moved.length()) * 60.0 - 5.0).abs() < 0.1, "seed {seed}: {a:?} to {b:?}");
                assert!(
                    real((moved.angle() - b.heading).wrapped()).abs() < 0.01,
                    "seed {seed}: {b:?} faces the wrong way"
                );
                turned |= b.grip.z < lift.from;
            }
            before = now;
        }
        assert!(turned, "seed {seed}: no cabin went round the bullwheel");
        for depth in (lift.from.round() + 110..lift.to.round() - 110).map(Fx::int) {
            let rope = lift.rope(&terrain, depth);
            assert!(rope.y - terrain.height(rope.level()) > fx!(15), "seed {seed}: the rope is low at {depth:?}");
        }
    }
}
