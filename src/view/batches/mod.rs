//! What a frame's geometry is queued in, so that it takes few draws. Drawing a batch empties it.

mod banner_atlas;
mod banners;
mod blended;
mod distant_pines;
mod dye;
mod figures;
mod models;
mod puff_atlas;

pub(crate) use banner_atlas::Motif;
pub(crate) use banners::{Banner, BannerBatch};
pub(crate) use blended::{Billboard, BlendedBatch, DecalCorner, Puff};
pub(crate) use distant_pines::{DistantPineBatch, Pine};
pub(crate) use dye::{DyeBatch, DyeEnd};
pub(crate) use figures::{FigureBatch, SkinnedFigure};
pub(crate) use models::ModelBatch;
pub(crate) use puff_atlas::PUFF_SHAPES;
