//! Puts what stands on the mountain into the frame: trees, rocks, the park and people.

use super::camera::Camera;
use super::forest::Pine;
use super::math::{Whim, on_snow, place, real, smoothstep};
use super::models::Model;
use super::palette::{BYSTANDERS, DARK_STEEL, DYE, GOLD};
use super::rider::{Figure, Stance};
use super::scene::Frame;
use glam::{Affine3A, DVec3, Quat, Vec3};
use powderline_sim::mountain::{Chunk, ChunkId, Stride, kicker};
use powderline_sim::{Feature, FeatureKind, Mountain, Obstacle, ObstacleKind};
use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

const SIZE: f32 = Chunk::SIZE as f32;
/// People further off than this are too small to see.
const PEOPLE_RANGE: f32 = 260.0;

/// The still things of the chunks in view, ready to draw.
#[derive(Default)]
pub(super) struct Props {
    plots: BTreeMap<ChunkId, Plot>,
    /// The centre and the reach that `plots` cover.
    window: Option<(ChunkId, (i32, i32))>,
    /// The chunks of that window that have no plot yet.
    unplotted: Vec<ChunkId>,
}

struct Plot {
    chunk: Chunk,
    middle: DVec3,
    things: Vec<Thing>,
}

struct Thing {
    kind: ObstacleKind,
    variety: usize,
    /// From the middle of the plot.
    foot: Vec3,
    /// From the foot.
    shape: Affine3A,
    radius: f32,
    height: f32,
    tint: Vec3,
}

impl Props {
    pub fn clear(&mut self) {
        self.plots.clear();
        self.window = None;
    }

    /// Follows a move of the window, a plot at a time for as long as `in_budget`.
    pub fn stream(&mut self, mountain: &Mountain, centre: ChunkId, reach: (i32, i32), in_budget: impl Fn() -> bool) {
        if self.window.replace((centre, reach)) != Some((centre, reach)) {
            let (columns, rows) = reach;
            self.unplotted = (-1..=rows)
                .flat_map(|row| {
                    (-columns..=columns)
                        .map(move |column| ChunkId { column: centre.column + column, row: centre.row + row })
                })
                .rev()
                .collect();
            self.plots.retain(|id, _| self.unplotted.contains(id));
            self.unplotted.retain(|id| !self.plots.contains_key(id));
        }
        while let Some(id) = self.unplotted.pop_if(|_| in_budget()) {
            self.plots.insert(id, Plot::new(mountain, id));
        }
    }

    /// `rider` is the place that nothing may hide.
    pub fn put(&self, frame: &mut Frame, mountain: &Mountain, rider: DVec3, clock: f64) {
        let (rider, (fine, coarse)) = (frame.camera.relative(rider) + Vec3::Y, frame.quality.pine_detail());

        for plot in self.plots.values() {
            let middle = frame.camera.relative(plot.middle);
            plot.chunk.features.iter().for_each(|feature| put_feature(frame, mountain, feature));
            if !frame.camera.sees(middle, SIZE) {
                continue;
            }
            for thing in &plot.things {
                let foot = middle + thing.foot;
                let range = foot.length();
                if thing.kind == ObstacleKind::Pine && range >= coarse {
                    thing.put_flat(frame, foot);
                    continue;
                }
                // Things grow out of the snow as they come into reach, so that none pops in.
                let reach = match thing.kind {
                    ObstacleKind::Pine => f32::MAX,
                    ObstacleKind::Bush => coarse,
                    _ => coarse * (0.85 + 0.3 * thing.height),
                };
                let grown = smoothstep(reach - range, 0.0, 40.0);
                let model = match thing.kind {
                    _ if grown == 0.0 => continue,
                    ObstacleKind::Pine if range < frame.quality.laden_pines() => Model::PINES[thing.variety],
                    ObstacleKind::Pine => Model::MID_PINES[thing.variety],
                    ObstacleKind::Boulder => Model::Boulder,
                    ObstacleKind::Rock => Model::Rock,
                    _ if range < fine => Model::Bush,
                    _ => Model::FarBush,
                };
                if !frame.camera.sees(foot + Vec3::Y * thing.height / 2.0, thing.radius + thing.height / 2.0) {
                    continue;
                }
                let shape = Affine3A {
                    matrix3: thing.shape.matrix3 * grown,
                    translation: thing.shape.translation * grown + glam::Vec3A::from(foot),
                };
                frame.solids.put_fading(
                    model,
                    shape,
                    thing.tint,
                    if range < 20.0 { thing.opacity(foot, rider) } else { 1.0 },
                );
            }
            if middle.length() < PEOPLE_RANGE + SIZE {
                put_people(frame, mountain, &plot.chunk, clock);
            }
        }
    }
}

