//! The map that `powderline survey` draws: the snow, the run's edges, what stands there, and the places by name.

use super::map_sheet::MapSheet;
use super::stretch::{Stretch, point};
use anyhow::{Result, ensure};
use glam::{IVec2, Vec3};
use powderline_platform::files;
use powderline_sim::mountain::{ChunkId, GRADE, Place, Region, kicker, roof};
use powderline_sim::{
    BuiltGround, Course, Feature, FeatureKind, Fx, Ground, Mountain, Obstacle, ObstacleKind, Surface, Vec2,
};
use powderline_view::palette;
use powderline_view::real;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

const LONGEST_METRES: i32 = 30_000;
/// The metres across that a mountain's map covers.
const ACROSS: Range<i32> = -Stretch::HALF_WIDTH..Stretch::HALF_WIDTH;
/// The least ground that is shown beside a course's middle, in metres.
const MARGIN_METRES: i32 = 80;
/// The radii in metres at which small things are drawn, so that they can be seen.
const ROCK_RADIUS: f32 = 1.2;
const PERSON_RADIUS: f32 = 2.2;
const TOWER_RADIUS: f32 = 2.5;
const RAIL_RADIUS: f32 = 1.2;
const WALK_RADIUS: f32 = 0.7;
const CABLE_RADIUS: f32 = 0.8;
const EDGE_RADIUS: f32 = 0.7;
const BRACKET_RADIUS: f32 = 1.5;
/// What lies round a course is not the simulation's, and is left plain.
const WOODS: Vec3 = palette::NEEDLES[2];
const PEOPLE: Vec3 = palette::CLOTHS[3].1;
/// The length of each dash of the run's edges, and of each gap.
const DASH_METRES: i32 = 5;
/// A place's bracket stands this far from the map's left edge, and its arms are this long.
const BRACKET_METRES: i32 = 10;
/// The brightness of snow that falls at the mountain's usual grade, and what it loses for each unit that it rises
/// down the map and across it.
const USUAL_BRIGHTNESS: f32 = 0.98;
const SHADE_PER_RISE: f32 = 0.45;
const SHADE_PER_RISE_ACROSS: f32 = 0.2;
/// A cliff is no darker or lighter than this.
const BRIGHTNESS: RangeInclusive<f32> = 0.35..=1.15;
/// A course's lane is painted at this many points to the metre, which leaves no pixel out on a bend's outside.
const LANE_POINTS_PER_METRE: i32 = 4;

pub fn draw(built: &BuiltGround, stretch: Stretch, path: &Path) -> Result<()> {
    let metres = stretch.metres();
    ensure!(metres <= LONGEST_METRES, "a map covers at most {LONGEST_METRES} m, and this one would cover {metres} m");
    let sheet = match built {
        BuiltGround::Mountain(mountain) => map_of_mountain(mountain, stretch)?,
        BuiltGround::Course(course) => map_of_course(course, stretch)?,
    };
    files::write(path, &sheet.to_png()?)
}

fn map_of_mountain(mountain: &Mountain, stretch: Stretch) -> Result<MapSheet> {
    let corner = IVec2::new(ACROSS.start, stretch.from);
    let mut sheet = MapSheet::new(corner, IVec2::new(ACROSS.end - ACROSS.start, stretch.metres()), palette::SNOW)?;
    draw_snow(&mut sheet, mountain, stretch);
    draw_edges(&mut sheet, mountain, stretch);
    for id in ChunkId::covering(stretch.area()) {
        let chunk = mountain.chunk(id);
        for obstacle in &chunk.obstacles {
            draw_obstacle(&mut sheet, obstacle);
        }
        for feature in &chunk.features {
            draw_feature(&mut sheet, feature);
        }
        if let Some(hiker) = &chunk.hiker {
            sheet.stroke(hiker.line().min, hiker.line().max, WALK_RADIUS, PEOPLE);
        }
    }
    for lift in stretch.lifts(mountain) {
        sheet.stroke(Vec2::new(lift.x, lift.from), Vec2::new(lift.x, lift.to), CABLE_RADIUS, palette::NIGHT);
    }
    for place in stretch.places(mountain) {
        draw_place(&mut sheet, &place, stretch);
    }
    Ok(sheet)
}

fn map_of_course(course: &Course, stretch: Stretch) -> Result<MapSheet> {
    let area = stretch.run_area(course).grown(Fx::int(MARGIN_METRES));
    let metres = |at: Vec2| IVec2::new(at.x.round(), at.z.round());
    let mut sheet = MapSheet::new(metres(area.min), metres(area.max - area.min), WOODS)?;
    let points = |from: i32, to: i32| {
        let steps = from * LANE_POINTS_PER_METRE..to * LANE_POINTS_PER_METRE;
        steps.map(|step| Fx::ratio(step, LANE_POINTS_PER_METRE))
    };
    for progress in points(stretch.from, stretch.to) {
        let station = course.station(progress);
        let colour = surface_colour(station.surface);
        let aside = station.half_width.round();
        for offset in points(-aside, aside) {
            sheet.dot(station.point(offset), colour);
        }
        for edge in [-station.half_width, station.half_width] {
            sheet.dot(station.point(edge), palette::SIGNAL);
        }
    }
    course.obstacles(area, 0, &mut |obstacle| draw_obstacle(&mut sheet, obstacle));
    course.features(area, &mut |feature| draw_feature(&mut sheet, feature));
    Ok(sheet)
}

