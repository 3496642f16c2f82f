//! The village's houses. They are in metres, with a gable up the hill, and `z` runs downhill.

use super::mesh_builder::{Point, ring, upright};
use super::seracs::hang_icicles;
use super::{MeshBuilder, VertexColour};
use crate::math::{CosmeticRng, SIDES};
use crate::palette::{BARK, DARK_STEEL, DYE, GOLD, LAMPLIGHT, NEEDLES, PAPER, RED_OXIDE, ROCK, SIGNAL, SNOW, TIMBER};
use glam::{Affine3A, Vec2, Vec3, vec3};
use std::f32::consts::FRAC_PI_2;

/// The radius, the height and the radius again of the obstacle that a house's model fits.
pub(crate) const CHALET_SIZE: Vec3 = vec3(HALF, 6.5, HALF);
const HALF: f32 = 3.7;
const BOARDS_FROM: f32 = 2.0;
const EAVES: f32 = 5.3;
const RIDGE: f32 = 7.3;
/// The cellar reaches far enough down for any slope.
const CELLAR_FLOOR: f32 = -4.0;

/// One of a house's four walls, as seen from outside.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    /// The middle of its foot.
    pub foot: Vec3,
    pub outwards: Vec3,
}

/// A log house in the tint on a plastered ground floor, with balconies, a woodpile and boards by the door.
pub(super) fn chalet(mesh: &mut MeshBuilder) {
    const CHIMNEY: Vec3 = vec3(1.7, 7.6, 1.2);

    plastered(mesh, BOARDS_FROM);
    log_walls(mesh);
    roof(mesh);
    mesh.block(CHIMNEY, vec3(0.4, 1.1, 0.4), ROCK[1]);
    mesh.ball(CHIMNEY + Vec3::Y * 1.15, vec3(0.62, 0.3, 0.62), SNOW);
    let [uphill, right, downhill, left] = walls();
    for gable in [uphill, downhill] {
        gable.window(mesh, 0.0, 5.85, RED_OXIDE);
        for aside in [-2.2, 0.0, 2.2] {
            gable.window(mesh, aside, 3.9, RED_OXIDE);
        }
        gable.balcony(mesh);
    }
    for side in [left, right] {
        for aside in [-1.8, 1.8] {
            side.window(mesh, aside, 3.7, NEEDLES[1]);
        }
        side.window(mesh, -1.8, 0.9, NEEDLES[1]);
        side.door(mesh, 1.2);
    }
    if !mesh.coarse {
        downhill.woodpile(mesh);
        for (aside, colour) in [(2.3, SIGNAL), (2.75, DYE), (3.15, GOLD)] {
            left.leaning_board(mesh, aside, colour);
            right.leaning_board(mesh, aside, colour);
        }
    }
}

/// A white chapel on the same plot, with a clock and an onion dome on its tower.
pub(super) fn chapel(mesh: &mut MeshBuilder) {
    const TOWER_HALF: f32 = 1.45;
    /// The stones up each corner.
    const QUOINS: u8 = 8;
    const TOWER_TOP: f32 = 13.0;
    const TOWER: Vec3 = vec3(0.0, 0.0, TOWER_HALF - HALF - 0.1);
    /// As heights over the tower and radii.
    const DOME: [[f32; 2]; 7] = [[0.0, 2.1], [0.5, 1.0], [1.2, 1.6], [2.0, 1.5], [3.0, 0.45], [4.2, 0.14], [6.0, 0.0]];

    let gable = [[-HALF, EAVES], [HALF, EAVES], [0.0, RIDGE]];
    plastered(mesh, EAVES);
    mesh.prism(&upright(gable, -HALF), Vec3::Z * 2.0 * HALF, plaster());
    roof(mesh);
    mesh.block(TOWER + Vec3::Y * TOWER_TOP / 2.0, vec3(TOWER_HALF, TOWER_TOP / 2.0, TOWER_HALF), plaster());
    let dome = DOME.map(|[height, radius]| ring(height, radius, RED_OXIDE));
    mesh.lathe(Affine3A::from_translation(TOWER + Vec3::Y * TOWER_TOP), 8, &dome);
    for wall in walls() {
        for aside in [-2.4, 2.4] {
            wall.panel(mesh, [aside, 3.0], Vec2::new(0.52, 1.27), 0.02, ROCK[1]);
            mesh.glowing(|mesh| wall.panel(mesh, [aside, 3.0], Vec2::new(0.35, 1.1), 0.05, LAMPLIGHT));
            wall.panel(mesh, [aside, 3.0], Vec2::new(0.03, 1.1), 0.08, BARK);
            wall.panel(mesh, [aside, 3.4], Vec2::new(0.35, 0.03), 0.08, BARK);
        }
        wall.panel(mesh, [0.0, -1.5], Vec2::new(HALF, 2.5), 0.06, ROCK[1]);
        for quoin in 0..QUOINS {
            let half_size = Vec2::new(0.3 + f32::from(quoin % 2) * 0.18, 0.22);
            for side in SIDES {
                let middle = [side * (HALF - half_size.x), 1.3 + f32::from(quoin) * 0.54];
                wall.panel(mesh, middle, half_size, 0.04, ROCK[1].lerp(PAPER, 0.3));
            }
        }
        wall.door(mesh, 0.0);
        let tower = Wall { foot: TOWER + wall.outwards * TOWER_HALF, ..wall };
        tower.panel(mesh, [0.0, 11.6], Vec2::new(0.4, 0.8), 0.04, DARK_STEEL);
        let clock = tower.point(0.0, 9.4, 0.0);
        mesh.rod(clock, clock + wall.outwards * 0.06, 0.9, DYE.lerp(DARK_STEEL, 0.5));
        tower.panel(mesh, [0.0, 9.7], Vec2::new(0.06, 0.36), 0.1, GOLD);
        tower.panel(mesh, [0.2, 9.4], Vec2::new(0.26, 0.06), 0.1, GOLD);
    }
}

