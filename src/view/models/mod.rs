//! Every model in the game, built by code at start-up.
//!
//! To add one, give it a variant of [`Model`], a function that builds it, and a row of [`BUILDERS`]. Each function says
//! how its model is sized and which way it faces. A part that is "in the tint" takes the colour of each instance.

mod buildings;
mod bushes;
mod cave;
mod chalet;
mod cornice;
mod course_props;
mod flags;
mod gadget_parts;
mod kicker;
mod lift;
mod mesh_builder;
mod primitives;
mod roadside;
mod rocks;
mod seracs;
mod spectators;
mod trees;
mod vertex;

pub(crate) use chalet::CHALET_SIZE;
pub(crate) use cornice::CORNICE_BACK;
pub(crate) use mesh_builder::{BoundingBox, MeshBuilder, span};
pub(crate) use trees::{Tree, pine_transform, random_lean, random_tint};
use vertex::ModelVertex;
pub(crate) use vertex::VertexColour;

use std::ops::Range;

/// The models, in the order in which they are drawn: the near and large first. Those from the first tree to the chapel
/// must stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    Ball,
    Block,
    Rod,
    Cone,
    ClothBlock,
    Pennant,
    Spruce,
    Fir,
    OldPine,
    SimpleSpruce,
    SimpleFir,
    SimpleOldPine,
    Snag,
    Cornice,
    Barn,
    Chalet,
    Chapel,
    Drift,
    JudgesTower,
    Serac,
    CappedBoulder,
    CaveArch,
    CaveMouth,
    Car,
    Bus,
    Portal,
    Lamp,
    Boulder,
    Rock,
    Bush,
    SimpleBush,
    Kicker,
    Flag,
    FeatherFlag,
    StartSign,
    FinishSign,
    FirstSign,
    SecondSign,
    ThirdSign,
    FencePost,
    FencePanel,
    LaneRock,
    LaneBoulder,
    Coin,
    Crate,
    Spectator,
    CheeringSpectator,
    WavingSpectator,
    PunchingSpectator,
    Rocket,
    Flame,
    Duct,
    Megaphone,
    TowerHead,
    Terminal,
    Cabin,
}

type Builder = fn(&mut MeshBuilder);

/// In the order of [`Model`].
const BUILDERS: [(Model, Builder); Model::Cabin as usize + 1] = [
    (Model::Ball, primitives::ball),
    (Model::Block, primitives::block),
    (Model::Rod, primitives::rod),
    (Model::Cone, primitives::cone),
    (Model::ClothBlock, primitives::cloth_block),
    (Model::Pennant, flags::pennant),
    (Model::Spruce, |mesh| trees::full(mesh, Tree::Spruce)),
    (Model::Fir, |mesh| trees::full(mesh, Tree::Fir)),
    (Model::OldPine, |mesh| trees::full(mesh, Tree::OldPine)),
    (Model::SimpleSpruce, |mesh| trees::simple(mesh, Tree::Spruce)),
    (Model::SimpleFir, |mesh| trees::simple(mesh, Tree::Fir)),
    (Model::SimpleOldPine, |mesh| trees::simple(mesh, Tree::OldPine)),
    (Model::Snag, trees::snag),
    (Model::Cornice, cornice::cornice),
    (Model::Barn, buildings::barn),
    (Model::Chalet, chalet::chalet),
    (Model::Chapel, chalet::chapel),
    (Model::Drift, buildings::drift),
    (Model::JudgesTower, buildings::judges_tower),
    (Model::Serac, seracs::serac),
    (Model::CappedBoulder, rocks::capped_boulder),
    (Model::CaveArch, cave::arch),
    (Model::CaveMouth, cave::mouth),
    (Model::Car, roadside::car),
    (Model::Bus, roadside::bus),
    (Model::Portal, roadside::portal),
    (Model::Lamp, roadside::lamp),
    (Model::Boulder, rocks::boulder),
    (Model::Rock, rocks::rock),
    (Model::Bush, bushes::bush),
    (Model::SimpleBush, bushes::simple_bush),
    (Model::Kicker, kicker::kicker),
    (Model::Flag, flags::flag),
    (Model::FeatherFlag, flags::feather_flag),
    (Model::StartSign, |mesh| flags::sign(mesh, "POWDERLINE")),
    (Model::FinishSign, |mesh| flags::sign(mesh, "FINISH")),
    (Model::FirstSign, |mesh| flags::sign(mesh, "1")),
    (Model::SecondSign, |mesh| flags::sign(mesh, "2")),
    (Model::ThirdSign, |mesh| flags::sign(mesh, "3")),
    (Model::FencePost, course_props::fence_post),
    (Model::FencePanel, course_props::fence_panel),
    (Model::LaneRock, rocks::lane_rock),
    (Model::LaneBoulder, rocks::lane_boulder),
    (Model::Coin, course_props::coin),
    (Model::Crate, course_props::strapped_crate),
    (Model::Spectator, spectators::watching),
    (Model::CheeringSpectator, spectators::cheering),
    (Model::WavingSpectator, spectators::waving),
    (Model::PunchingSpectator, spectators::punching),
    (Model::Rocket, gadget_parts::rocket),
    (Model::Flame, gadget_parts::flame),
    (Model::Duct, gadget_parts::duct),
    (Model::Megaphone, gadget_parts::megaphone),
    (Model::TowerHead, lift::tower_head),
    (Model::Terminal, lift::terminal),
    (Model::Cabin, lift::cabin),
];

/// Where one model's triangles are, at each level of detail. `coarse` is empty if it has no such level.
pub(crate) struct ModelLods {
    pub fine: Range<usize>,
    pub coarse: Range<usize>,
}

impl Model {
    /// The metres from which low quality draws its coarse level of detail, if it has one.
    pub fn coarse_distance(self) -> Option<f32> {
        match self {
            Self::Ball => Some(11.0),
            Self::Spruce | Self::Fir | Self::OldPine => Some(12.0),
            Self::Spectator | Self::CheeringSpectator | Self::WavingSpectator | Self::PunchingSpectator => Some(21.0),
            Self::Snag => Some(28.0),
            Self::Kicker | Self::Cornice | Self::Boulder | Self::CappedBoulder => Some(32.0),
            Self::Rock => Some(16.0),
            Self::Serac | Self::Chalet => Some(60.0),
            Self::Coin => Some(30.0),
            Self::Rod | Self::Flag => Some(50.0),
            Self::TowerHead | Self::Cabin => Some(120.0),
            Self::Terminal => Some(300.0),
            _ => None,
        }
    }
}

/// All the models in one mesh, and where each is in it, in the order of [`Model`].
pub(crate) fn build_all() -> (MeshBuilder, Vec<ModelLods>) {
    let mut mesh = MeshBuilder::default();
    let mut lods = Vec::new();
    for (model, build) in BUILDERS {
        assert_eq!(model as usize, lods.len(), "the table follows the order of `Model`");
        let first = mesh.triangle_count();
        mesh.coarse = false;
        build(&mut mesh);
        let first_coarse = mesh.triangle_count();
        if model.coarse_distance().is_some() {
            mesh.coarse = true;
            build(&mut mesh);
        }
        lods.push(ModelLods { fine: first..first_coarse, coarse: first_coarse..mesh.triangle_count() });
    }
    (mesh, lods)
}
