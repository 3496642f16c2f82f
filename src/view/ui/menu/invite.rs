//! A room's code and link, beside a QR code of the link.

use super::paragraph::NOTE_STYLE;
use crate::palette::{GOLD, MIST, NIGHT, PAPER};
use crate::ui::{Canvas, Rect, TextStyle};
use glam::{IVec2, Vec2};
use qrcodegen::{QrCode, QrCodeEcc};

/// The row's height, which is also the side of the QR code.
pub const HEIGHT: f32 = 104.0;
/// Between the text and the QR code.
const GAP: f32 = 12.0;
const CODE_STYLE: TextStyle = TextStyle::bold(38.0).colour(GOLD);
const LINK_STYLE: TextStyle = TextStyle::plain(13.0).colour(MIST);
/// How far down the row each line is.
const CAPTION_Y: f32 = 10.0;
const CODE_Y: f32 = 42.0;
const ADDRESS_Y: f32 = 78.0;
const QUERY_Y: f32 = 94.0;
/// The clear border on each side of the QR code, in modules.
const QUIET_ZONE: i32 = 2;

pub fn draw(canvas: &mut Canvas, rect: Rect, code: &str, link: &str) {
    let text_width = rect.width() - HEIGHT - GAP;
    // The address and the room each have a line, so that neither is broken in the middle.
    let (address, query) = link.split_at(link.find('?').unwrap_or(link.len()));
    let lines = [
        ("Room code", CAPTION_Y, NOTE_STYLE),
        (code, CODE_Y, CODE_STYLE),
        (address, ADDRESS_Y, LINK_STYLE),
        (query, QUERY_Y, LINK_STYLE),
    ];
    for (text, y, style) in lines {
        canvas.text(text, rect.min + Vec2::Y * y, style.max_width(text_width));
    }
    if let Ok(qr) = QrCode::encode_text(link, QrCodeEcc::Low) {
        draw_qr_code(canvas, Rect { min: rect.max - HEIGHT, max: rect.max }, &qr);
    }
}

fn draw_qr_code(canvas: &mut Canvas, square: Rect, qr: &QrCode) {
    let scale = canvas.space.scale;
    // A module is a whole number of pixels, or a camera may not read it.
    let module_pixels = (square.width() * scale / (qr.size() + 2 * QUIET_ZONE) as f32).floor().max(1.0);
    let corner_pixels = (square.centre() * scale - module_pixels * qr.size() as f32 / 2.0).round();
    canvas.fill(square, PAPER.extend(1.0));
    for y in 0..qr.size() {
        for x in (0..qr.size()).filter(|&x| qr.get_module(x, y)) {
            let corner = corner_pixels + IVec2::new(x, y).as_vec2() * module_pixels;
            let module = Rect::from_corner(corner, Vec2::splat(module_pixels));
            canvas.fill(canvas.space.to_units(module), NIGHT.extend(1.0));
        }
    }
}
