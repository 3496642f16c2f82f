//! What a player can see of the safe way ahead. It holds no racing line, no curvature and no safe speed.

use crate::measures::real;
use powderline_sim::{Area, ForkWay, Fx, Ground, Rider, Surface};

const SIGHT_SECONDS: f64 = 3.0;
/// A slow rider still sees this far.
const LEAST_SIGHT_METRES: f64 = 30.0;
/// Metres down the hill between the rows.
const ROW_SPACING: i32 = 2;

pub struct View {
    top: f64,
    rows: Vec<Row>,
    pub obstacles: Vec<Disc>,
    /// The depth of the next lip.
    pub next_lip: f64,
}

/// The run at one depth.
#[derive(Clone, Copy)]
pub struct Row {
    /// The `x` of each edge.
    pub left: f64,
    pub right: f64,
    pub surface: Surface,
}

pub struct Disc {
    pub x: f64,
    pub z: f64,
    pub radius: f64,
}

impl View {
    pub fn new(rider: &Rider, ground: &dyn Ground, tick: u32) -> Self {
        let here = rider.position.level();
        let sight = (real(rider.speed()) * SIGHT_SECONDS).max(LEAST_SIGHT_METRES);
        let mut area = Area::spanning(here, here);
        let mut rows = Vec::new();
        for ahead in (0..sight as i32).step_by(ROW_SPACING as usize) {
            let depth = here.z + Fx::int(ahead);
            let edges = ground.racing_line(depth, ForkWay::Safe).edges();
            let [left, right] = [edges.from, edges.to].map(|offset| ground.point(depth, offset));
            area = area.including(left).including(right);
            let surface = ground.surface((left + right) * Fx::HALF);
            rows.push(Row { left: real(left.x), right: real(right.x), surface });
        }
        let area = area.grown(Fx::int(6));
        let mut obstacles = Vec::new();
        ground.obstacles(area, tick, &mut |obstacle| {
            if area.holds(obstacle.foot.level()) {
                let radius = real(obstacle.base_radius());
                obstacles.push(Disc { x: real(obstacle.foot.x), z: real(obstacle.foot.z), radius });
            }
        });
        let next_lip = real(ground.racing_line(here.z, ForkWay::Safe).next_lip);
        Self { top: real(here.z), rows, obstacles, next_lip }
    }

    /// Past the end of their sight, they suppose that the run goes straight down the hill.
    pub fn row(&self, depth: f64) -> Row {
        let index = ((depth - self.top) / f64::from(ROW_SPACING)).clamp(0.0, (self.rows.len() - 1) as f64);
        let above = self.rows[index as usize];
        let below = self.rows[index.ceil() as usize];
        let between = |from: f64, to: f64| from + (to - from) * index.fract();
        Row { left: between(above.left, below.left), right: between(above.right, below.right), ..above }
    }
}
