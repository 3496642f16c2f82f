//! The colours of things, designed as one set, with the saturated ones kept for riders and the course. The colours of
//! light are in `conditions`.

use glam::Vec3;
use powderline_sim::mountain::Character;
use powderline_sim::{Look, LookPart};

pub(crate) const fn hex(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub const SNOW: Vec3 = Vec3::ONE;
/// Dark, middling and light.
pub const NEEDLES: [Vec3; 3] = [hex(0x14424a), hex(0x1f5f55), hex(0x35795c)];
pub const BARK: Vec3 = hex(0x5b4039);
/// Dark and light.
pub const ROCK: [Vec3; 2] = [hex(0x4a4f63), hex(0x7b7a86)];
/// Dark and light.
pub const BUSH: [Vec3; 2] = [hex(0x7a4034), hex(0xb5703f)];
/// Glacier ice: at the surface, and deep inside.
pub const BLUE_ICE: [Vec3; 2] = [hex(0x9dd5ff), hex(0x0b3f94)];
/// A chalet's walls: tarred, weathered and new.
pub const WEATHERBOARDS: [Vec3; 3] = [hex(0x8f5a3a), hex(0xb87845), hex(0xdba667)];
/// A barn's tin roof.
pub const RED_OXIDE: Vec3 = hex(0xc4533c);
pub const LAMPLIGHT: Vec3 = hex(0xffd27a);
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
/// A coin's rim and its boss.
pub const COIN: [Vec3; 2] = [hex(0xe8890c), hex(0xfff1a8)];
/// A rocket's flame, and its core.
pub const FLAME: [Vec3; 2] = [hex(0xff7a1f), hex(0xffe36b)];
/// A corner that needs the brake.
pub const WARNING: Vec3 = hex(0xe01b2f);
pub const GOOD: Vec3 = hex(0x4be3a4);
pub const BAD: Vec3 = hex(0xff7b7b);
/// Panels, and the darkest things on the mountain.
pub const NIGHT: Vec3 = hex(0x0e1a33);
pub const PAPER: Vec3 = Vec3::ONE;
/// Text that matters less.
pub const MIST: Vec3 = hex(0xb4c6e4);

/// This many of the first [`CLOTHS`] are the bright ones, which crowds wear.
pub(crate) const BRIGHT_CLOTHS: f32 = 22.0;

/// The colours of a look, in the order in which looks number them.
pub const CLOTHS: [(&str, Vec3); LookPart::Jacket.choices() as usize] = [
    ("Ember", hex(0xff4d2e)),
    ("Lagoon", hex(0x00bfb3)),
    ("Sunburst", hex(0xffc61a)),
    ("Orchid", hex(0xa855f7)),
    ("Lime", hex(0x8fdc1e)),
    ("Flamingo", hex(0xff5fa2)),
    ("Cobalt", hex(0x2f6bff)),
    ("Raven", hex(0x39405a)),
    ("Crimson", hex(0xd8402f)),
    ("Tangerine", hex(0xff9d2e)),
    ("Ochre", hex(0xe9a23b)),
    ("Forest", hex(0x1e9150)),
    ("Sky", hex(0x4cc3ff)),
    ("Violet", hex(0x6a3fe0)),
    ("Magenta", hex(0xe02fb8)),
    ("Berry", hex(0xa3204f)),
    ("Cream", hex(0xffe9c9)),
    ("Mint", hex(0x7ff0d4)),
    ("Peach", hex(0xffb08f)),
    ("Lilac", hex(0xcdb0ff)),
    ("Glacier", hex(0xb8e2ff)),
    ("Lemon", hex(0xf6f07a)),
    ("Silver", hex(0xaab3c4)),
    ("White", hex(0xffffff)),
    ("Midnight", hex(0x27324f)),
    ("Navy", hex(0x1d3557)),
    ("Plum", hex(0x3b3057)),
    ("Slate", hex(0x2e3d48)),
    ("Moss", hex(0x4c6138)),
    ("Cocoa", hex(0x5c3d2e)),
    ("Wine", hex(0x5e1f35)),
    ("Coal", hex(0x1a1c24)),
];

/// The colour that a look has for `part`.
pub fn cloth(look: Look, part: LookPart) -> Vec3 {
    let (_name, colour) = CLOTHS[usize::from(look.get(part))];
    colour
}

/// What one person wears.
#[derive(Clone, Copy)]
pub struct Outfit {
    pub jacket: Vec3,
    pub trousers: Vec3,
    /// The helmet, the scarf and the patterns.
    pub trim: Vec3,
    pub deck: Vec3,
}

const fn outfit(jacket: u32, trousers: u32, trim: u32) -> Outfit {
    Outfit { jacket: hex(jacket), trousers: hex(trousers), trim: hex(trim), deck: hex(jacket) }
}

impl From<Look> for Outfit {
    fn from(look: Look) -> Self {
        Self {
            jacket: cloth(look, LookPart::Jacket),
            trousers: cloth(look, LookPart::Trousers),
            trim: cloth(look, LookPart::Trim),
            deck: cloth(look, LookPart::Deck),
        }
    }
}

/// Muted, so that nobody takes a walker for a rival.
pub const BYSTANDERS: [Outfit; 3] =
    [outfit(0xb5483c, 0x3a3f52, 0xe8d9b8), outfit(0xc98a2e, 0x39465a, 0x7a3b34), outfit(0x3f6f9c, 0x4a4038, 0xd66a3a)];
/// The colour of the ghost of the player's own record.
pub const SPECTRE: Vec3 = hex(0x7fe3ff);
/// The colours of other ghosts. None is near another, nor that or a medal's.
pub const GHOSTS: [Vec3; 7] =
    [hex(0xff6fb5), hex(0x3fd45f), hex(0xa578ff), hex(0xf23b3b), hex(0x3566f5), hex(0xc8f04a), hex(0x0f9b8e)];
/// Gold, silver and bronze.
pub const MEDALS: [Vec3; 3] = [GOLD, hex(0xd5deea), hex(0xd98a4e)];

/// The colours that a mountain's character chooses.
#[derive(Clone, Copy)]
pub struct Scenery {
    /// Its lighter rock.
    pub rock: Vec3,
    /// Multiplies the needles of most trees, and those of the odd one out.
    pub needle_tints: [Vec3; 2],
}

impl Scenery {
    pub fn of(character: Option<Character>) -> Self {
        const RIMED: Vec3 = Vec3::new(4.2, 1.85, 2.3);
        const BLUE_SPRUCE: Vec3 = Vec3::new(1.6, 1.2, 1.6);
        const FIR: Vec3 = Vec3::new(0.8, 0.85, 0.6);
        const YOUNG_FIR: Vec3 = Vec3::new(1.7, 1.2, 0.6);
        const LARCH: Vec3 = Vec3::new(5.4, 1.45, 0.5);
        const STONE_PINE: Vec3 = Vec3::new(1.2, 0.72, 0.62);
        const DEAD: Vec3 = Vec3::new(3.3, 0.85, 0.75);
        match character {
            None => Self { rock: ROCK[1], needle_tints: [Vec3::ONE; 2] },
            Some(Character::Glacier) => Self { rock: hex(0x566178), needle_tints: [RIMED, BLUE_SPRUCE] },
            Some(Character::Forest) => Self { rock: hex(0x6b7378), needle_tints: [FIR, YOUNG_FIR] },
            Some(Character::Resort) => Self { rock: hex(0x9c9488), needle_tints: [Vec3::ONE, LARCH] },
            Some(Character::HighRock) => Self { rock: hex(0x8d716c), needle_tints: [STONE_PINE, DEAD] },
        }
    }

    /// Turns the colours of a rock's model into this rock's.
    pub fn rock_tint(&self) -> Vec3 {
        self.rock / ROCK[1]
    }
}
