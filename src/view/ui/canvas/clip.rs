//! Cuts what is drawn off at the top and the bottom of a rectangle.

use super::Canvas;
use crate::ui::Rect;

impl Canvas {
    /// Runs `draw`, and keeps only what lies between the top and the bottom of `band`. A line of text that is cut no
    /// longer counts among the [lines](Self::lines).
    pub fn clipped(&mut self, band: Rect, draw: impl FnOnce(&mut Self)) {
        let first_quad = self.quads.len();
        let first_line = self.lines.len();
        draw(self);
        let band = self.space.to_pixels(band);
        let [top, bottom] = [band.min.y.round(), band.max.y.round()];
        for quad in &mut self.quads[first_quad..] {
            // A glyph's first and last corners are its top left and its bottom left. A shape has one texel all over.
            let height = quad[3].position.y - quad[0].position.y;
            let texture_slope = if height > 0.0 { (quad[3].uv.y - quad[0].uv.y) / height } else { 0.0 };
            for vertex in quad {
                let kept = vertex.position.y.max(top).min(bottom);
                vertex.uv.y += (kept - vertex.position.y) * texture_slope;
                vertex.position.y = kept;
            }
        }
        for line in self.lines.split_off(first_line) {
            if line.1.min.y >= top && line.1.max.y <= bottom {
                self.lines.push(line);
            }
        }
    }
}