/// Uphill, right, downhill and left.
fn walls() -> [Wall; 4] {
    [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X].map(|outwards| Wall { foot: outwards * HALF, outwards })
}

fn plaster() -> Vec3 {
    PAPER.lerp(LAMPLIGHT, 0.25) * 0.97
}

fn plastered(mesh: &mut MeshBuilder, up_to: f32) {
    mesh.block(Vec3::Y * up_to.midpoint(CELLAR_FLOOR), vec3(HALF, (up_to - CELLAR_FLOOR) / 2.0, HALF), plaster());
}

/// Courses of logs, each darker underneath, whose ends cross at the corners.
fn log_walls(mesh: &mut MeshBuilder) {
    const COURSE: f32 = (EAVES - BOARDS_FROM) / 8.0;
    const COURSES: u8 = 13;

    let [under, over] = [0.68, 1.0].map(VertexColour::darkened_tint);
    for wall in walls() {
        let is_gable = wall.outwards.z != 0.0;
        for course in 0..COURSES {
            let bottom = BOARDS_FROM + f32::from(course) * COURSE;
            if bottom > EAVES - COURSE / 2.0 && !is_gable {
                break;
            }
            let corner = |side: f32, up: f32| {
                wall.point(side * HALF * ((RIDGE - up) / (RIDGE - EAVES)).clamp(0.0, 1.0), up.min(RIDGE), 0.0)
            };
            let top = bottom + COURSE;
            let corners = [corner(-1.0, bottom), corner(1.0, bottom), corner(1.0, top), corner(-1.0, top)];
            mesh.polygon(&corners, &[under, under, over, over], wall.outwards);
        }
        let post = wall.point(HALF, EAVES.midpoint(BOARDS_FROM), 0.0);
        mesh.block(post, vec3(0.22, (EAVES - BOARDS_FROM) / 2.0, 0.22), BARK);
    }
}

/// Wide eaves with icicles, under a thick quilt of snow.
fn roof(mesh: &mut MeshBuilder) {
    const REACH: f32 = HALF + 1.0;
    const TIMBERS: f32 = 0.26;
    /// The quilt's rings, as shares of the roof's reach and metres above its timbers.
    const QUILT: [[f32; 2]; 4] = [[0.99, 0.0], [1.03, 0.3], [0.99, 0.62], [0.85, 0.82]];
    /// Once round the roof, in shares of its reach.
    const OUTLINE: [[f32; 2]; 10] = [
        [-0.97, -0.97],
        [-0.15, -1.0],
        [0.15, -1.0],
        [0.97, -0.97],
        [1.03, 0.1],
        [0.97, 0.97],
        [0.15, 1.0],
        [-0.15, 1.0],
        [-0.97, 0.97],
        [-1.03, -0.2],
    ];
    const ICICLE_SIZE: Vec2 = Vec2::new(0.09, 1.1);

    let on_roof = |x: f32, z: f32| vec3(x, RIDGE - (RIDGE - EAVES) * x.abs() / HALF, z);
    let timbers = Vec3::Y * TIMBERS;
    let mut rng = CosmeticRng::new(1);
    for side in SIDES {
        let [ridge, eave] = [0.0, side * REACH].map(|x| on_roof(x, -REACH));
        mesh.prism(&[ridge, eave, eave + timbers, ridge + timbers], Vec3::Z * 2.0 * REACH, BARK);
        if !mesh.coarse {
            let roots = [-1.0, -0.6, -0.2, 0.2, 0.6, 1.0].map(|share| eave.with_z(share * REACH));
            hang_icicles(mesh, &roots, &mut rng, ICICLE_SIZE);
        }
    }
    let ring = |[reach, rise]: [f32; 2]| {
        let corner = |[x, z]: [f32; 2]| on_roof(x * REACH * reach, z * REACH * reach) + timbers + Vec3::Y * rise;
        OUTLINE.map(|point| Point::new(corner(point), SNOW)).to_vec()
    };
    mesh.dome(&QUILT.map(ring), Point::new(Vec3::Y * (RIDGE + 1.0), SNOW), Vec3::Y * EAVES);
}

