//! The shadows that fall on one sheet of a course, worked out once when it comes near.

use super::hills::Tile;
use super::relief::Relief;
use super::ribbon::LENGTH;
use super::sheet::Sheet;
use super::transect::Transect;
use super::{TALLEST, crowd, fence};
use crate::math::real;
use crate::terrain::shadows::{SIDE, Stamp, boughs, dome};
use glam::{Vec2, Vec3, Vec3Swizzles};
use powderline_sim::tuning::FENCE_HEIGHT;

/// A pine's shadow reaches no further than this, in metres.
const LONGEST: f32 = 55.0;

/// The texels for `sheet`, under the pines of `tiles`. If it is a stretch, what stands on that casts shadows too.
pub(super) fn cast<'a>(
    relief: &Relief,
    sheet: &Sheet,
    stretch: Option<i32>,
    tiles: impl Iterator<Item = &'a Tile>,
    sun: Vec3,
) -> Vec<u8> {
    let mut texels = vec![0; SIDE * SIDE];
    // Every shadow falls at one angle, so two sheets agree where they meet. It is lower than the sun's, as the
    // pines stand above the lane.
    let (away, climb) = (-sun.xz().normalize(), (0.72 * sun.y / sun.xz().length()).max(TALLEST / LONGEST));
    let mut stamp = |foot: Vec3, height: f32, radius: f32, outline: &dyn Fn(f32) -> f32| {
        let (foot, tip) = (foot.xz(), foot.xz() + away * height / climb);
        if foot.max(tip).min_element() > -radius - 1.0 && foot.min(tip).max_element() < sheet.size + radius + 1.0 {
            Stamp { size: sheet.size, foot, away, climb }.press(&mut texels, height, radius, outline);
        }
    };
    for tile in tiles {
        let corner = (tile.sheet.corner - sheet.corner).as_vec3();
        // The rest stand only at some qualities, and deep in the woods.
        for pine in &tile.pines[..tile.thinned] {
            let outline = |up: f32| boughs(pine.radius, pine.height, pine.height / 36.0, up);
            stamp(corner + pine.foot, pine.height, pine.radius, &outline);
        }
    }
    let Some(index) = stretch else { return texels };
    let around = (index - 1) as f32 * LENGTH..(index + 2) as f32 * LENGTH;
    for rock in relief.course.rocks().iter().filter(|rock| around.contains(&real(rock.progress))) {
        let (across, height, along) = rock.tier.size();
        let (line, radius) = (Transect::new(relief, real(rock.progress), sheet.corner), real(along) / 2.0);
        for share in [-0.5, -0.25, 0.0, 0.25, 0.5] {
            let foot = line.at(real(rock.offset) + real(across - along) * share);
            let height = real(height) * (1.0 - share * share);
            stamp(foot, height, radius, &|up| dome(radius, height, up));
        }
    }
    for post in fence::posts(relief, around) {
        let lines = [0, 1].map(|end| Transect::new(relief, (post + end) as f32 * fence::PANEL, sheet.corner));
        for side in [-1.0, 1.0] {
            let [from, to] = lines.each_ref().map(|line| line.at(side * line.fence));
            let hung =
                fence::banner(relief, post, side, &lines[0]).is_some() || crowd::stands(relief, lines[0].progress);
            let steps = if hung { 8 } else { 1 };
            for step in 0..steps {
                let radius = if hung { 0.4 } else { 0.16 };
                stamp(from.lerp(to, step as f32 / steps as f32), real(FENCE_HEIGHT), radius, &|_| radius);
            }
        }
    }
    texels
}

/// The corners of the rectangle on the map in which a pine may shade `sheet`.
pub(super) fn casters(sheet: &Sheet, sun: Vec3) -> [Vec2; 2] {
    let (corner, sunward) = (sheet.corner.xz().as_vec2(), sun.xz().normalize() * LONGEST);
    [corner + sunward.min(Vec2::ZERO) - 5.0, corner + sheet.size + sunward.max(Vec2::ZERO) + 5.0]
}
