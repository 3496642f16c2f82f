//! The far land in one panel, as a fan of columns and rings whose cells all look about the same size from the eye.

use super::panel::{PANEL_ANGLE, Panel};
use super::relief::{self, REACH, Relief};
use super::shadow_grid::ShadowGrid;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// The kilometres to the first ring, which lies under the bottom of a panel.
const NEAREST: f32 = 3.0;
/// The fan is this much wider than its panel, to fill the margins of the texture.
const OVERLAP: f32 = 1.06;
/// The numbers of its vertices must fit in 16 bits.
const MOST_COLUMNS: usize = 200;
const RINGS_PER_COLUMN: f32 = 1.6;
const TEXELS_PER_COLUMN: u32 = 3;

/// It is built a few rings at a time.
pub(super) struct LandMesh {
    pub panel: Panel,
    /// The unit vector along each column, and the distance of each ring.
    directions: Vec<Vec2>,
    distances: Vec<f32>,
    /// Ring by ring, from the nearest.
    altitudes: Vec<f32>,
}

/// In kilometres.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LandVertex {
    position: Vec2,
    altitude: f32,
    shadow_altitude: f32,
    /// The rise for each kilometre along the map's two axes.
    slope: Vec2,
    /// Positive on a ridge, and negative in a couloir.
    convexity: f32,
    right_of_river: f32,
}

impl LandMesh {
    pub fn new(panel: Panel) -> Self {
        let columns = ((panel.texture_size().x / TEXELS_PER_COLUMN) as usize).min(MOST_COLUMNS);
        let rings = (columns as f32 * RINGS_PER_COLUMN) as usize;
        let direction = |column: usize| {
            let azimuth = panel.azimuth() + (column as f32 / (columns - 1) as f32 - 0.5) * PANEL_ANGLE * OVERLAP;
            Vec2::new(azimuth.sin(), azimuth.cos())
        };
        // The first rings are further apart than the rest, since there is only level floor there.
        let distance = |ring: usize| NEAREST * (REACH / NEAREST).powf((ring as f32 / (rings - 1) as f32).powf(0.6));
        Self {
            panel,
            directions: (0..columns).map(direction).collect(),
            distances: (0..rings).map(distance).collect(),
            altitudes: Vec::new(),
        }
    }

    /// Works out about as many more vertices as it is told to, if it still lacks any.
    pub fn extend(&mut self, relief: &Relief, vertices: usize) {
        let columns = self.directions.len();
        let rings_done = self.altitudes.len() / columns;
        for &distance in self.distances.iter().skip(rings_done).take(vertices.div_ceil(columns)) {
            self.altitudes.extend(self.directions.iter().map(|&direction| relief.altitude(direction * distance)));
        }
    }

    pub fn is_whole(&self) -> bool {
        self.altitudes.len() == self.directions.len() * self.distances.len()
    }

    pub fn vertices(&self, relief: &Relief, shadows: &ShadowGrid) -> Vec<LandVertex> {
        let mut vertices = Vec::with_capacity(self.altitudes.len());
        let column_angle = self.directions[0].distance(self.directions[1]);
        for (ring, &distance) in self.distances.iter().enumerate() {
            let river = relief.vista.river(distance);
            let nearer = ring.saturating_sub(1);
            let further = (ring + 1).min(self.distances.len() - 1);
            for (column, &direction) in self.directions.iter().enumerate() {
                let position = direction * distance;
                let altitude = self.altitude(ring, column);
                let left = self.altitude(ring, column.saturating_sub(1));
                let right = self.altitude(ring, (column + 1).min(self.directions.len() - 1));
                let width = 2.0 * column_angle * distance;
                let climb = self.altitude(further, column) - self.altitude(nearer, column);
                let outward_slope = climb / (self.distances[further] - self.distances[nearer]);
                vertices.push(LandVertex {
                    position,
                    altitude,
                    shadow_altitude: shadows.altitude(position),
                    slope: direction * outward_slope - direction.perp() * (right - left) / width,
                    convexity: (2.0 * altitude - left - right) / width,
                    // The river runs only ahead.
                    right_of_river: position.x - river + (-position.y).max(0.0) * position.x.signum() * REACH,
                });
            }
        }
        vertices
    }

    /// The cells that can be seen, from the furthest to the nearest, which is the order that needs no depth test.
    pub fn indices(&self) -> Vec<u16> {
        let columns = self.directions.len();
        let mut skyline = vec![f32::MIN; columns];
        let mut indices = Vec::new();
        for ring in 1..self.distances.len() {
            let rise = |ring: usize, column: usize| relief::rise(self.distances[ring], self.altitude(ring, column));
            for (column, highest) in skyline.iter_mut().enumerate() {
                *highest = highest.max(rise(ring - 1, column));
            }
            for column in 1..columns {
                let hidden_below = skyline[column - 1].min(skyline[column]);
                if rise(ring, column - 1).max(rise(ring, column)) > hidden_below {
                    let far = ring * columns + column;
                    let near = far - columns;
                    indices.extend([near - 1, near, far, near - 1, far, far - 1].map(|vertex| vertex as u16));
                }
            }
        }
        indices.reverse();
        indices
    }

    fn altitude(&self, ring: usize, column: usize) -> f32 {
        self.altitudes[ring * self.directions.len() + column]
    }
}
