//! The sea of cloud, as banks of billows one behind another.

use super::{Canvas, WEDGE, WEDGES};
use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// One ring of cloud. Its heights and sizes are in degrees.
pub(super) struct Bank {
    pub depth: f32,
    /// The height on which its billows stand, and the height down to which it reaches.
    pub level: f32,
    pub foot: f32,
    /// The usual half-width of a billow.
    pub puff: f32,
    /// How much the air hides at its level, and at its foot.
    pub hidden: (f32, f32),
}

impl Bank {
    pub fn paint(&self, canvas: &mut Canvas) {
        let daylight = canvas.daylight;
        let tone = |light: f32, hidden: f32| daylight.shade.lerp(daylight.sunlit, light).extend(hidden);
        let (body, foot) = (tone(0.72, self.hidden.0 + 0.1), tone(0.4, self.hidden.1));
        for wedge in 0..WEDGES {
            let corner = |step: usize, height: f32, colour| (Vec2::new((wedge + step) as f32 * WEDGE, height), colour);
            canvas.quad(
                self.depth,
                [
                    corner(0, self.foot, foot),
                    corner(0, self.level, body),
                    corner(1, self.level, body),
                    corner(1, self.foot, foot),
                ],
            );
        }

        // Billows swell into heaps and die away again, a whole number of times round the ring.
        let swells = [37.0, 23.0].map(|width: f32| ((width * 1.6 / self.puff).round(), canvas.whim.between(0.0, TAU)));
        let (mut round, mut count) = (0.0_f32, 0);
        while round < 360.0 {
            let heap =
                swells.iter().map(|(times, phase)| (round.to_radians() * times + phase).sin()).sum::<f32>() / 4.0 + 0.5;
            let width = self.puff * canvas.whim.between(0.6, 1.15) * (0.75 + 0.6 * heap);
            let size = Vec2::new(width, width * (0.26 + 0.5 * heap * canvas.whim.between(0.7, 1.0)));
            // Its hem is tucked behind the bank's body.
            let middle = Vec2::new(round, self.level - 0.12);
            let (sun, sides) = (canvas.sun_from(round).x, if canvas.fine { 10 } else { 6 });
            let rim = |side: usize| {
                let way = Vec2::from_angle(PI - side as f32 / sides as f32 * PI);
                let lit = tone(1.04 + 0.14 * way.x * sun, self.hidden.0 - 0.16);
                (middle + way * size, body.lerp(lit, (way.y * size.y / self.puff * 1.7).min(1.0)))
            };
            // Neighbours overlap, so each has a depth of its own.
            let depth = self.depth + 0.012 * [1.0, 3.0, 5.0, 2.0, 4.0][count % 5];
            (0..sides).for_each(|side| canvas.triangle(depth, [(middle, body), rim(side), rim(side + 1)]));
            (round, count) = (round + width * canvas.whim.between(0.95, 1.3), count + 1);
        }
    }
}
