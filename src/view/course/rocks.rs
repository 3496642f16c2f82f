//! The rocks on a course's lane.

use super::cross_section::CrossSection;
use super::dye::DyeBand;
use crate::math::{real, transform};
use crate::models::Model;
use crate::palette::SIGNAL;
use crate::scene::DrawList;
use glam::{Quat, Vec3};
use powderline_sim::Course;
use powderline_sim::course::RockSize;
use std::f32::consts::PI;
use std::ops::Range;

/// From the height of a rider's eye a low rock is a thin line, so the snow this many metres before it is dyed.
const DYE_BEFORE: f32 = 2.6;
const DYE_HALF_DEPTH: f32 = 0.8;

/// Queues those in a span of progress.
pub(super) fn queue(list: &mut DrawList, course: &Course, span: &Range<f32>) {
    let rocks = course.rocks();
    let first = rocks.partition_point(|rock| real(rock.progress) < span.start);
    for (index, rock) in rocks.iter().enumerate().skip(first).take_while(|(_, rock)| real(rock.progress) < span.end) {
        let (width, height, length) = rock.tier.size();
        let half_width = real(width) / 2.0;
        let offset = real(rock.offset);
        let section = CrossSection::new(course, real(rock.progress), list.camera.eye);
        // Every other one is turned round, for variety.
        let turn = Quat::from_rotation_y(index as f32 * PI);
        let shape = transform(Vec3::new(half_width, real(height), real(length) / 2.0), turn, Vec3::ZERO);
        if rock.tier == RockSize::Boulder {
            list.models.queue(Model::LaneBoulder, section.stand(offset) * shape, Vec3::ONE);
        } else {
            list.models.queue(Model::LaneRock, section.stand(offset) * shape, Vec3::ONE);
            let offsets = offset - half_width..offset + half_width;
            let progress = section.progress - DYE_BEFORE;
            DyeBand { progress, half_depth: DYE_HALF_DEPTH, offsets, colour: SIGNAL }.queue(list, course);
        }
    }
}
