//! Every colour in the game, designed as one set: cool shadows, warm light, and the saturated colours
//! kept for riders and the course.

use glam::Vec3;
use powderline_sim::{Dice, Seed};

const fn hex(rgb: u32) -> Vec3 {
    Vec3::new((rgb >> 16) as f32 / 255.0, (rgb >> 8 & 255) as f32 / 255.0, (rgb & 255) as f32 / 255.0)
}

pub const SNOW: Vec3 = Vec3::ONE;
pub const NEEDLES: [Vec3; 3] = [hex(0x14424a), hex(0x1f5f55), hex(0x35795c)];
pub const BARK: Vec3 = hex(0x5b4039);
pub const ROCK: [Vec3; 2] = [hex(0x4a4f63), hex(0x7b7a86)];
pub const BUSH: [Vec3; 2] = [hex(0x7a4034), hex(0xb5703f)];
pub const STEEL: Vec3 = hex(0x8d99ab);
pub const DARK_STEEL: Vec3 = hex(0x2c3547);
pub const GLASS: Vec3 = hex(0x5fb0d6);
pub const TIMBER: Vec3 = hex(0xa8714a);
pub const SKIN: Vec3 = hex(0xe0a583);
pub const GOGGLES: Vec3 = hex(0xffb63d);
/// Marks the right of the run, the finish and what is selected.
pub const SIGNAL: Vec3 = hex(0xff5a36);
/// Marks the left of the run, and the park.
pub const DYE: Vec3 = hex(0x1f7ff0);
/// Boost, rails and the best of things.
pub const GOLD: Vec3 = hex(0xffc93c);
pub const GOOD: Vec3 = hex(0x4be3a4);
pub const BAD: Vec3 = hex(0xff7b7b);
/// Panels, and the darkest things on the mountain.
pub const NIGHT: Vec3 = hex(0x0e1a33);
pub const PAPER: Vec3 = Vec3::ONE;
/// Text that matters less.
pub const MIST: Vec3 = hex(0xb4c6e4);

/// What one rider wears.
pub struct Outfit {
    pub name: &'static str,
    pub jacket: Vec3,
    pub trousers: Vec3,
    /// The helmet and the scarf.
    pub trim: Vec3,
}

const fn outfit(name: &'static str, jacket: u32, trousers: u32, trim: u32) -> Outfit {
    Outfit { name, jacket: hex(jacket), trousers: hex(trousers), trim: hex(trim) }
}

pub const OUTFITS: [Outfit; 8] = [
    outfit("Ember", 0xff4d2e, 0x27324f, 0xffe9c9),
    outfit("Lagoon", 0x00bfb3, 0x1d3557, 0xffd23f),
    outfit("Sunburst", 0xffc61a, 0x3b3457, 0xf5483b),
    outfit("Orchid", 0xa855f7, 0x232844, 0x7ff0d4),
    outfit("Lime", 0x8fdc1e, 0x2e3d48, 0x23304d),
    outfit("Flamingo", 0xff5fa2, 0x3a2c50, 0xffffff),
    outfit("Cobalt", 0x2f6bff, 0xe9a23b, 0xffffff),
    outfit("Raven", 0x39405a, 0xd8402f, 0xff9d2e),
];

/// Muted, so that nobody takes a walker for a rival.
pub const BYSTANDERS: [Outfit; 3] = [
    outfit("", 0xb5483c, 0x3a3f52, 0xe8d9b8),
    outfit("", 0xc98a2e, 0x39465a, 0x7a3b34),
    outfit("", 0x3f6f9c, 0x4a4038, 0xd66a3a),
];

/// When the race is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeOfDay {
    Morning,
    GoldenHour,
    Dusk,
}

/// The light rig.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// The unit vector towards the sun.
    pub sun: Vec3,
    /// Snow that faces the sun.
    pub sunlit: Vec3,
    /// Snow in shadow.
    pub shade: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// The air deep in the valley.
    pub valley: Vec3,
    pub ice: Vec3,
    /// Added to the air towards the sun.
    pub glow: Vec3,
}

impl TimeOfDay {
    pub const ALL: [Self; 3] = [Self::Morning, Self::GoldenHour, Self::Dusk];

    pub fn of(seed: Seed) -> Self {
        Self::ALL[Dice::new(seed.0).fork(-1).below(3) as usize]
    }

    pub fn name(self) -> &'static str {
        ["morning", "golden hour", "dusk"][self as usize]
    }

    pub fn daylight(self) -> Daylight {
        // The sun stands low and to one side, so that shadows lie across the run.
        let sun = |right: f32, up: f32| {
            let (right, up) = (right.to_radians(), up.to_radians());
            Vec3::new(right.sin() * up.cos(), up.sin(), right.cos() * up.cos())
        };
        let (sun, [sunlit, shade, zenith, horizon, valley, ice, glow]) = match self {
            Self::Morning => (sun(-72.0, 25.0), [0xfff8ec, 0x7597d4, 0x2f74d0, 0xc4def5, 0x6f9bd6, 0x6cb8d6, 0x4a3d1c]),
            Self::GoldenHour => {
                (sun(66.0, 20.0), [0xfff0dc, 0x889fd6, 0x4a78c4, 0xffdcb4, 0x8a8cc4, 0x7cbcd6, 0x5c3c08])
            }
            Self::Dusk => (sun(-60.0, 16.0), [0xffd3c8, 0x6a74bc, 0x2c3484, 0xf5a8a0, 0x5658a8, 0x5490c4, 0x66380a]),
        };
        let [sunlit, shade, zenith, horizon, valley, ice, glow] =
            [sunlit, shade, zenith, horizon, valley, ice, glow].map(hex);
        Daylight { sun, sunlit, shade, zenith, horizon, valley, ice, glow }
    }
}
