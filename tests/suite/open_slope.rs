//! The open slope is the first release's mountain to the last bit, since stored runs lie on it.
//!
//! The hashes here were taken by this code from the source of that release. They may never be taken again.

use powderline_sim::mountain::{Lift, Region};
use powderline_sim::{Area, Fx, Ground, Mountain, Seed, Vec2, Vec3};

const SEEDS: [u64; 6] = [0, 1, 7, 2027, 0x9e37_79b9_7f4a_7c15, u64::MAX];
/// Where each stretch that is hashed begins, in metres. The first takes in the snow above the start.
const DEPTHS: [i32; 7] = [-80, 880, 2_000, 4_000, 10_000, 100_000, 900_000];
const STRETCH_METRES: i32 = 960;
/// All seven chunks across.
const HALF_WIDTH_METRES: i32 = 280;
/// Hikers and cabins are hashed where they are at this tick.
const TICK: u32 = 1234;

#[test]
fn its_snow_is_the_first_releases() {
    assert_eq!(hash_of(snow), 0x850a_dea8_d41c_4f01);
}

#[test]
fn its_cover_is_the_first_releases() {
    assert_eq!(hash_of(cover), 0xfaf1_5f3e_f805_c8e8);
}

#[test]
fn its_obstacles_are_the_first_releases() {
    assert_eq!(hash_of(obstacles), 0x4176_5359_b63d_53a7);
}

#[test]
fn its_kickers_and_rails_are_the_first_releases() {
    assert_eq!(hash_of(features), 0xd0eb_1a6c_3b8b_ac4c);
}

#[test]
fn its_lifts_and_regions_are_the_first_releases() {
    assert_eq!(hash_of(lifts_and_regions), 0x363a_fb29_5dc1_7f73);
}

/// The hash of what `describe` writes of every stretch of every seed.
fn hash_of(describe: fn(&Mountain, Area, &mut Description)) -> u64 {
    let mut description = Description::default();
    for seed in SEEDS {
        let mountain = Mountain::open(Seed(seed));
        for depth in DEPTHS {
            let top_left = Vec2::new(Fx::int(-HALF_WIDTH_METRES), Fx::int(depth));
            let bottom_right = Vec2::new(Fx::int(HALF_WIDTH_METRES), Fx::int(depth + STRETCH_METRES));
            describe(&mountain, Area::spanning(top_left, bottom_right), &mut description);
        }
    }
    xxhash_rust::xxh64::xxh64(&description.0, 0)
}

#[derive(Default)]
struct Description(Vec<u8>);

impl Description {
    fn numbers(&mut self, numbers: &[Fx]) {
        self.0.extend(numbers.iter().flat_map(|number| number.bits().to_le_bytes()));
    }

    fn point(&mut self, point: Vec3) {
        self.numbers(&[point.x, point.y, point.z]);
    }

    /// By name rather than by number, so that new kinds may be added anywhere.
    fn word(&mut self, word: impl std::fmt::Debug) {
        self.0.extend(format!("{word:?}").bytes());
    }
}

/// Points about 4 m apart, at spacings that share no period with the noise or the chunks.
fn grid(area: Area) -> impl Iterator<Item = Vec2> {
    let offset = |column: i32, row: i32| Vec2::new(Fx::ratio(column * 29, 7), Fx::ratio(row * 47, 11));
    let points = (0..225).flat_map(move |row| (0..136).map(move |column| area.min + offset(column, row)));
    points.filter(move |&at| area.holds(at))
}

fn snow(mountain: &Mountain, area: Area, description: &mut Description) {
    for at in grid(area) {
        let snow = mountain.patch(at);
        description.numbers(&[snow.height, snow.lie.x, snow.lie.z, mountain.terrain().height(at)]);
        description.numbers(&[snow.gravity, snow.drag, snow.friction, snow.difficulty]);
        description.0.push(snow.launches().into());
    }
}

fn cover(mountain: &Mountain, area: Area, description: &mut Description) {
    for at in grid(area) {
        let cover = mountain.terrain().cover(at);
        description.numbers(&[cover.ice, cover.powder, mountain.terrain().mogul_field(at)]);
        description.word(mountain.patch(at).surface());
    }
}

fn obstacles(mountain: &Mountain, area: Area, description: &mut Description) {
    mountain.obstacles(area, TICK, &mut |obstacle| {
        description.point(obstacle.foot);
        description.numbers(&[obstacle.radius, obstacle.height, obstacle.span.x, obstacle.span.z]);
        description.word((obstacle.kind, obstacle.look));
    });
}

fn features(mountain: &Mountain, area: Area, description: &mut Description) {
    mountain.features(area, &mut |feature| {
        description.point(feature.start);
        description.point(feature.end);
        description.word(feature.kind);
    });
}

fn lifts_and_regions(mountain: &Mountain, area: Area, description: &mut Description) {
    let terrain = mountain.terrain();
    let lift = Lift::near(terrain, area.max.z);
    description.numbers(&[lift.x, lift.from, lift.to]);
    description.point(lift.rope(terrain, (lift.from + lift.to) / 2));
    for structure in lift.structures(terrain) {
        description.point(structure.foot);
    }
    for cabin in lift.cabins(Fx::int(TICK as i32)) {
        description.numbers(&[cabin.grip.x, cabin.grip.z, cabin.heading]);
    }
    let region = Region::at(terrain, area.max.z);
    description.numbers(&[region.from, region.to]);
    description.word(region.kind);
}
