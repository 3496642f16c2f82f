//! Where the riders are in the picture, so that they can be labelled and are never covered.

use crate::RaceView;
use crate::math::smoothstep;
use crate::scene::HeadLocation;
use crate::ui::{LayoutSpace, Rect};
use glam::{Vec2, Vec3};
use powderline_sim::MAX_RIDERS;

/// A rider is about this wide, as a share of their height.
const WIDTH_SHARE: f32 = 0.6;
/// A rider who is further off than this is not made out.
const SEEN_METRES: f32 = 150.0;
/// Words start to fade when a rider comes within this distance of them.
const FADE_DISTANCE: f32 = 10.0;

/// Every rider and ghost of one frame.
pub struct Figures(pub Vec<Figure>);

pub struct Figure {
    /// Ghosts are numbered on from [`MAX_RIDERS`].
    pub seat: usize,
    /// What they take up of the screen, in layout units, if they are in the picture.
    pub outline: Option<Rect>,
    /// Metres to the right of the eye, above it and ahead of it.
    pub from_camera: Vec3,
}

impl Figures {
    pub fn locate(view: &RaceView, space: &LayoutSpace, locate_head: impl Fn(usize) -> HeadLocation) -> Self {
        let seats = (0..view.riders.len()).chain(MAX_RIDERS..MAX_RIDERS + view.ghosts.len());
        let figure = |seat| {
            let head = locate_head(seat);
            Figure { seat, outline: outline(&head, space.screen), from_camera: head.from_camera }
        };
        Self(seats.map(figure).collect())
    }

    /// 1 for a spot that is well clear of every rider, down to 0 for one that touches any.
    pub fn clearance(&self, spot: Rect) -> f32 {
        let outlines = self.0.iter().filter_map(|figure| figure.outline);
        let distance = outlines.map(|outline| outline.distance_to(spot)).fold(FADE_DISTANCE, f32::min);
        smoothstep(distance, 0.0, FADE_DISTANCE)
    }

    pub fn any_in(&self, spot: Rect) -> bool {
        self.clearance(spot) == 0.0
    }
}

fn outline(location: &HeadLocation, screen: Rect) -> Option<Rect> {
    let board = location.board_on_screen? * screen.size();
    // One who passes under the lens has their head behind it while their board is still in the picture.
    let head = location.on_screen.map_or(board.with_y(screen.max.y), |head| head * screen.size());
    let half_width = Vec2::X * head.distance(board) * WIDTH_SHARE / 2.0;
    let outline = Rect { min: head.min(board) - half_width, max: head.max(board) + half_width };
    let is_seen = location.from_camera.z < SEEN_METRES && outline.overlaps(screen);
    is_seen.then_some(outline)
}