impl Plot {
    fn new(mountain: &Mountain, id: ChunkId) -> Self {
        let chunk = mountain.chunk(id).clone();
        let middle = (id.area().min + id.area().max) / 2;
        let middle = place(middle.at_height(mountain.terrain().height(middle)));
        let wild = |obstacle: &&Obstacle| {
            matches!(
                obstacle.kind,
                ObstacleKind::Pine | ObstacleKind::Rock | ObstacleKind::Boulder | ObstacleKind::Bush
            )
        };
        let things =
            chunk.obstacles.iter().filter(wild).map(|obstacle| Thing::new(mountain, obstacle, middle)).collect();
        Self { chunk, middle, things }
    }
}

impl Thing {
    fn new(mountain: &Mountain, obstacle: &Obstacle, middle: DVec3) -> Self {
        let mut whim = Whim::new(obstacle.look.into());
        let (radius, height, turn) =
            (real(obstacle.radius), real(obstacle.height), Quat::from_rotation_y(whim.between(0.0, TAU)));
        let shape = if obstacle.kind == ObstacleKind::Pine {
            let base = real(Obstacle::CANOPY_BASE);
            let lean = Quat::from_scaled_axis(whim.scatter(0.025));
            Affine3A::from_scale_rotation_translation(
                Vec3::new(radius, height - base, radius),
                lean * turn,
                Vec3::Y * base,
            )
        } else {
            on_slope(mountain, obstacle.foot)
                * Affine3A::from_scale_rotation_translation(Vec3::new(radius, height, radius), turn, Vec3::ZERO)
        };
        let tint = Vec3::new(whim.between(0.8, 1.25), 1.0, whim.between(0.85, 1.1)) * whim.between(0.82, 1.12);
        Self {
            kind: obstacle.kind,
            variety: obstacle.look as usize % Model::PINES.len(),
            foot: (place(obstacle.foot) - middle).as_vec3(),
            shape,
            radius,
            height,
            tint,
        }
    }

    /// A distant pine. It grows out of the snow as it comes into the window, so that none pops in.
    fn put_flat(&self, frame: &mut Frame, foot: Vec3) {
        let (columns, rows) = frame.quality.forest();
        let inside = (columns as f32 * SIZE - foot.x.abs()).min((rows as f32 * SIZE - foot.z) * 0.6);
        let grown = smoothstep(inside, 8.0, 60.0);
        if grown > 0.0 {
            Pine { foot, radius: self.radius * grown, height: self.height * grown, tint: self.tint }.put_flat(frame);
        }
    }

    /// Something tall dissolves as it comes between the eye and the rider.
    fn opacity(&self, foot: Vec3, rider: Vec3) -> f32 {
        let (foot, rider) = (glam::Vec2::new(foot.x, foot.z), glam::Vec2::new(rider.x, rider.z));
        let nearest = rider * (foot.dot(rider) / rider.length_squared()).clamp(0.0, 1.0);
        if self.height < 2.5 {
            1.0
        } else {
            // A ghost of it stays, unless the eye is among its boughs.
            smoothstep(foot.distance(nearest), self.radius * 0.5, self.radius + 1.0)
                .min(smoothstep(foot.length(), self.radius + 1.5, self.radius + 4.5))
                .max(0.25 * smoothstep(foot.length(), self.radius + 1.5, self.radius + 4.0))
        }
    }
}

/// Leans a level model along the lie of the snow, keeping its uprights upright.
fn on_slope(mountain: &Mountain, foot: powderline_sim::Vec3) -> Affine3A {
    let lie = mountain.terrain().patch(foot.level()).lie;
    Affine3A::from_mat3(glam::Mat3::from_cols(
        Vec3::new(1.0, real(lie.x), 0.0),
        Vec3::Y,
        Vec3::new(0.0, real(lie.z), 1.0),
    ))
}

