//! Every model in the game, built by code at start-up.

mod built;
mod clay;
mod gear;
mod laned;
mod wild;

pub(super) use clay::{Clay, Paint, Vertex, between};

use glam::Vec3;
use std::ops::Range;

/// The models, in the order in which they are drawn: the near and large first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    Torso,
    Head,
    Limb,
    Boot,
    Board,
    /// A unit sphere, a unit cube round its middle, and a unit cylinder and cone standing on the origin.
    Ball,
    Block,
    Rod,
    Cone,
    /// A unit cube of cloth, and a triangle of it that hangs along `y` from the first unit of `x`.
    Cloth,
    Pennant,
    PineA,
    PineB,
    MidPineA,
    MidPineB,
    Boulder,
    Rock,
    Bush,
    FarBush,
    Kicker,
    Flag,
    Feather,
    StartSign,
    FinishSign,
    Post,
    Rails,
    Ledge,
    Tor,
    Coin,
    Crate,
    Fan,
    CheeringFan,
    Rocket,
    Flame,
    Duct,
    Megaphone,
    Tower,
    Terminal,
    Cabin,
}

impl Model {
    pub const PINES: [Self; 2] = [Self::PineA, Self::PineB];
    pub const FANS: [Self; 2] = [Self::Fan, Self::CheeringFan];
    pub const MID_PINES: [Self; 2] = [Self::MidPineA, Self::MidPineB];

    /// The distance from which low quality draws its rough form, if it has one.
    pub fn rough_from(self) -> Option<f32> {
        match self {
            Self::Torso | Self::Head | Self::Limb | Self::Boot | Self::Board | Self::Ball => Some(11.0),
            Self::Rod | Self::Flag => Some(50.0),
            Self::Fan | Self::CheeringFan => Some(21.0),
            Self::Coin => Some(30.0),
            Self::Tower | Self::Cabin => Some(120.0),
            Self::Terminal => Some(300.0),
            _ => None,
        }
    }
}

type Sculptor<'a> = &'a dyn Fn(&mut Clay);

/// All the models in one mesh, and each one's triangles in it: in full, and rough if it has such a form.
pub(super) fn sculpt_all() -> (Clay, Vec<[Range<usize>; 2]>) {
    use Model::*;
    let tinted = Paint::tinted(1.0);
    let sculptors: [(Model, Sculptor); Cabin as usize + 1] = [
        (Torso, &gear::torso),
        (Head, &gear::head),
        (Limb, &gear::limb),
        (Boot, &gear::boot),
        (Board, &gear::board),
        (Ball, &|clay| clay.ball(Vec3::ZERO, Vec3::ONE, tinted)),
        (Block, &|clay| clay.block(Vec3::ZERO, Vec3::splat(0.5), tinted)),
        (Rod, &|clay| clay.rod(Vec3::ZERO, Vec3::Y, 1.0, tinted)),
        (Cone, &|clay| {
            clay.lathe(glam::Affine3A::IDENTITY, 6, &[(0.0, 0.0, tinted), (0.0, 1.0, tinted), (1.0, 0.0, tinted)])
        }),
        (Cloth, &|clay| clay.cloth(|clay| clay.block(Vec3::ZERO, Vec3::splat(0.5), tinted))),
        (Pennant, &|clay| built::sail(clay, &[Vec3::ZERO, Vec3::X, Vec3::new(0.5, 1.0, 0.0)], tinted)),
        (PineA, &|clay| wild::pine(clay, 1, true)),
        (PineB, &|clay| wild::pine(clay, 2, true)),
        (MidPineA, &|clay| wild::pine(clay, 1, false)),
        (MidPineB, &|clay| wild::pine(clay, 2, false)),
        (Boulder, &|clay| wild::rock(clay, 4, 0.62)),
        (Rock, &|clay| wild::rock(clay, 9, 0.97)),
        (Bush, &|clay| wild::bush(clay, 20)),
        (FarBush, &|clay| wild::bush(clay, 4)),
        (Kicker, &built::kicker),
        (Flag, &built::flag),
        (Feather, &built::feather),
        (StartSign, &|clay| clay.cloth(|clay| built::sign(clay, "POWDERLINE"))),
        (FinishSign, &|clay| clay.cloth(|clay| built::sign(clay, "FINISH"))),
        (Post, &|clay| laned::fence(clay, false)),
        (Rails, &|clay| laned::fence(clay, true)),
        (Ledge, &|clay| laned::squared_rock(clay, 3, false)),
        (Tor, &|clay| laned::squared_rock(clay, 8, true)),
        (Coin, &laned::coin),
        (Crate, &laned::strapped_crate),
        (Fan, &|clay| laned::fan(clay, false)),
        (CheeringFan, &|clay| laned::fan(clay, true)),
        (Rocket, &laned::rocket),
        (Flame, &laned::flame),
        (Duct, &|clay| laned::funnel(clay, 0.9)),
        (Megaphone, &|clay| laned::funnel(clay, 0.22)),
        (Tower, &built::tower),
        (Terminal, &built::terminal),
        (Cabin, &built::cabin),
    ];
    let (mut clay, mut ranges) = (Clay::default(), Vec::new());
    for (model, sculpt) in sculptors {
        assert_eq!(model as usize, ranges.len(), "the table follows the order of `Model`");
        ranges.push([false, true].map(|rough| {
            let first = clay.indices.len() / 3;
            clay.rough = rough;
            if !rough || model.rough_from().is_some() {
                sculpt(&mut clay);
            }
            first..clay.indices.len() / 3
        }));
    }
    (clay, ranges)
}
