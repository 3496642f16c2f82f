//! The outlines that a rider can hit, and where a path first enters one.

use crate::tuning::{HIT_SCALE, RIDER_RADIUS};
use crate::{Fx, Obstacle, ObstacleKind, Vec2, fx};

/// An obstacle's outline round its own middle, grown by the rider's radius so that the rider is a point.
#[derive(Clone, Copy)]
pub(super) enum HitShape {
    Circle {
        radius: Fx,
    },
    /// All that is within `radius` of the line from `-span` to `span`.
    Bar {
        span: Vec2,
        radius: Fx,
    },
    /// A square with a wedge on its uphill side.
    House {
        half_width: Fx,
    },
}

/// Where a path meets a shape.
#[derive(Clone, Copy)]
pub(super) struct ShapeHit {
    /// The share of the path that lies before it.
    pub share: Fx,
    /// The outward unit normal there.
    pub normal: Vec2,
}

/// One straight side of a [`HitShape::House`].
#[derive(Clone, Copy)]
struct Face {
    normal: Vec2,
    /// Half-widths from the middle.
    reach: Fx,
}

/// The wedge's faces run from the square's upper corners to a tip 1.5 half-widths above them: their
/// normals are (±1.5, -1) / √3.25, and they lie 2.5 / √3.25 half-widths from the middle.
const HOUSE: [Face; 5] = [
    Face { normal: Vec2::new(fx!(0.83205), fx!(-0.5547)), reach: fx!(1.38675) },
    Face { normal: Vec2::new(fx!(-0.83205), fx!(-0.5547)), reach: fx!(1.38675) },
    Face { normal: Vec2::new(fx!(1), fx!(0)), reach: fx!(1) },
    Face { normal: Vec2::new(fx!(-1), fx!(0)), reach: fx!(1) },
    Face { normal: Vec2::new(fx!(0), fx!(1)), reach: fx!(1) },
];

impl HitShape {
    /// The outline at a board `above` the snow, if the obstacle is that high. Only a rider in a real
    /// jump meets a canopy.
    pub fn of(obstacle: &Obstacle, above: Fx, jumping: bool) -> Option<Self> {
        /// From the board to the top of a crouched rider's head.
        const HEAD: Fx = fx!(1.4);
        let circle = |radius: Fx| Some(Self::Circle { radius: radius + RIDER_RADIUS });
        match obstacle.kind {
            // A wall is too plain to look clear when it is not, so it is met where it is drawn.
            ObstacleKind::Terminal | ObstacleKind::Chalet => {
                Some(Self::House { half_width: obstacle.radius + RIDER_RADIUS })
            }
            ObstacleKind::Pine if jumping && above + HEAD > Obstacle::CANOPY_BASE && above < obstacle.height => {
                let canopy = obstacle.radius * (Fx::ONE - above.ramp(Obstacle::CANOPY_BASE, obstacle.height));
                Some(Self::Circle { radius: canopy.max(obstacle.base_radius()) })
            }
            _ if above > obstacle.height * HIT_SCALE => None,
            _ if obstacle.span != Vec2::ZERO => {
                let radius = (obstacle.radius - obstacle.span.length()) * HIT_SCALE + RIDER_RADIUS;
                Some(Self::Bar { span: obstacle.span * HIT_SCALE, radius })
            }
            _ => circle(obstacle.base_radius() * HIT_SCALE),
        }
    }

    /// How far outside the shape a point is (negative inside), and the nearest way out.
    pub fn distance(self, point: Vec2) -> (Fx, Vec2) {
        match self {
            Self::Circle { radius } => {
                (point.length() - radius, point.normalized().unwrap_or(Vec2::new(Fx::ONE, Fx::ZERO)))
            }
            Self::Bar { span, radius } => {
                Self::Circle { radius }.distance(point - span * (point.dot(span) / span.dot(span)).within(Fx::ONE))
            }
            Self::House { half_width } => {
                let faces = HOUSE.map(|Face { normal, reach }| (point.dot(normal) - reach * half_width, normal));
                faces.into_iter().fold(faces[0], |most, face| if face.0 > most.0 { face } else { most })
            }
        }
    }

    /// Where the path from `start`, which is outside, first enters the shape.
    pub fn entry(self, start: Vec2, path: Vec2) -> Option<ShapeHit> {
        match self {
            Self::Circle { radius } => enter_circle(radius, start, path),
            Self::Bar { span, radius } => {
                let ends = [span, -span].map(|end| enter_circle(radius, start - end, path));
                let side = enter_side_of_bar(span, radius, start, path);
                ends.into_iter().chain([side]).flatten().min_by_key(|entry| entry.share)
            }
            Self::House { half_width } => enter_house(half_width, start, path),
        }
    }
}

fn enter_circle(radius: Fx, start: Vec2, path: Vec2) -> Option<ShapeHit> {
    let length = path.length();
    let direction = path.normalized()?;
    let nearest = -start.dot(direction);
    let aside = start.dot(direction.right());
    if nearest <= Fx::ZERO || aside.abs() >= radius {
        return None;
    }
    let travelled = (nearest - (radius.squared() - aside.squared()).sqrt()).max(Fx::ZERO);
    let normal = (start + direction * travelled).normalized()?;
    (travelled <= length).then(|| ShapeHit { share: travelled / length, normal })
}

fn enter_side_of_bar(span: Vec2, radius: Fx, start: Vec2, path: Vec2) -> Option<ShapeHit> {
    let across = span.normalized()?.right();
    let normal = if start.dot(across) < Fx::ZERO { -across } else { across };
    let outside = start.dot(normal) - radius;
    let closing = -path.dot(normal);
    if closing <= Fx::ZERO || closing < outside {
        return None;
    }
    let share = outside.max(Fx::ZERO) / closing;
    let between_the_ends = (start + path * share).dot(span).abs() <= span.dot(span);
    between_the_ends.then_some(ShapeHit { share, normal })
}

/// The path is inside from the last face that it enters by to the first that it leaves by.
fn enter_house(half_width: Fx, start: Vec2, path: Vec2) -> Option<ShapeHit> {
    let mut entry: Option<ShapeHit> = None;
    let mut exit = Fx::ONE;
    for Face { normal, reach } in HOUSE {
        let outside = start.dot(normal) - reach * half_width;
        let closing = -path.dot(normal);
        if outside >= Fx::ZERO {
            if closing <= outside {
                return None;
            }
            let share = outside / closing;
            if entry.is_none_or(|latest| latest.share < share) {
                entry = Some(ShapeHit { share, normal });
            }
        } else if closing < outside {
            exit = exit.min(outside / closing);
        }
    }
    entry.filter(|entry| entry.share <= exit)
}
