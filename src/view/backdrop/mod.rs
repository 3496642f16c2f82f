//! What lies beyond the mountain: the sky, the ranges, the valley with its lake and town, and the cloud in it.
//!
//! It is a real landscape, but too far off to move with the eye. So it is baked once into a ring of flat panels, and a
//! frame pays for only one texture lookup in each pixel of it.

mod baker;
mod land_mesh;
mod noise_texture;
mod panel;
mod peak;
mod relief;
mod ring;
mod shadow_grid;
#[cfg(test)]
mod tests;
mod town;
mod vista;

use crate::Quality;
use crate::camera::Camera;
use crate::conditions::Conditions;
use crate::gpu::Gpu;
use crate::scene::Visibility;
use baker::{BakedPanel, Baker, Subject};
use land_mesh::LandMesh;
use panel::{PANELS, Panel};
use powderline_sim::Seed;
use powderline_sim::mountain::Character;
use ring::PanelRing;

/// A panel that is needed at once is baked this many times coarser, until its turn comes.
const DRAFT_COARSENESS: u32 = 3;
/// The most vertices of land that a frame works out for a panel that is not needed at once.
const VERTICES_A_FRAME: usize = 6000;
/// A panel is baked ahead of need once the cosine of its angle from the line of sight is more than this.
const NEAR_PICTURE_COSINE: f32 = 0.2;

pub(crate) struct Backdrop {
    baker: Baker,
    ring: PanelRing,
    /// `None` until a race is first shown.
    subject: Option<Subject>,
    /// By [`Panel::number`].
    baked: [Option<BakedPanel>; PANELS],
    /// The land of the panel whose turn it is.
    unfinished: Option<LandMesh>,
}

/// All that decides what the backdrop shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BackdropKey {
    pub seed: Seed,
    pub character: Option<Character>,
    pub conditions: Conditions,
}

impl Backdrop {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            baker: Baker::new(gpu),
            ring: PanelRing::new(gpu),
            subject: None,
            baked: [None; PANELS],
            unfinished: None,
        }
    }

    /// Turns to a backdrop. If it is the one last shown, what has been baked is kept.
    pub fn show(&mut self, gpu: &mut Gpu, key: BackdropKey) {
        if self.subject.as_ref().is_some_and(|subject| subject.key == key) {
            return;
        }
        self.subject = Some(Subject::new(key));
        self.unfinished = None;
        for stale in self.baked.iter_mut().filter_map(Option::take) {
            stale.delete(gpu);
        }
    }

    /// Does one frame's share of baking in full the panels that are in the picture or near it, the nearest first.
    pub fn refine(&mut self, gpu: &mut Gpu, camera: &Camera, screen_height: f32, quality: Quality) {
        let Some(subject) = &self.subject else { return };
        if self.unfinished.is_none() {
            let facing = |panel: &Panel| panel.forward().dot(camera.forward);
            let is_near_picture =
                |panel: &Panel| facing(panel) > NEAR_PICTURE_COSINE || self.ring.is_in_picture(panel.number, camera);
            let wanted = Panel::all(screen_height, quality).filter(is_near_picture);
            let to_do = wanted.filter(|&panel| self.baked[panel.number].is_none_or(|baked| baked.panel != panel));
            self.unfinished = to_do.max_by(|a, b| facing(a).total_cmp(&facing(b))).map(LandMesh::new);
        }
        if let Some(land) = &mut self.unfinished {
            land.extend(&subject.relief, VERTICES_A_FRAME);
        }
        if let Some(land) = self.unfinished.take_if(|land| land.is_whole()) {
            let baked = self.baker.bake(gpu, subject, &land);
            if let Some(draft) = self.baked[land.panel.number].replace(baked) {
                draft.delete(gpu);
            }
        }
    }

    /// Bakes a draft of each panel that is in the picture and has not had its turn. No pass may be open.
    pub fn draft_missing(&mut self, gpu: &mut Gpu, camera: &Camera, screen_height: f32) {
        let Some(subject) = &self.subject else { return };
        for panel in Panel::all(screen_height, Quality::Low) {
            if self.baked[panel.number].is_none() && self.ring.is_in_picture(panel.number, camera) {
                let mut land = LandMesh::new(Panel { density: panel.density / DRAFT_COARSENESS, ..panel });
                land.extend(&subject.relief, usize::MAX);
                self.baked[panel.number] = Some(self.baker.bake(gpu, subject, &land));
            }
        }
    }

    pub fn draw(&self, gpu: &mut Gpu, visibility: Visibility) {
        self.ring.draw(gpu, self.baked.map(|baked| baked.map(|baked| baked.texture)), visibility);
    }
}
