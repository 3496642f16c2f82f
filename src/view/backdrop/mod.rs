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
use baker::{BakedPanel, Baker, Painting, Subject};
use land_mesh::LandMesh;
use macroquad::miniquad::{FilterMode, MipmapFilterMode};
use panel::{PANELS, Panel};
use powderline_sim::Seed;
use powderline_sim::mountain::Character;
use ring::PanelRing;

/// A panel that is needed at once is baked this many times coarser, until its turn comes.
const DRAFT_COARSENESS: u32 = 3;
/// A panel is baked ahead of need once the cosine of its angle from the line of sight is more than this.
const NEAR_PICTURE_COSINE: f32 = 0.2;
/// Mist of this density hides over half of the backdrop, which is then too faint for low to need to filter it.
const UNFILTERED_FROM_MIST: f32 = 0.0009;

pub(crate) struct Backdrop {
    baker: Baker,
    ring: PanelRing,
    /// `None` until a race is first shown.
    subject: Option<Subject>,
    /// By [`Panel::number`].
    baked: [Option<BakedPanel>; PANELS],
    /// The panel whose turn it is.
    unfinished: Option<Stage>,
}

/// Each takes a few frames.
enum Stage {
    Shaping(LandMesh),
    Painting(Painting),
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
        if let Some(Stage::Painting(abandoned)) = self.unfinished.take() {
            abandoned.end(gpu).delete(gpu);
        }
        for stale in self.baked.iter_mut().filter_map(Option::take) {
            stale.delete(gpu);
        }
    }

    /// Does one frame's share of baking in full the panels that are in the picture or near it, the nearest first.
    pub fn refine(&mut self, gpu: &mut Gpu, camera: &Camera, screen_height: f32, quality: Quality) {
        let Some(subject) = &self.subject else { return };
        let share = quality.detail().backdrop_share;
        self.unfinished = match self.unfinished.take() {
            None => self.next_panel(camera, screen_height, quality).map(LandMesh::new).map(Stage::Shaping),
            Some(Stage::Shaping(land)) if land.is_whole() => {
                Some(Stage::Painting(self.baker.begin(gpu, subject, &land)))
            }
            Some(Stage::Shaping(mut land)) => {
                land.extend(&subject.relief, share);
                Some(Stage::Shaping(land))
            }
            Some(Stage::Painting(painting)) if painting.is_whole() => {
                let baked = painting.end(gpu);
                if let Some(draft) = self.baked[baked.panel.number].replace(baked) {
                    draft.delete(gpu);
                }
                None
            }
            Some(Stage::Painting(mut painting)) => {
                self.baker.paint(gpu, subject, &mut painting, share);
                Some(Stage::Painting(painting))
            }
        };
    }

    fn next_panel(&self, camera: &Camera, screen_height: f32, quality: Quality) -> Option<Panel> {
        let facing = |panel: &Panel| panel.forward().dot(camera.forward);
        let is_due = |&panel: &Panel| self.baked[panel.number].is_none_or(|baked| baked.panel != panel);
        let is_near =
            |panel: &Panel| facing(panel) > NEAR_PICTURE_COSINE || self.ring.is_in_picture(panel.number, camera);
        Panel::all(screen_height, quality).filter(is_due).filter(is_near).max_by(|a, b| facing(a).total_cmp(&facing(b)))
    }

    /// Bakes a draft of each panel that is in the picture and has not had its turn. No pass may be open.
    pub fn draft_missing(&mut self, gpu: &mut Gpu, camera: &Camera, screen_height: f32) {
        let Some(subject) = &self.subject else { return };
        for panel in Panel::all(screen_height, Quality::Low) {
            if self.baked[panel.number].is_none() && self.ring.is_in_picture(panel.number, camera) {
                let mut land = LandMesh::new(Panel { density: panel.density / DRAFT_COARSENESS, ..panel });
                land.extend(&subject.relief, usize::MAX);
                let mut painting = self.baker.begin(gpu, subject, &land);
                self.baker.paint(gpu, subject, &mut painting, usize::MAX);
                self.baked[panel.number] = Some(painting.end(gpu));
            }
        }
    }

    pub fn draw(&self, gpu: &mut Gpu, visibility: Visibility) {
        let quality = visibility.quality;
        let is_faint = quality == Quality::Low && gpu.uniforms.mist.y > UNFILTERED_FROM_MIST;
        for baked in self.baked.iter().flatten() {
            let is_finest = baked.panel.density == quality.detail().most_backdrop_density;
            let filter = if is_faint && is_finest { FilterMode::Nearest } else { FilterMode::Linear };
            gpu.gl.texture_set_filter(baked.texture, filter, MipmapFilterMode::None);
        }
        self.ring.draw(gpu, self.baked.map(|baked| baked.map(|baked| baked.texture)), visibility);
    }
}
