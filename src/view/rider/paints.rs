//! The parts of the mesh that are coloured apart, and how one person has each finished.

use super::prints::{BACKPACK, Print};
use crate::palette::{DARK_STEEL, GOGGLES, GOLD, Outfit, PAPER, SKIN};
use glam::Vec3;
use powderline_sim::{Look, LookPart};

// How glossy each material is. `figure.glsl` makes a mirror of the glossiest.
const CLOTH: f32 = 0.1;
const LEATHER: f32 = 0.3;
const PLASTIC: f32 = 0.7;
const MIRROR: f32 = 1.0;
/// The halo and the crown are gold, whatever the jacket is.
const GILDED_CRESTS: [u8; 2] = [10, 11];
/// The blue light of the snow would turn a face grey.
const FLUSHED: Vec3 = Vec3::new(1.13, 1.0, 0.88);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Jacket,
    PlainJacket,
    Trousers,
    PlainTrousers,
    Helmet,
    Skin,
    /// Mitts, boots and the frame of the goggles.
    Leather,
    Lens,
    Deck,
    Binding,
    Scarf,
    Pack,
    Teeth,
    /// By a look's number for it.
    Crest(u8),
}

/// What is laid on one [`Paint`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finish {
    pub colour: Vec3,
    /// More than 0, and up to 1.
    pub gloss: f32,
    /// The print's place in the atlas, and its colour.
    pub print: u8,
    pub print_colour: Vec3,
}

/// Whether somebody has a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    Riding,
    Hiking,
}

impl Paint {
    const FIRST_CREST: usize = 13;
    pub const COUNT: usize = Self::FIRST_CREST + LookPart::Crest.choices() as usize;

    pub fn index(self) -> usize {
        match self {
            Self::Jacket => 0,
            Self::PlainJacket => 1,
            Self::Trousers => 2,
            Self::PlainTrousers => 3,
            Self::Helmet => 4,
            Self::Skin => 5,
            Self::Leather => 6,
            Self::Lens => 7,
            Self::Deck => 8,
            Self::Binding => 9,
            Self::Scarf => 10,
            Self::Pack => 11,
            Self::Teeth => 12,
            Self::Crest(number) => Self::FIRST_CREST + usize::from(number),
        }
    }
}

/// By [`Paint`], with `None` for what is not worn. Only a racer has a `look`, and with it a crest and a scarf.
pub(super) fn finishes(outfit: &Outfit, look: Option<Look>, activity: Activity) -> [Option<Finish>; Paint::COUNT] {
    let mut finishes = [None; Paint::COUNT];
    let mut lay = |paint: Paint, colour: Vec3, gloss: f32, print: Print| {
        finishes[paint.index()] = Some(Finish { colour, gloss, print: print.index(), print_colour: outfit.trim });
    };
    let chosen = |part: LookPart| look.map_or(0, |look| look.get(part));

    lay(Paint::Jacket, outfit.jacket, CLOTH, Print::Jacket(chosen(LookPart::Pattern)));
    lay(Paint::PlainJacket, outfit.jacket, CLOTH, Print::Plain);
    lay(Paint::Trousers, outfit.trousers, CLOTH, Print::Trousers);
    lay(Paint::PlainTrousers, outfit.trousers, CLOTH, Print::Plain);
    lay(Paint::Helmet, outfit.trim, PLASTIC, Print::Plain);
    lay(Paint::Skin, SKIN * FLUSHED, CLOTH, Print::Plain);
    lay(Paint::Teeth, PAPER, CLOTH, Print::Plain);
    lay(Paint::Leather, DARK_STEEL, LEATHER, Print::Plain);
    lay(Paint::Lens, GOGGLES, MIRROR, Print::Plain);
    if activity == Activity::Riding {
        lay(Paint::Deck, outfit.deck, LEATHER, Print::Board(chosen(LookPart::Graphic)));
        lay(Paint::Binding, outfit.trim, PLASTIC, Print::Plain);
    }
    if activity == Activity::Hiking || chosen(LookPart::Pattern) == BACKPACK {
        lay(Paint::Pack, outfit.trim, CLOTH, Print::Plain);
    }
    if look.is_some() {
        lay(Paint::Scarf, outfit.trim, CLOTH, Print::Plain);
        let crest = chosen(LookPart::Crest);
        let (colour, gloss) = if GILDED_CRESTS.contains(&crest) { (GOLD, PLASTIC) } else { (outfit.jacket, LEATHER) };
        lay(Paint::Crest(crest), colour, gloss, Print::Plain);
    }
    finishes
}
