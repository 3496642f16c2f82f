//! The shadows that fall on one chunk, worked out once when it comes into view.
//!
//! Each texel holds a ramp across the nearest shadow's edge rather than a shade, so the shader can draw a
//! crisp edge from a coarse texture.

use super::SIZE;
use crate::gpu::Gpu;
use crate::math::{fixed, real};
use glam::{Vec2, Vec3};
use macroquad::miniquad::{MipmapFilterMode, TextureFormat, TextureId, TextureWrap};
use powderline_sim::mountain::{ChunkId, Terrain};
use powderline_sim::{Area, FeatureKind, Ground, Mountain, Obstacle, ObstacleKind, fx};

/// The outermost texels lie exactly on the chunk's edges, so that neighbours agree there.
pub const SIDE: usize = 192;
const SQUARES: usize = u64::BITS as usize;
/// The ramp reaches this far to either side of an edge, in metres.
const RAMP: f32 = 0.55;
/// No shadow is longer than this, in metres.
const LONGEST: f32 = 52.0;

/// One chunk's shadows in the making. In deep woods that takes several frames.
pub(super) struct Plate {
    pub id: ChunkId,
    pub texels: Vec<u8>,
    terrain: Terrain,
    sun: Vec3,
    uncast: Vec<Obstacle>,
}

/// Which parts of a chunk have any shadow: a bit for each square, and a number for each row of them.
pub(super) struct Reach([u64; SQUARES]);

impl Reach {
    /// Whether a shadow touches this cell, of a grid that is `across` cells wide.
    pub fn touches(&self, column: usize, row: usize, across: usize) -> bool {
        let span = SQUARES / across;
        self.0[row * span..][..span].iter().any(|bits| bits >> (column * span) & u64::MAX >> (SQUARES - span) != 0)
    }
}

impl Plate {
    pub fn new(mountain: &Mountain, id: ChunkId, sun: Vec3) -> Self {
        let mut plate =
            Self { id, texels: vec![0; SIDE * SIDE], terrain: mountain.terrain().clone(), sun, uncast: Vec::new() };
        let (area, towards_sun) = (id.area(), Vec2::new(sun.x, sun.z).normalize() * LONGEST);
        let sunward = powderline_sim::Vec2::new(fixed(towards_sun.x.into()), fixed(towards_sun.y.into()));
        let casters = Area {
            min: Area::spanning(area.min, area.min + sunward).min,
            max: Area::spanning(area.max, area.max + sunward).max,
        };
        mountain.obstacles(casters.grown(fx!(4)), 0, &mut |obstacle| plate.uncast.push(*obstacle));
        mountain.features(casters, &mut |feature| {
            if feature.kind == FeatureKind::Kicker {
                plate.cast(feature.end.level() - powderline_sim::Vec2::new(fx!(0), fx!(1)), 1.9, 2.4, |up| {
                    2.4 * (1.0 - up / 1.9).max(0.0).sqrt()
                });
            }
        });
        plate
    }

    /// Casts shadows for as long as `in_budget`, and says whether all have been cast.
    pub fn expose(&mut self, in_budget: impl Fn() -> bool) -> bool {
        while let Some(obstacle) = self.uncast.pop_if(|_| in_budget()) {
            self.cast_obstacle(&obstacle);
        }
        self.uncast.is_empty()
    }

    pub fn reach(&self) -> Reach {
        // Filtering reads a texel to either side of a square.
        let texels =
            |square: usize| (square * SIDE / SQUARES).saturating_sub(1)..((square + 1) * SIDE / SQUARES + 1).min(SIDE);
        Reach(std::array::from_fn(|row| {
            let mut darkest = [0; SIDE];
            for line in texels(row) {
                darkest.iter_mut().zip(&self.texels[line * SIDE..]).for_each(|(darkest, texel)| *darkest |= texel);
            }
            (0..SQUARES).map(|column| u64::from(darkest[texels(column)].iter().any(|&texel| texel > 0)) << column).sum()
        }))
    }

