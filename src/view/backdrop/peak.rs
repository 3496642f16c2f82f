//! The shape of one far peak, and of the landmark that stands over the rest. Lengths are in kilometres.
//!
//! A peak is a cone whose radius varies with direction, by folded noise. Each fold is a ridge that runs down from the
//! summit, and between two of them lies a couloir.

use crate::math::CosmeticRng;
use glam::{FloatExt, Vec2};
use noise::{NoiseFn, Perlin};
use powderline_sim::mountain::Character;

#[derive(Clone, Copy, Debug)]
pub(super) struct Peak {
    pub centre: Vec2,
    pub height: f32,
    /// How far its longest ridges reach.
    pub radius: f32,
    /// Its sides are straight at 1. More hollows them, as a horn's are, and less makes them bulge.
    pub hollowing: f32,
    /// The share of its radius that is cut off as a level top.
    pub plateau: f32,
    /// From 0 to 1: how far it has a few great ridges, and how far it has many small ones.
    pub ridges: f32,
    pub ribs: f32,
    /// How far its foot lies to one side of its summit, as a share of its radius.
    pub lean: Vec2,
    /// The unit vector along which it is drawn out into a ridge, and how many times its radius that is long.
    pub axis: Vec2,
    pub stretch: f32,
    /// Where its own part of the noise is.
    pub noise_offset: Vec2,
}

/// The one peak that a rider would know again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LandmarkKind {
    /// A leaning pyramid.
    Horn,
    /// Two summits and the saddle between them.
    Twins,
    /// A wall with a level top.
    Table,
    /// A lone, even cone.
    Volcano,
    /// A row of towers on a plinth.
    Towers,
    /// A huge massif, whose shoulders step down to one side.
    Massif,
}

impl Peak {
    /// An ordinary one.
    pub fn new(centre: Vec2, height: f32, radius: f32, jaggedness: f32, rng: &mut CosmeticRng) -> Self {
        const MOST_LEAN: f32 = 0.16;
        const STRETCH: std::ops::Range<f32> = 1.1..2.1;
        const NOISE_REACH: f32 = 100.0;
        Self {
            centre,
            height,
            radius,
            hollowing: 0.85.lerp(1.3, jaggedness),
            plateau: 0.0,
            ridges: jaggedness.sqrt(),
            ribs: jaggedness,
            lean: Vec2::new(rng.jitter(MOST_LEAN), rng.jitter(MOST_LEAN)),
            axis: Vec2::from_angle(rng.within(0.0..std::f32::consts::PI)),
            stretch: rng.within(STRETCH),
            noise_offset: Vec2::new(rng.jitter(NOISE_REACH), rng.jitter(NOISE_REACH)),
        }
    }

    /// How far from its centre any of it lies.
    pub fn reach(&self) -> f32 {
        self.radius * self.stretch / (1.0 - self.lean.length())
    }

    /// The altitude of the land at a point, which is `below` unless this peak stands higher there.
    pub fn raise(&self, perlin: &Perlin, at: Vec2, below: f32) -> f32 {
        /// For each octave, how many cells of noise lie between the summit and a ring round it, and the share by which
        /// its couloirs draw the foot in.
        const RIDGES: (f32, f32) = (0.62, 1.0);
        const RIBS: [(f32, f32); 3] = [(1.9, 0.34), (4.7, 0.15), (11.0, 0.06)];
        /// The ring grows by this share on the way down, so that ribs fork.
        const FORKING: f32 = 0.55;

        let offset = (at - self.centre) / self.radius;
        let offset = offset - self.axis * offset.dot(self.axis) * (1.0 - 1.0 / self.stretch);
        let out = offset.length() - offset.dot(self.lean);
        if self.profile(out) <= below {
            return below;
        }
        let direction = offset.normalize_or_zero();
        let fold = |cells: f32| noise(perlin, self.noise_offset + direction * cells * (1.0 + FORKING * out)).abs();
        let mut drawn_in = 1.0 + fold(RIDGES.0) * RIDGES.1 * self.ridges;
        if self.profile(out * drawn_in) <= below {
            return below;
        }
        for (cells, depth) in RIBS {
            drawn_in += fold(cells) * depth * self.ribs;
        }
        self.profile(out * drawn_in).max(below)
    }

