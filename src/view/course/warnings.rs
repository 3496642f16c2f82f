//! What warns of the track ahead: bands of dye before a crest, and signs before a corner.

use super::cross_section::CrossSection;
use super::dye::DyeBand;
use crate::batches::{Banner, Motif};
use crate::math::{SIDES, real};
use crate::palette::{DARK_STEEL, DYE, GOLD, NIGHT, PAPER, WARNING};
use crate::scene::DrawList;
use glam::Vec3;
use powderline_sim::course::Corner;
use powderline_sim::{Course, Fx, fx};
use std::ops::Range;

/// The signs before a corner that can be ridden flat out.
const TURN_SIGN: SignStyle = SignStyle {
    metres_before: &[25.0],
    chevrons: Banner { motif: Motif::Chevrons, background: GOLD, foreground: NIGHT },
    caption: None,
    on_both_sides: false,
    half_width: 1.7,
    raised_by_half_widths: 0.2,
};
/// The signs before one that needs the brake.
const BRAKE_SIGN: SignStyle = SignStyle {
    metres_before: &[75.0, 25.0],
    chevrons: Banner { motif: Motif::Chevrons, background: WARNING, foreground: PAPER },
    caption: Some(Banner { motif: Motif::Brake, background: PAPER, foreground: WARNING }),
    on_both_sides: true,
    half_width: 2.3,
    raised_by_half_widths: 1.3,
};
/// No sign stands further before its corner than this many metres.
const FURTHEST_BEFORE: f32 = 100.0;
/// Nor this near to the start line.
const CLEAR_OF_START: f32 = 25.0;

struct SignStyle {
    metres_before: &'static [f32],
    chevrons: Banner,
    /// Hung under the chevrons.
    caption: Option<Banner>,
    /// Otherwise it stands only on the outside of the turn.
    on_both_sides: bool,
    half_width: f32,
    raised_by_half_widths: f32,
}

/// Queues the warnings that stand in a span of progress. A `crowd` throws crates, which make riders faster.
pub(super) fn queue(list: &mut DrawList, course: &Course, span: &Range<f32>, crowd: bool) {
    for lip in course.crests().iter().map(|&lip| real(lip)).filter(|lip| span.contains(lip)) {
        queue_crest_bands(list, course, lip);
    }
    // Sections that follow each other and turn the same way are one corner to a rider.
    let continues = |a: &Corner, b: &Corner| a.to == b.from && (a.turn > Fx::ZERO) == (b.turn > Fx::ZERO);
    for parts in course.corners().chunk_by(continues) {
        let entry = real(parts[0].from);
        if !(span.start..span.end + FURTHEST_BEFORE).contains(&entry) {
            continue;
        }
        let Some(style) = sign_for(course, parts, crowd) else { continue };
        for progress in style.metres_before.iter().map(|before| entry - before) {
            if span.contains(&progress) && progress > CLEAR_OF_START {
                style.queue(list, &CrossSection::new(course, progress, list.camera.eye), real(parts[0].turn).signum());
            }
        }
    }
}

/// Three bands, which deepen towards the lip.
fn queue_crest_bands(list: &mut DrawList, course: &Course, lip: f32) {
    const METRES_BEFORE: [f32; 3] = [3.0, 8.0, 13.0];
    const HALF_DEPTH_AT_LIP: f32 = 1.2;
    const LOST_PER_METRE: f32 = 0.05;

    let half_width = CrossSection::new(course, lip, list.camera.eye).half_width;
    for before in METRES_BEFORE {
        let half_depth = HALF_DEPTH_AT_LIP - before * LOST_PER_METRE;
        DyeBand { progress: lip - before, half_depth, offsets: -half_width..half_width, colour: DYE }
            .queue(list, course);
    }
}

/// The signs that the corner made of these `parts` has, if it is worth any.
fn sign_for(course: &Course, parts: &[Corner], crowd: bool) -> Option<&'static SignStyle> {
    /// A tuck's top speed in m/s, over the root of the slope.
    const TUCK_SPEED: f32 = 68.0;
    /// What eight crates add to that.
    const CRATE_SPEED: f32 = 26.0;
    const APPROACH_METRES: Fx = fx!(40);
    const GENTLE_DEGREES: f32 = 20.0;

    let approach_slope = real(course.station(parts[0].from - APPROACH_METRES).slope).max(0.0);
    let arrival_speed = TUCK_SPEED * approach_slope.sqrt() + if crowd { CRATE_SPEED } else { 0.0 };
    if parts.iter().any(|part| real(part.hold_speed) < arrival_speed) {
        return Some(&BRAKE_SIGN);
    }
    let degrees: f32 = parts.iter().map(|part| real(part.turn).abs()).sum();
    (degrees >= GENTLE_DEGREES).then_some(&TURN_SIGN)
}

impl SignStyle {
    /// `turn` is -1 before a left-hand corner, and 1 before a right-hand one.
    fn queue(&self, list: &mut DrawList, section: &CrossSection, turn: f32) {
        self.queue_one(list, section, turn, -turn);
        if self.on_both_sides {
            self.queue_one(list, section, turn, turn);
        }
    }

    fn queue_one(&self, list: &mut DrawList, section: &CrossSection, turn: f32, side: f32) {
        // In metres.
        const HEIGHT: f32 = 3.6;
        const LEGS_BEHIND: f32 = 0.2;
        const LEG_RADIUS: f32 = 0.09;
        // In half-widths of the sign.
        const OUTSIDE_FENCE: f32 = 0.6;
        const LEGS_ASIDE: f32 = 0.55;
        // In half-heights of the chevrons.
        const CAPTION_UNDER: f32 = 1.8;
        const CAPTION_HALF_HEIGHT: f32 = 0.8;

        let foot = section.at(side * (section.fence + self.half_width * OUTSIDE_FENCE));
        let centre = foot + Vec3::Y * (HEIGHT + self.half_width * self.raised_by_half_widths);
        let across = section.right * self.half_width;
        let up = Vec3::Y * self.half_width / 2.0;
        list.banners.queue(centre, across * turn, up, self.chevrons);
        if let Some(caption) = self.caption {
            list.banners.queue(centre - up * CAPTION_UNDER, across, up * CAPTION_HALF_HEIGHT, caption);
        }
        for leg in SIDES {
            let aside = section.right * (leg * LEGS_ASIDE) * self.half_width + section.forward * LEGS_BEHIND;
            list.models.queue_rod(foot + aside - Vec3::Y, centre + aside, LEG_RADIUS, DARK_STEEL);
        }
    }
}