    fn cast_obstacle(&mut self, obstacle: &Obstacle) {
        let (at, radius, height, trunk) =
            (obstacle.foot.level(), real(obstacle.radius), real(obstacle.height), real(obstacle.base_radius()));
        match obstacle.kind {
            ObstacleKind::Pine => self.cast(at, height, radius, |up| boughs(radius, height, trunk, up)),
            ObstacleKind::Bush | ObstacleKind::Rock | ObstacleKind::Boulder => {
                self.cast(at, height, radius, |up| dome(radius, height, up));
            }
            ObstacleKind::Tower => self.cast(at, height, 3.0, |up| if up > height - 0.6 { 3.0 } else { radius * 0.8 }),
            ObstacleKind::Terminal => self.cast(at, height + 2.0, radius * 1.4, |_| radius * 1.3),
            // People cast their own, as riders do.
            ObstacleKind::Stander | ObstacleKind::Hiker => {}
        }
    }

    fn cast(&mut self, at: powderline_sim::Vec2, height: f32, radius: f32, outline: impl Fn(f32) -> f32) {
        let level = Vec2::new(self.sun.x, self.sun.z);
        let (away, lie) = (-level.normalize(), self.terrain.patch(at).lie);
        let climb = (self.sun.y / level.length() + away.dot(Vec2::new(real(lie.x), real(lie.z)))).max(height / LONGEST);
        let foot = Vec2::new(real(at.x - self.id.area().min.x), real(at.z - self.id.area().min.z));
        Stamp { size: SIZE, foot, away, climb }.press(&mut self.texels, height, radius, &outline);
    }
}

/// Where one shadow falls on a square of texels.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// The square's side, in metres.
    pub size: f32,
    /// From its corner.
    pub foot: Vec2,
    pub away: Vec2,
    /// The height whose shadow falls one metre along the snow.
    pub climb: f32,
}

impl Stamp {
    /// Lays down the shadow of something upright, whose `outline` gives its half-width at each height.
    pub fn press(self, texels: &mut [u8], height: f32, radius: f32, outline: &dyn Fn(f32) -> f32) {
        let (Self { foot, away, climb, .. }, pitch) = (self, self.size / (SIDE - 1) as f32);
        let (length, base) = (height / climb, outline(0.0));
        let (tip, margin) = (foot + away * length, Vec2::splat(radius + RAMP));
        let texel = |point: Vec2| (point / pitch).ceil().clamp(Vec2::ZERO, Vec2::splat(SIDE as f32)).as_uvec2();
        let (first, last) = (texel(foot.min(tip) - margin), texel(foot.max(tip) + margin));

        // The outline is tabled every half texel, and read back without a call in the inner loop.
        let widths: Vec<f32> = (0..=(length / pitch * 2.0) as usize + 1)
            .map(|step| outline((step as f32 * pitch / 2.0 * climb).min(height)))
            .collect();
        for row in first.y..last.y {
            let texels = &mut texels[row as usize * SIDE..][..SIDE];
            for column in first.x..last.x {
                let offset = Vec2::new(column as f32, row as f32) * pitch - foot;
                let (along, aside) = (offset.dot(away), offset.perp_dot(away).abs());
                if aside > radius + RAMP {
                    continue;
                }
                let inside = if along < 0.0 {
                    base - offset.length()
                } else {
                    (widths[((along / pitch * 2.0) as usize).min(widths.len() - 1)] - aside).min(length - along)
                };
                let texel = &mut texels[column as usize];
                *texel = (*texel).max((127.5 + inside * (127.5 / RAMP)) as u8);
            }
        }
    }
}

/// A pine's half-width, `up` metres from its foot.
pub fn boughs(radius: f32, height: f32, trunk: f32, up: f32) -> f32 {
    let share = (up - real(Obstacle::CANOPY_BASE)) / (height - real(Obstacle::CANOPY_BASE));
    // Six tiers, each widest near its lower edge.
    let tier = (share * 6.0).fract();
    let boughs = radius * (1.0 - share) * (0.62 + 0.42 * (tier * 5.0).min((1.0 - tier) / 0.8));
    if share < 0.0 { trunk + 0.1 } else { boughs + 0.05 }
}

/// The same for a rock or a bush.
pub fn dome(radius: f32, height: f32, up: f32) -> f32 {
    radius * (1.0 - (up / height).powi(2)).max(0.0).sqrt()
}

/// Puts texels into a `spare` texture, or a new one.
pub fn upload(gpu: &mut Gpu, spare: Option<TextureId>, texels: &[u8]) -> TextureId {
    let texture =
        spare.unwrap_or_else(|| gpu.texture(SIDE, TextureFormat::Alpha, TextureWrap::Clamp, MipmapFilterMode::Nearest));
    gpu.gl.texture_update(texture, texels);
    gpu.gl.texture_generate_mipmaps(texture);
    texture
}
