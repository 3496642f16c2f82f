//! How snow is streamed and shaded, on the mountain and on a course alike.

mod shader;
pub(crate) mod shadow_map;
mod textures;
mod tile_streamer;
mod vertex;

pub(crate) use shader::{Grain, SnowDraw, SnowShader, SnowUniforms, glsl_colour};
pub(crate) use shadow_map::{ShadowCaster, ShadowDirection, ShadowMap, ShadowTexture};
pub(crate) use textures::DetailTexture;
pub(crate) use tile_streamer::{Need, SnowTile, TileStreamer};
pub(crate) use vertex::{Material, SnowShading, SnowVertex};

/// The side of one of the mountain's chunks, in metres. The grain repeats over it, and shadow maps are scaled to it.
pub(crate) const CHUNK_SIZE: f32 = powderline_sim::mountain::Chunk::SIZE as f32;
