//! Makes a PNG of the world as it is shown.

use anyhow::{Context, Result};
use glam::UVec2;
use powderline_view::{FrameContents, Renderer};

/// Draws the frame with no HUD, menu or message and at the screen's full resolution, and encodes it. The screen is
/// left holding that, so the frame proper must be drawn afterwards.
pub fn take(renderer: Option<&mut Renderer>, frame: FrameContents) -> Result<Vec<u8>> {
    let renderer = renderer.context("the picture cannot be drawn just now")?;
    let size = frame.viewport.size.as_uvec2();
    renderer.draw(&FrameContents { hud: None, menu: None, messages: Vec::new(), resolution_scale: 1.0, ..frame }, 0.0);
    encode_screen(renderer, size)
}

/// The browser has an encoder, so the page need not download one.
#[cfg(target_arch = "wasm32")]
fn encode_screen(_: &mut Renderer, _: UVec2) -> Result<Vec<u8>> {
    powderline_platform::files::canvas_as_png().context("this browser could not make the picture")
}

#[cfg(not(target_arch = "wasm32"))]
fn encode_screen(renderer: &mut Renderer, size: UVec2) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&renderer.read_pixels())?;
    writer.finish()?;
    Ok(bytes)
}
