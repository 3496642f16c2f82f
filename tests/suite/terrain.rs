//! The bare open slope, measured from its heights and from riding it.

use crate::support::*;
use powderline_sim::mountain::{Chunk, ChunkId, GRADE, Terrain};
use powderline_sim::rider::RiderMode;
use powderline_sim::*;

const DEPTHS: [f64; 3] = [100.0, 4_000.0, 1_000_000.0];

fn terrains(count: u64) -> impl Iterator<Item = (u64, Terrain)> {
    (0..count).map(|seed| (seed, open_terrain(seed)))
}

fn height(terrain: &Terrain, x: f64, z: f64) -> f64 {
    real(terrain.height(at(x, z)))
}

/// The mean of the height above the 23° plane, over a square `side` metres wide.
fn relief(terrain: &Terrain, x: f64, z: f64, side: f64) -> f64 {
    let offsets = || (0..7).map(|step| side * (f64::from(step) / 6.0 - 0.5));
    mean(offsets().flat_map(|dx| offsets().map(move |dz| height(terrain, x + dx, z + dz) + (z + dz) * real(GRADE))))
}

#[test]
fn the_mean_pitch_is_23_degrees() {
    for (seed, terrain) in terrains(200) {
        for from in DEPTHS {
            let pitch =
                ((height(&terrain, 0.0, from) - height(&terrain, 0.0, from + 2000.0)) / 2000.0).atan().to_degrees();
            assert!((pitch - 23.0).abs() <= 1.0, "seed {seed} at {from} m: {pitch}°");
        }
    }
}

#[test]
fn ice_covers_29_percent_at_the_top_and_49_from_4_km() {
    for (from, wanted) in DEPTHS.into_iter().zip([29.0, 49.0, 49.0]) {
        let covers = terrains(100).map(|(seed, terrain)| {
            // A strip as wide as this holds enough patches to speak for one seed.
            let grid =
                (-1200..1200).flat_map(|x| (0..16).map(move |z| at(f64::from(x) * 11.0, from + f64::from(z) * 13.0)));
            let cover = 100.0 * mean(grid.map(|point| f64::from(terrain.cover(point).surface() == Surface::Ice)));
            assert!((cover - wanted).abs() <= 3.0, "seed {seed} at {from} m: {cover}%");
            cover
        });
        expect(&format!("ice at {from} m, %"), mean(covers), wanted - 1.0..=wanted + 1.0);
    }
}

#[test]
fn undulation_reaches_4_and_a_half_metres_at_the_top_and_6_and_a_half_at_depth() {
    for (from, wanted) in DEPTHS.into_iter().zip([4.5, 6.5, 6.5]) {
        // Averaging over 36 m takes out the rolls and bumps, and a little of the crest.
        let mut heights: Vec<f64> =
            terrains(4000).map(|(_, terrain)| relief(&terrain, 0.0, from, 36.0).abs()).collect();
        heights.sort_by(f64::total_cmp);
        expect(&format!("undulation at {from} m"), heights[heights.len() * 995 / 1000], wanted - 0.5..=wanted + 0.3);
    }
}

#[test]
fn mogul_fields_are_wider_and_half_as_high_again_at_depth() {
    let survey = |from: f64| {
        let bumps = terrains(3000).map(|(_, terrain)| {
            let heights: Vec<f64> = (0..24).map(|step| height(&terrain, 0.0, from + f64::from(step))).collect();
            // The second difference over 3 m sees moguls, and hardly anything longer.
            let bend = (3..21).map(|i| (heights[i] - (heights[i - 3] + heights[i + 3]) / 2.0).powi(2));
            (
                mean(bend).sqrt(),
                terrain.mogul_field(at(0.0, from)).min(terrain.mogul_field(at(0.0, from + 24.0))) == Fx::ONE,
            )
        });
        let bumps: Vec<(f64, bool)> = bumps.collect();
        let cover = mean(bumps.iter().map(|&(size, _)| f64::from(size > 0.1)));
        (cover, mean(bumps.iter().filter(|&&(_, in_field)| in_field).map(|&(size, _)| size)))
    };
    let top = survey(100.0);
    let deep = survey(4000.0);
    expect("share of the top with moguls", top.0, 0.1..=0.25);
    expect("their share at 4 km, against the top", deep.0 / top.0, 1.3..=2.5);
    expect("their height at 4 km, against the top", deep.1 / top.1, 1.4..=1.6);
}

#[test]
fn a_tuck_on_even_snow_tops_out_at_95_105_and_110() {
    for (depth, wanted) in [(0.0, 95.0), (4_000.0, 105.0), (10_000.0, 110.0), (1_000_000.0, 110.0)] {
        // An even plane, with the drag of the mountain's snow at that depth.
        let drag = Mountain::open(Seed(1)).patch(at(0.0, depth)).drag;
        let ground = BareGround(slope(), |strip: &Strip, at| {
            let mut patch = strip.patch(at);
            patch.drag = drag;
            patch
        });
        let top = LoneRider::new(&ground, at(0.0, depth), 0.0, 5.0).hold(hold(&[Button::Tuck]), 2400).speed() * 3.6;
        expect(&format!("top speed at {depth} m, km/h"), top, wanted - 3.0..=wanted + 3.0);
    }
}

