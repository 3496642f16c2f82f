//! A headline, with perhaps a line of detail, on a plate in the middle of the HUD.

use super::SHADE;
use crate::ui::{Canvas, Rect, TextStyle};
use glam::{Vec2, Vec3};

const DETAIL_STYLE: TextStyle = TextStyle::bold(17.0).centred().outlined();
/// What a line of detail adds to the plate's height.
const DETAIL_HEIGHT: f32 = 24.0;
/// The detail is this many of the headline's ems below it, and then this many units more.
const DETAIL_DROP_EMS: f32 = 0.4;
const DETAIL_DROP: f32 = 14.0;
const PLATE_PADDING: Vec2 = Vec2::new(22.0, 8.0);
/// A share of the opacity of the HUD's other panels.
const PLATE_OPACITY: f32 = 0.7;
/// A long headline is set smaller, down to `MIN_SHRINK` of its size, so as to fill this share of the width.
const HEADLINE_FILL: f32 = 0.97;
const MIN_SHRINK: f32 = 0.5;

pub struct Banner {
    headline: String,
    detail: String,
    colour: Vec3,
}

/// Where and how a banner is shown in one frame.
#[derive(Clone, Copy)]
pub struct BannerPose {
    /// The middle of the headline.
    pub centre: Vec2,
    pub text_size: f32,
    pub max_width: f32,
    pub opacity: f32,
    pub zoom: f32,
}

impl Banner {
    pub fn new(headline: &str, colour: Vec3) -> Self {
        Self { headline: headline.to_uppercase(), detail: String::new(), colour }
    }

    pub fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn draw(&self, canvas: &mut Canvas, pose: BannerPose) {
        let BannerPose { centre, text_size, max_width, opacity, zoom } = pose;
        let full_width = canvas.text_width(&self.headline, TextStyle::bold(text_size));
        let size = text_size * (max_width * HEADLINE_FILL / full_width).clamp(MIN_SHRINK, 1.0);
        let headline_style = TextStyle::bold(size).colour(self.colour).centred().outlined().zoom(zoom);

        let headline_width = canvas.text_width(&self.headline, headline_style);
        let width = headline_width.max(canvas.text_width(&self.detail, DETAIL_STYLE)).min(max_width);
        let detail_height = if self.detail.is_empty() { 0.0 } else { DETAIL_HEIGHT };
        let plate_size = Vec2::new(width, size + detail_height) + PLATE_PADDING;
        let plate = Rect::from_centre(centre + Vec2::Y * detail_height / 2.0, plate_size);
        canvas.panel(plate, SHADE.truncate().extend(SHADE.w * PLATE_OPACITY * opacity));

        canvas.text(&self.headline, centre, headline_style.opacity(opacity).max_width(max_width));
        let detail_centre = centre + Vec2::Y * (size * DETAIL_DROP_EMS + DETAIL_DROP);
        canvas.text(&self.detail, detail_centre, DETAIL_STYLE.opacity(opacity).max_width(max_width));
    }
}
