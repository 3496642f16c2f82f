//! The one skinned mesh that every person is drawn with, built by code at four levels of detail.
//!
//! It is built round the bones [at rest](Bone::at_rest), facing `z`. It holds all that anybody may wear, such as every
//! crest: a figure leaves out a part by giving its [`Paint`](super::Paint) no finish. Lengths are in metres.

mod board;
mod clothes;
mod crests;
mod head;
mod tube;

use super::bones::Bone;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::ops::Range;

pub(super) use board::{BOARD_HALF_LENGTH, BOARD_OUTLINE};

/// Every level of detail, end to end.
pub(crate) struct FigureMesh {
    pub vertices: Vec<FigureVertex>,
    pub indices: Vec<u16>,
    /// The triangles of each [`DetailLevel`].
    pub levels: Vec<Range<usize>>,
    /// The one that is being built.
    level: DetailLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DetailLevel {
    /// A body and a board, with no small parts.
    Distant,
    Coarse,
    Medium,
    Fine,
}

/// As `figure.glsl` reads it. Each byte that is a share runs from 0 to 255.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FigureVertex {
    position: Vec3,
    normal: Vec3,
    bones: [u8; 2],
    second_bone_share: u8,
    paint: u8,
    /// Across its print and along it.
    print: [u8; 2],
    brightness: u8,
    looseness: u8,
}

/// The two bones that move a vertex.
#[derive(Clone, Copy)]
struct Skin {
    bones: [Bone; 2],
    second_share: f32,
}

impl DetailLevel {
    pub const ALL: [Self; 4] = [Self::Distant, Self::Coarse, Self::Medium, Self::Fine];
}

impl FigureMesh {
    pub fn build() -> Self {
        let mut mesh = Self { vertices: Vec::new(), indices: Vec::new(), levels: Vec::new(), level: DetailLevel::Fine };
        for level in DetailLevel::ALL {
            let first = mesh.indices.len() / 3;
            mesh.level = level;
            head::build(&mut mesh);
            crests::build(&mut mesh);
            clothes::build(&mut mesh);
            board::build(&mut mesh);
            mesh.levels.push(first..mesh.indices.len() / 3);
        }
        assert!(mesh.vertices.len() <= usize::from(u16::MAX), "every vertex has a 16-bit index");
        mesh
    }
}

impl Skin {
    fn rigid(bone: Bone) -> Self {
        Self { bones: [bone; 2], second_share: 0.0 }
    }

    fn between(first: Bone, second: Bone, second_share: f32) -> Self {
        Self { bones: [first, second], second_share }
    }
}
