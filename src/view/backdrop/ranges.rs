//! Ranges of peaks: a jagged crest, and under it faces of light and shade that zigzag down into mist.

use super::Canvas;
use crate::math::{Whim, smoothstep};
use crate::palette::{NEEDLES, ROCK};
use glam::{FloatExt, Vec2, Vec3};

/// How far down from the crest to the foot each row of facets begins: for a plain range, and a fine one.
const ROWS: [&[f32]; 2] = [&[0.0, 0.22, 0.52, 1.0], &[0.0, 0.12, 0.26, 0.43, 0.64, 1.0]];

/// One ring of peaks. Its heights are in degrees.
pub(super) struct Range {
    pub depth: f32,
    pub foot: f32,
    /// The height of its lowest passes, and how far its greatest summits stand over them.
    pub cols: f32,
    pub relief: f32,
    pub summits: usize,
    /// How far it sinks straight ahead, where the valley runs on through it.
    pub gap: f32,
    /// How much of it the air hides.
    pub hidden: f32,
    /// 1 for foothills, which are dark with forest.
    pub wooded: f32,
}

impl Range {
    pub fn paint(&self, canvas: &mut Canvas) {
        // Its own chance keeps the skyline the same at every quality.
        let mut whim = Whim::new(canvas.seed.0 ^ self.summits as u64);
        let mut crests = vec![self.skyline(&mut whim)];
        let leans: Vec<Vec2> =
            crests[0].iter().map(|_| Vec2::new(whim.around(0.6), whim.around(1.0).signum())).collect();
        for _ in 0..2 + usize::from(canvas.fine) {
            crests.push(roughen(&crests[crests.len() - 1], &mut whim));
        }
        let (crest, rows) = (&crests[crests.len() - 1], ROWS[usize::from(canvas.fine)]);
        let (columns, each) = (crest.len() - 1, 1 << (crests.len() - 1));

        // A spur runs down from each summit, and a gully from each col, leaning and swinging from side to side.
        let mut rib = |column: usize, row: usize| {
            let (top, down) = (crest[column], rows[row]);
            let swing = |index: usize| {
                let lean = leans[index % (leans.len() - 1)];
                lean.x * down + lean.y * (row as f32 * std::f32::consts::PI).cos() * (down * 0.5).min(0.11)
            };
            let aside = swing(column / each).lerp(swing(column / each + 1), (column % each) as f32 / each as f32);
            let loose = f32::from(row > 0 && row < rows.len() - 1);
            let stray =
                Vec2::new(whim.around(0.3) * 360.0 / columns as f32, whim.around(0.17) / rows.len() as f32 * 2.0)
                    * loose;
            Vec2::new(
                top.x + aside * 180.0 / self.summits as f32 * 0.7 + stray.x,
                top.y.lerp(self.foot, down + stray.y),
            )
        };
        let mut ribs: Vec<Vec<Vec2>> =
            (0..columns).map(|column| (0..rows.len()).map(|row| rib(column, row)).collect()).collect();
        ribs.push(ribs[0].iter().map(|&at| at + Vec2::X * 360.0).collect());

        for (column, row) in (0..columns).flat_map(|column| (0..rows.len() - 1).map(move |row| (column, row))) {
            let [a, b, c, d] = [(0, 1), (0, 0), (1, 0), (1, 1)].map(|(right, down)| ribs[column + right][row + down]);
            let halves =
                if crest[column].y > crest[column + 1].y { [[b, c, d], [a, b, d]] } else { [[a, b, c], [a, c, d]] };
            for (half, corners) in halves.into_iter().enumerate() {
                // The crest's small steps shape only the facets just under it, and its great faces all of them.
                let down = rows[row + half];
                let slope = |(level, crest): (usize, &Vec<Vec2>)| {
                    let index = column >> (crests.len() - 1 - level);
                    let step = crest[index + 1] - crest[index];
                    (step.y / step.x * 2.5).clamp(-1.0, 1.0)
                        * (1.0 - down * level as f32 * 0.6).max(0.1)
                        * (0.7 + 0.25 * level as f32)
                };
                let rise = crests.iter().enumerate().map(slope).sum::<f32>() / crests.len() as f32;
                self.facet(canvas, corners, rise + whim.around(0.1), down, &mut whim);
            }
        }
    }

    /// Summits and cols by turns, ending where it began.
    fn skyline(&self, whim: &mut Whim) -> Vec<Vec2> {
        let mut points: Vec<Vec2> = (0..2 * self.summits)
            .map(|index| {
                let round = (index as f32 + whim.around(0.27)) * 180.0 / self.summits as f32;
                let share = if index % 2 == 0 { whim.between(0.0, 0.2) } else { whim.between(0.5, 1.0) };
                let sunk = self.gap * smoothstep(round.abs().min(360.0 - round), 26.0, 0.0);
                Vec2::new(round, (self.cols + self.relief * share - sunk).max(self.foot + 0.1))
            })
            .collect();
        points.push(points[0] + Vec2::X * 360.0);
        points
    }

    /// `rise` is how steeply it climbs to the right, and `down` how far it lies from the crest.
    fn facet(&self, canvas: &mut Canvas, corners: [Vec2; 3], rise: f32, down: f32, whim: &mut Whim) {
        let (daylight, sun) = (canvas.daylight, canvas.sun_from(corners[0].x));
        let facing = -rise * sun.x * 1.6 + sun.y * 0.25 + 0.08;
        let light = smoothstep(facing, -0.12, 0.16) * 0.8 + facing.clamp(-0.6, 1.0) * 0.2 + 0.04;
        let bare = smoothstep(whim.between(0.0, 1.0) - (down - 0.3).abs() - light * 0.15, 0.45, 0.8);
        let ground = Vec3::ONE.lerp(ROCK[1].lerp(daylight.shade, 0.3), bare * 0.55).lerp(
            NEEDLES[1].lerp(daylight.shade, 0.55),
            self.wooded * smoothstep(down + whim.around(0.15), 0.0, 0.4) * 0.75,
        );
        let colour = (ground * (daylight.shade * 0.9).lerp(daylight.sunlit * 1.03, light)).extend(self.hidden);
        let mist = daylight.shade.lerp(daylight.sunlit, 0.45).extend(self.hidden.max(0.5) + 0.12);
        let misted = |at: Vec2| (at, colour.lerp(mist, smoothstep(at.y, self.cols + self.relief * 0.25, self.foot)));
        canvas.triangle(self.depth, corners.map(misted));
    }
}

/// The same line with a kink in the middle of each step.
fn roughen(crest: &[Vec2], whim: &mut Whim) -> Vec<Vec2> {
    let kinked = |pair: &[Vec2]| {
        let width = pair[1].x - pair[0].x;
        [pair[0], pair[0].lerp(pair[1], whim.between(0.38, 0.62)) + Vec2::Y * whim.around(0.3) * width.min(4.0)]
    };
    crest.windows(2).flat_map(kinked).chain(crest.last().copied()).collect()
}