#[test]
fn a_tuck_seldom_leaves_the_snow_except_in_short_hops_over_moguls() {
    for from in DEPTHS {
        let mut outside = Vec::new();
        let mut inside = Vec::new();
        let mut longest = 0;
        for seed in 0..200 {
            let mountain = Mountain::open(Seed(seed));
            let mut lone = LoneRider::new(&mountain, at(0.0, from), 0.0, 25.0);
            let mut on_snow_before = false;
            for _ in 0..1800 {
                let before = lone.rider().mode();
                lone.tick(hold(&[Button::Tuck]));
                let rider = lone.rider();
                let airborne = matches!(rider.mode(), RiderMode::Hop | RiderMode::Air);
                let in_field = mountain.terrain().mogul_field(rider.position.level()) > Fx::ZERO;
                if in_field { &mut inside } else { &mut outside }.push(f64::from(airborne));
                if before != RiderMode::Hop {
                    on_snow_before = before == RiderMode::Carve;
                }
                if rider.mode() == RiderMode::Hop && on_snow_before {
                    assert!(rider.mode_ticks < 24, "seed {seed} from {from} m: a hop of 0.4 s at {:?}", rider.position);
                    longest = longest.max(rider.mode_ticks + 1);
                }
            }
        }
        expect(&format!("airborne outside mogul fields from {from} m, %"), mean(outside) * 100.0, 0.0..=5.0);
        expect(&format!("airborne inside them from {from} m, %"), mean(inside) * 100.0, 3.0..=50.0);
        println!("longest hop from {from} m: {longest} ticks");
    }
}

#[test]
fn no_chunk_edge_has_a_seam() {
    for seed in 0..50 {
        let mountain = Mountain::open(Seed(seed));
        for row in [0, 1, 7, 50, 12_500] {
            for column in -3..=3 {
                let corner = ChunkId { column, row }.area().min;
                for along in 0..Chunk::SIZE {
                    for (edge, across) in
                        [(at(f64::from(along), 0.0), at(0.0, 0.001)), (at(0.0, f64::from(along)), at(0.001, 0.0))]
                    {
                        let step = mountain.patch(corner + edge + across).height
                            - mountain.patch(corner + edge - across).height;
                        assert!(real(step).abs() < 0.004, "seed {seed}: a step of {step:?} at {:?}", corner + edge);
                    }
                }
            }
        }
    }
}

#[test]
fn the_lie_is_the_slope_of_the_ground_without_its_bumps() {
    for (seed, terrain) in terrains(200) {
        for (x, z) in [(0.0, 150.0), (-70.0, 2000.0), (200.0, 1_000_000.0)] {
            let lie = terrain.patch(at(x, z)).lie;
            let across = (relief(&terrain, x + 4.0, z, 10.0) - relief(&terrain, x - 4.0, z, 10.0)) / 8.0;
            let down = (relief(&terrain, x, z + 4.0, 10.0) - relief(&terrain, x, z - 4.0, 10.0)) / 8.0 - real(GRADE);
            assert!(
                (real(lie.x) - across).abs() < 0.05 && (real(lie.z) - down).abs() < 0.05,
                "seed {seed}: {lie:?} {across} {down}"
            );
        }
    }
}

#[test]
fn the_ground_rises_away_from_the_corridor_and_brings_a_stray_back() {
    let returned = (0..100).filter(|&seed| {
        let mountain = Mountain::open(Seed(seed));
        let mut lone = LoneRider::new(&mountain, at(if seed % 2 == 0 { 150.0 } else { -150.0 }, 200.0), 0.0, 15.0);
        (0..5400).any(|_| real(lone.hold(Input::NONE, 1).rider().position.x).abs() < 30.0)
    });
    assert_eq!(returned.count(), 100);
}

#[test]
fn the_mountain_does_not_repeat() {
    let terrain = open_terrain(9);
    let profile =
        |from: f64| (0..40).map(|step| relief(&terrain, 0.0, from + f64::from(step) * 20.0, 0.0)).collect::<Vec<_>>();
    let first = profile(5000.0);
    for shift in (1..5000).map(|step| f64::from(step) * 190.0) {
        let difference = mean(first.iter().zip(profile(5000.0 + shift)).map(|(a, b)| (a - b).abs()));
        assert!(difference > 0.3, "it repeats after {shift} m");
    }
}

#[test]
fn a_grid_of_heights_is_the_height_at_each_of_its_points() {
    let mut rng = Rng::new(1);
    for seed in 0..200 {
        let terrain = open_terrain(seed);
        let spacing = rng.between(fx!(0.3), fx!(40));
        let depth = [fx!(60), fx!(5000), fx!(1000000)][seed as usize % 3];
        let [xs, zs] = [rng.around(fx!(700)), rng.around(depth)]
            .map(|from| (0..20).map(|step| from + spacing * step).collect::<Vec<_>>());
        let each = zs.iter().flat_map(|&z| xs.iter().map(move |&x| Vec2::new(x, z)));
        assert!(each.map(|at| terrain.height(at)).eq(terrain.heights(&xs, &zs)), "seed {seed}");
    }
}