/// Shaded snow, with a line where each region begins.
fn draw_snow(sheet: &mut MapSheet, mountain: &Mountain, stretch: Stretch) {
    let terrain = mountain.terrain();
    let mut heights_above: Vec<Fx> = ACROSS.map(|x| terrain.height(point(x, stretch.from - 1))).collect();
    for z in stretch.from..stretch.to {
        let begins_region = z > 0 && Region::at(terrain, Fx::int(z)).from == Fx::int(z);
        let mut height_beside = terrain.height(point(ACROSS.start - 1, z));
        for (at, above) in ACROSS.map(|x| point(x, z)).zip(&mut heights_above) {
            let height = terrain.height(at);
            let shade_down = real(height - *above + GRADE) * SHADE_PER_RISE;
            let shade_across = real(height - height_beside) * SHADE_PER_RISE_ACROSS;
            let brightness =
                (USUAL_BRIGHTNESS - shade_down - shade_across).clamp(*BRIGHTNESS.start(), *BRIGHTNESS.end());
            let colour = if begins_region { palette::NIGHT } else { surface_colour(terrain.cover(at).surface()) };
            sheet.dot(at, colour * brightness);
            *above = height;
            height_beside = height;
        }
    }
}

fn surface_colour(surface: Surface) -> Vec3 {
    const PALE_BLUE: Vec3 = Vec3::new(0.89, 0.91, 0.97);
    const CREAM: Vec3 = Vec3::new(1.0, 0.975, 0.915);
    match surface {
        Surface::Snow => PALE_BLUE,
        Surface::Powder => CREAM,
        Surface::Ice => palette::GLASS.lerp(Vec3::ONE, 0.35),
    }
}

/// Dashes wherever the run meets what is not the run, which outlines both ways through a fork.
fn draw_edges(sheet: &mut MapSheet, mountain: &Mountain, stretch: Stretch) {
    for z in (stretch.from..stretch.to).filter(|z| z % (2 * DASH_METRES) < DASH_METRES) {
        let mut was_on_run = false;
        for at in ACROSS.map(|x| point(x, z)) {
            let is_on_run = mountain.terrain().off_run(at) < Fx::ZERO;
            if is_on_run != was_on_run {
                sheet.stroke(at, at, EDGE_RADIUS, palette::SIGNAL);
            }
            was_on_run = is_on_run;
        }
    }
}

fn draw_obstacle(sheet: &mut MapSheet, obstacle: &Obstacle) {
    let foot = obstacle.foot.level();
    // A bar's radius reaches to its tip.
    let radius = real(obstacle.radius - obstacle.span.length());
    let mut mark =
        |least: f32, colour| sheet.stroke(foot - obstacle.span, foot + obstacle.span, radius.max(least), colour);
    match obstacle.kind {
        ObstacleKind::Pine => mark(0.0, palette::NEEDLES[1]),
        ObstacleKind::Bush => mark(0.0, palette::BUSH[1]),
        ObstacleKind::Rock | ObstacleKind::Boulder => mark(ROCK_RADIUS, palette::ROCK[0]),
        ObstacleKind::Stander | ObstacleKind::Hiker => mark(PERSON_RADIUS, PEOPLE),
        ObstacleKind::Tower | ObstacleKind::Terminal => mark(TOWER_RADIUS, palette::NIGHT),
        ObstacleKind::Chalet => mark(0.0, palette::TIMBER),
        ObstacleKind::Serac => mark(ROCK_RADIUS, palette::DYE.lerp(palette::NIGHT, 0.4)),
    }
}

fn draw_feature(sheet: &mut MapSheet, feature: &Feature) {
    let mut line = |radius, colour| sheet.stroke(feature.start.level(), feature.end.level(), radius, colour);
    match feature.kind {
        FeatureKind::Kicker => line(real(kicker::HALF_WIDTH), palette::DYE),
        FeatureKind::Rail | FeatureKind::Log => line(RAIL_RADIUS, palette::GOLD * 0.9),
        FeatureKind::Roof => line(real(roof::HALF_WIDTH), palette::TIMBER),
    }
}

/// A bracket down the map's left edge, with the place's name beside it.
fn draw_place(sheet: &mut MapSheet, place: &Place, stretch: Stretch) {
    let top = place.from.round();
    let bottom = place.to.round();
    let spine = ACROSS.start + BRACKET_METRES;
    let tip = spine + BRACKET_METRES;
    let corners = [point(tip, top), point(spine, top), point(spine, bottom), point(tip, bottom)];
    for side in corners.windows(2) {
        sheet.stroke(side[0], side[1], BRACKET_RADIUS, palette::NIGHT);
    }
    let middle_shown = top.max(stretch.from).midpoint(bottom.min(stretch.to));
    let fork = if place.kind.is_fork() { " (fork)" } else { "" };
    sheet.label(point(spine, middle_shown), &format!("{}{fork}", place.kind.title()));
}
