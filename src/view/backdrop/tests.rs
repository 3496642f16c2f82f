use super::land_mesh::LandMesh;
use super::panel::{HALF_WIDTH, PANELS, Panel, texture_position};
use super::relief::{self, Relief};
use super::shadow_grid::ShadowGrid;
use super::town;
use super::vista::Vista;
use crate::Quality;
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::Seed;
use powderline_sim::mountain::Character;

const SEEDS: u64 = 24;
/// A skyline is measured at each whole degree, out to this many on either side of the fall line.
const DEGREES_ASIDE: i32 = 35;

fn relief_of(seed: u64, character: Option<Character>) -> Relief {
    Relief::new(Vista::of(Seed(seed), character))
}

/// In degrees of elevation, from left to right.
fn skyline(relief: &Relief) -> Vec<f32> {
    let highest = |degrees: i32| {
        let (x, z) = (degrees as f32).to_radians().sin_cos();
        let distances = (20..160).map(|step| step as f32 * 0.25);
        let rises = distances.map(|distance| relief::rise(distance, relief.altitude(Vec2::new(x, z) * distance)));
        rises.fold(f32::MIN, f32::max).atan().to_degrees()
    };
    (-DEGREES_ASIDE..=DEGREES_ASIDE).map(highest).collect()
}

#[test]
fn no_two_seeds_have_the_same_skyline_even_on_one_character_of_mountain() {
    for character in Character::ALL {
        let skylines: Vec<_> = (0..SEEDS / 2).map(|seed| skyline(&relief_of(seed, Some(character)))).collect();
        for (seed, one) in skylines.iter().enumerate() {
            for other in &skylines[..seed] {
                let widest_gap = one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
                assert!(widest_gap > 1.5, "seed {seed}, {character:?}: another is within {widest_gap} degrees");
            }
        }
    }
}

#[test]
fn the_landmark_stands_over_the_rest_of_the_skyline() {
    const LANDMARK_HALF_WIDTH_DEGREES: f32 = 14.0;
    for seed in 0..SEEDS {
        let relief = relief_of(seed, None);
        let azimuth = relief.summit.x.atan2(relief.summit.y).to_degrees();
        let mut landmark = f32::MIN;
        let mut rest = f32::MIN;
        for (degrees, elevation) in (-DEGREES_ASIDE..).zip(skyline(&relief)) {
            let is_landmark = (degrees as f32 - azimuth).abs() < LANDMARK_HALF_WIDTH_DEGREES;
            let highest = if is_landmark { &mut landmark } else { &mut rest };
            *highest = highest.max(elevation);
        }
        assert!(landmark > rest + 0.5, "seed {seed}: it reaches {landmark} degrees, and the rest {rest}");
    }
}

#[test]
fn every_valley_has_houses_on_dry_land_in_sight() {
    for seed in 0..SEEDS {
        let houses = town::build(&relief_of(seed, None)).len() / 4;
        assert!(houses > 80, "seed {seed} has {houses}");
    }
}

#[test]
fn the_landmark_throws_its_shadow_away_from_the_sun() {
    let relief = relief_of(1, None);
    let summit = relief.summit.xy();
    for side in [-1.0, 1.0] {
        let shadows = ShadowGrid::new(&relief, Vec3::new(side, 0.15, 0.0).normalize());
        let sunward = shadows.altitude(summit + Vec2::X * side * 4.0);
        let leeward = shadows.altitude(summit - Vec2::X * side * 4.0);
        assert!(leeward > sunward + 0.3, "the shadow reaches {leeward} km behind it, and {sunward} before it");
    }
}

#[test]
fn panels_meet_edge_to_edge_and_are_read_where_they_were_baked() {
    let panels: Vec<Panel> = Panel::all(720.0, Quality::Low).collect();
    for panel in &panels {
        let next = panels[(panel.number + 1) % PANELS];
        let edge = panel.point(HALF_WIDTH, -0.2);
        assert!(edge.distance(next.point(-HALF_WIDTH, -0.2)) < 1e-5);
        let baked_at = panel.projection().project_point3(edge * 9.0).xy() * 0.5 + 0.5;
        assert!(baked_at.distance(texture_position(HALF_WIDTH, -0.2)) < 1e-5);
    }
}

#[test]
fn the_finest_land_has_few_enough_vertices_for_16_bit_indices() {
    let relief = relief_of(1, None);
    let mut land = LandMesh::new(Panel::all(4320.0, Quality::High).next().unwrap());
    while !land.is_whole() {
        land.extend(&relief, Quality::High.detail().backdrop_share);
    }
    let vertices = land.vertices(&relief, &ShadowGrid::new(&relief, Vec3::X)).len();
    assert!((10_000..=1 << 16).contains(&vertices), "{vertices}");
}