impl Wall {
    fn along(self) -> Vec3 {
        Affine3A::from_rotation_y(FRAC_PI_2).transform_vector3(self.outwards).round()
    }

    fn point(self, aside: f32, up: f32, out: f32) -> Vec3 {
        self.foot + self.along() * aside + Vec3::Y * up + self.outwards * out
    }

    /// A rectangle round a point that is so far aside and up, which stands `out` from the wall.
    pub fn panel(self, mesh: &mut MeshBuilder, [aside, up]: [f32; 2], half_size: Vec2, out: f32, colour: Vec3) {
        let corner = |[x, y]: [f32; 2]| self.point(aside + x * half_size.x, up + y * half_size.y, out);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner);
        mesh.polygon(&corners, &[colour.into(); 4], self.outwards);
    }

    /// `half_size` is along the wall, up it and out from it.
    fn block(self, mesh: &mut MeshBuilder, centre: Vec3, half_size: Vec3, colour: Vec3) {
        let level = self.along().abs() * half_size.x + self.outwards.abs() * half_size.z;
        mesh.block(centre, level.with_y(half_size.y), colour);
    }

    /// Four lit panes between shutters, over a sill with snow on it.
    pub fn window(self, mesh: &mut MeshBuilder, aside: f32, up: f32, shutters: Vec3) {
        self.panel(mesh, [aside, up], Vec2::new(0.85, 0.52), 0.04, shutters);
        mesh.glowing(|mesh| self.panel(mesh, [aside, up], Vec2::new(0.42, 0.46), 0.08, LAMPLIGHT));
        if !mesh.coarse {
            self.panel(mesh, [aside, up], Vec2::new(0.035, 0.46), 0.1, BARK);
            self.panel(mesh, [aside, up], Vec2::new(0.42, 0.035), 0.1, BARK);
            self.block(mesh, self.point(aside, up - 0.55, 0.1), vec3(0.55, 0.07, 0.12), SNOW);
        }
    }

    /// With a lantern beside it.
    fn door(self, mesh: &mut MeshBuilder, aside: f32) {
        self.panel(mesh, [aside, 0.4], Vec2::new(0.55, 1.35), 0.1, BARK);
        mesh.glowing(|mesh| mesh.block(self.point(aside - 0.9, 1.6, 0.2), vec3(0.1, 0.15, 0.1), LAMPLIGHT));
    }

    fn balcony(self, mesh: &mut MeshBuilder) {
        const DEPTH: f32 = 0.85;
        const FLOOR: f32 = 2.35;
        const RAIL: f32 = 3.2;
        const BALUSTERS: i32 = 9;
        self.block(mesh, self.point(0.0, FLOOR, DEPTH / 2.0), vec3(HALF, 0.1, DEPTH / 2.0), BARK);
        self.block(mesh, self.point(0.0, RAIL, DEPTH), vec3(HALF, 0.06, 0.07), BARK);
        if mesh.coarse {
            return;
        }
        self.block(mesh, self.point(0.0, RAIL + 0.11, DEPTH), vec3(HALF, 0.05, 0.09), SNOW);
        for baluster in -BALUSTERS..=BALUSTERS {
            let middle = [baluster as f32 / BALUSTERS as f32 * (HALF - 0.12), FLOOR.midpoint(RAIL)];
            self.panel(mesh, middle, Vec2::new(0.12, (RAIL - FLOOR) / 2.0), DEPTH, TIMBER * 1.3);
        }
    }

    fn woodpile(self, mesh: &mut MeshBuilder) {
        const LOG_RADIUS: f32 = 0.24;
        for row in 0..3 {
            for log in 0..6 - row {
                let aside = (2 * log + row) as f32 * LOG_RADIUS - 3.0;
                let up = row as f32 * LOG_RADIUS * 1.75 - 0.6;
                let colour = TIMBER * if (log + row) % 2 == 0 { 1.3 } else { 1.0 };
                mesh.rod(self.point(aside, up, 0.0), self.point(aside, up, 0.7), LOG_RADIUS, colour);
            }
        }
    }

    fn leaning_board(self, mesh: &mut MeshBuilder, aside: f32, colour: Vec3) {
        let outline = [[-0.15, -0.9], [0.15, -0.9], [0.15, 1.15], [0.0, 1.3], [-0.15, 1.15]];
        let corners = outline.map(|[x, up]| self.point(aside + x, up, 0.35 - up * 0.22));
        mesh.face(&corners, self.foot, colour);
    }
}