    /// Its altitude at a share of the way from its summit to its foot.
    fn profile(&self, out: f32) -> f32 {
        /// Even a level top slopes by this share of the height, so that it is not quite a ruled line.
        const TOP_SLOPE: f32 = 0.25;
        if out >= 1.0 {
            return f32::MIN;
        }
        let down = ((out - self.plateau) / (1.0 - self.plateau)).max(0.0);
        self.height * (1.0 - down).powf(self.hollowing) * (1.0 - TOP_SLOPE * out.min(self.plateau))
    }
}

impl LandmarkKind {
    pub fn suited_to(character: Character) -> &'static [Self] {
        match character {
            Character::Glacier => &[Self::Massif, Self::Twins, Self::Horn, Self::Volcano],
            Character::Forest => &[Self::Volcano, Self::Table, Self::Twins, Self::Towers],
            Character::Resort => &[Self::Horn, Self::Twins, Self::Massif, Self::Volcano],
            Character::HighRock => &[Self::Towers, Self::Table, Self::Horn],
        }
    }

    /// The peaks that it is made of. The first is its summit.
    pub fn peaks(self, at: Vec2, rng: &mut CosmeticRng) -> Vec<Peak> {
        let side = rng.jitter(1.0).signum();
        let size = rng.within(0.9..1.02);
        let girth = rng.within(0.8..1.25);
        let mut part = |aside: f32, height: f32, radius: f32, hollowing: f32| {
            let centre = at + Vec2::new(aside * side * girth, rng.jitter(0.2 * aside));
            Peak { hollowing, stretch: 1.0, ..Peak::new(centre, height * size, radius * girth, 1.0, rng) }
        };
        match self {
            Self::Horn => {
                let horn = Peak { lean: Vec2::X * side * 0.36, ribs: 0.6, ..part(0.0, 4.3, 3.5, 0.95) };
                vec![horn, part(1.0, 3.0, 6.5, 1.25)]
            }
            Self::Twins => vec![part(-1.1, 4.1, 5.0, 1.3), part(1.2, 3.85, 4.8, 1.3), part(0.0, 2.9, 7.0, 1.2)],
            Self::Table => {
                let table = Peak { plateau: 0.66, ridges: 0.4, ..part(0.0, 3.9, 3.6, 1.0) };
                vec![table, part(2.5, 3.3, 1.1, 0.7), Peak { ridges: 0.4, ..part(0.0, 3.6, 6.8, 1.1) }]
            }
            Self::Volcano => {
                vec![Peak { plateau: 0.055, ridges: 0.08, ribs: 0.4, lean: Vec2::ZERO, ..part(0.0, 4.0, 7.6, 1.7) }]
            }
            Self::Towers => {
                let mut peaks = Vec::new();
                for (aside, height) in [(0.0, 4.1), (-0.95, 3.7), (0.9, 3.85), (1.7, 3.1)] {
                    peaks.push(Peak { plateau: 0.1, ridges: 0.5, ..part(aside, height, 1.15, 0.62) });
                }
                peaks.push(Peak { plateau: 0.2, ridges: 0.5, ..part(0.3, 2.4, 6.0, 1.2) });
                peaks
            }
            Self::Massif => vec![part(0.0, 4.1, 7.4, 1.05), part(2.0, 3.55, 5.4, 1.1), part(3.7, 3.0, 4.6, 1.1)],
        }
    }
}

/// Roughly from -1 to 1, with a feature to each unit.
pub(super) fn noise(perlin: &Perlin, at: Vec2) -> f32 {
    perlin.get(at.as_dvec2().to_array()) as f32
}