fn put_feature(frame: &mut Frame, mountain: &Mountain, feature: &Feature) {
    let (start, end) = (frame.camera.relative(place(feature.start)), frame.camera.relative(place(feature.end)));
    let flag = |frame: &mut Frame, at: powderline_sim::Vec3, aside: f32, colour: Vec3| {
        let foot = frame.camera.relative(on_snow(frame.ground, place(at) + DVec3::X * f64::from(aside)));
        frame.solids.put(
            Model::Flag,
            Affine3A::from_rotation_translation(Quat::from_rotation_y(if aside < 0.0 { PI } else { 0.0 }), foot),
            colour,
        );
    };
    if feature.kind == FeatureKind::Kicker {
        let mut shape = Affine3A::from_translation(start) * on_slope(mountain, feature.start);
        shape.matrix3.z_axis.y = (end.y - real(kicker::HEIGHT) - start.y) / real(kicker::LENGTH);
        frame.solids.put(Model::Kicker, shape, Vec3::ONE);
        return [-1.0, 1.0]
            .into_iter()
            .for_each(|side| flag(frame, feature.end, side * (real(kicker::HALF_WIDTH) + 0.4), DYE));
    }
    let bar = Vec3::Y * -0.09;
    frame.solids.put_between(Model::Rod, start + bar, end + bar, 0.11, GOLD);
    frame.solids.put_between(Model::Rod, start + Vec3::new(0.0, 0.2, -1.8), start + bar, 0.11, GOLD);
    [-1.0, 1.0].into_iter().for_each(|side| flag(frame, feature.start, side * 1.5, GOLD));
    if start.length() < 200.0 {
        for post in 0..=8 {
            let top = start.lerp(end, post as f32 / 8.0) + bar;
            frame.solids.put_between(Model::Rod, top - Vec3::Y * 1.3, top, 0.06, DARK_STEEL);
        }
        // Its shadow, in short lengths that follow the snow.
        let shadow = |share: f32| frame.shadow_of(place(feature.start).lerp(place(feature.end), share.into()));
        let points: Vec<Vec3> = (0..=12).map(|step| shadow(step as f32 / 12.0)).collect();
        let colour = frame.daylight.shade.extend(0.85);
        for pair in points.windows(2) {
            frame.soft.mark(
                [(0, -1.0), (0, 1.0), (1, 1.0), (1, -1.0)]
                    .map(|(end, side)| (pair[end] + Vec3::X * side * 0.22, glam::Vec2::X * side, colour)),
                2.5,
            );
        }
    }
}

fn put_people(frame: &mut Frame, mountain: &Mountain, chunk: &Chunk, clock: f64) {
    let in_view = |camera: &Camera, at: DVec3| {
        camera.relative(at).length() < PEOPLE_RANGE && camera.sees(camera.relative(at), 6.0)
    };
    for stander in chunk.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Stander) {
        if in_view(frame.camera, place(stander.foot)) {
            // Across the slope, as anybody who stops on a board is.
            let yaw =
                PI / 2.0 * if stander.look & 8 == 0 { 1.0 } else { -1.0 } + Whim::new(stander.look.into()).around(0.3);
            let stance = Stance::waiting((clock / 60.0 % 1000.0) as f32 + stander.look as u8 as f32);
            Figure::new(place(stander.foot), Quat::from_rotation_y(yaw), &BYSTANDERS[stander.look as usize % 3])
                .put_rider(frame, &stance);
        }
    }
    let Some(hiker) = chunk.hiker else { return };
    let [now, next] = [0, 1].map(|ahead| hiker.obstacle(mountain.terrain(), clock as u32 + ahead));
    let at = place(now.foot).lerp(place(next.foot), clock.fract());
    if in_view(frame.camera, at) {
        let stride = hiker.walk(clock as u32).1;
        // A resting hiker turns round, from the way they came to the way they will go.
        let facing_up = (-6..=6)
            .filter(|step| hiker.walk((clock as u32).wrapping_add_signed(step * 10)).1 == Stride::Up)
            .count() as f32
            / 13.0;
        let yaw =
            if stride == Stride::Resting { PI * (0.5 + facing_up) / 1.5 } else { PI * f32::from(stride == Stride::Up) };
        let phase = (stride != Stride::Resting)
            .then(|| (at.z % 1.3) as f32 / 1.3 * TAU * if stride == Stride::Up { -1.0 } else { 1.0 });
        Figure::new(at, Quat::from_rotation_y(yaw), &BYSTANDERS[now.look as usize % 3]).put_hiker(frame, phase);
    }
}
