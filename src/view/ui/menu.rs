//! Lays a menu out for any screen, and works it by keys, pad, pointer or touch.

use super::rows::Target;
use super::{Canvas, Rect, Row, Type};
use crate::palette::{GOLD, NIGHT, SIGNAL};
use glam::{IVec2, Vec2};

const COLUMN: f32 = 330.0;
pub(super) const GAP: f32 = 7.0;
const MARGIN: f32 = 16.0;
/// The height of the tallest menu that has tabs.
const TABBED: f32 = 480.0;
/// On an upright screen, this much is left above the menu for messages.
const TOAST_ROOM: f32 = 40.0;

/// A screen's content: one or two columns, which stack where there is no room for both.
pub struct Menu<A> {
    pub columns: Vec<Vec<Row<A>>>,
    pub anchor: Anchor,
    /// What Escape asks for.
    pub back: Option<A>,
}

/// Where a menu stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    /// At the left or the bottom, leaving the mountain in view.
    Aside,
    Middle,
    /// A bar along the top, over a race that goes on.
    Head,
}

/// What the player has done to a menu in this frame. Points are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput {
    pub hover: Option<Vec2>,
    pub click: Option<Vec2>,
    pub step: IVec2,
    pub accept: bool,
    pub back: bool,
}

impl<A: Copy + PartialEq> Menu<A> {
    /// Draws the menu. Returns what the player asked for, and where it and its buttons are, in pixels. Only keys
    /// and pads move `focus`, so after any click Enter still presses the primary button.
    pub fn show(
        &self,
        ink: &mut Canvas,
        focus: &mut Option<A>,
        steering: MenuInput,
    ) -> (Option<A>, Vec<(String, Rect)>, Rect) {
        let scale = ink.scale;
        let (card, rows) = self.lay_out(ink);
        self.draw_ground(ink, card, ink.screen.scaled(scale / ink.scale));

        let targets: Vec<Target<A>> = rows.iter().flat_map(|(row, rect)| row.targets(*rect)).collect();
        let held = targets.iter().position(|target| Some(target.action) == *focus);
        let first = |target: &Target<A>| target.primary || target.slide.is_some();
        let mut index = held.or_else(|| targets.iter().position(first)).unwrap_or(targets.len());
        let mut asked = self.back.filter(|_| steering.back);
        match (targets.get(index), steering.step) {
            (_, IVec2::ZERO) => {}
            (Some(Target { back: Some(back), action, .. }), IVec2 { x, y: 0 }) => {
                asked = Some(if x < 0 { *back } else { *action })
            }
            (at, IVec2 { x, y }) => {
                index = at.map_or(0, |_| (index as i32 + x + y).rem_euclid(targets.len() as i32) as usize);
                *focus = targets.get(index).map(|target| target.action);
            }
        }
        let under = |point: Option<Vec2>| {
            Some(point? / ink.scale).and_then(|point| {
                Some((targets.iter().find(|target| target.rect.grown(GAP / 2.0).holds(point))?, point))
            })
        };
        let clicked = under(steering.click).map(|(target, point)| {
            let share = ((point.x - target.rect.min.x) / target.rect.size().x).clamp(0.0, 1.0);
            let slid = target.slide.map(|slide| slide((share * 1000.0) as u16));
            slid.or(target.back.filter(|_| share < 0.55)).unwrap_or(target.action)
        });
        let (focused, hovered) =
            (targets.get(index).map(|target| target.action), under(steering.hover).map(|(target, _)| target.action));

        let glow = |action| if Some(action) == focused { 1.0 } else { 0.5 * f32::from(Some(action) == hovered) };
        rows.iter().for_each(|(row, rect)| row.draw(ink, *rect, glow));
        let buttons = targets.into_iter().map(|target| (target.label, target.rect.scaled(ink.scale))).collect();
        let card = card.grown(MARGIN).scaled(std::mem::replace(&mut ink.scale, scale));
        (clicked.or(asked).or(focused.filter(|_| steering.accept)), buttons, card)
    }

    /// Places every row. Where they would not fit, it leaves the ink at a smaller scale.
    fn lay_out(&self, ink: &mut Canvas) -> (Rect, Vec<(&Row<A>, Rect)>) {
        let mut room = ink.safe.grown(-MARGIN);
        let wide = is_wide(ink.screen);
        room.min.y += if wide || self.anchor == Anchor::Head { 0.0 } else { TOAST_ROOM };
        let columns: Vec<Vec<&Row<A>>> = match wide {
            true => self.columns.iter().map(|column| column.iter().collect()).collect(),
            false => vec![self.columns.iter().flatten().collect()],
        };
        let scale = ink.scale;
        loop {
            let room = room.scaled(scale / ink.scale);
            let width = match self.anchor {
                Anchor::Head if wide => (room.size().x / 2.0 - MARGIN).min(420.0),
                _ if wide => COLUMN,
                _ => room.size().x.min(420.0),
            };
            let (mut rows, mut size) = (Vec::new(), Vec2::ZERO);
            for (index, column) in columns.iter().enumerate() {
                let mut pen = Vec2::X * index as f32 * (width + 2.0 * MARGIN);
                for &row in column {
                    let rect = Rect::new(pen.x, pen.y, width, row.height(ink, width));
                    (pen.y, size) = (rect.max.y + GAP, size.max(rect.max));
                    rows.push((row, rect));
                }
            }
            if size.cmple(room.size() + 0.1).all() || ink.scale < scale * 0.3 {
                let place = match (self.anchor, wide) {
                    // Tabs stay under the pointer, whatever the height of what they show.
                    (Anchor::Aside, true) if matches!(rows[..], [(Row::Heading(_), _), (Row::Tabs(..), _), ..]) => {
                        Vec2::new(
                            0.07,
                            (room.size().y - TABBED.max(size.y)).max(0.0) / 2.0 / (room.size().y - size.y).max(1.0),
                        )
                    }
                    (Anchor::Aside, true) => Vec2::new(0.07, 0.5),
                    (Anchor::Aside, false) => Vec2::new(0.5, 0.97),
                    (Anchor::Middle, _) => Vec2::splat(0.5),
                    (Anchor::Head, _) => Vec2::new(0.5, 0.0),
                };
                let corner = room.min + (room.size() - size) * place;
                let moved = |rect: Rect| Rect { min: rect.min + corner, max: rect.max + corner };
                return (
                    moved(Rect { min: Vec2::ZERO, max: size }),
                    rows.into_iter().map(|(row, rect)| (row, moved(rect))).collect(),
                );
            }
            ink.scale *= 0.95;
        }
    }

    /// A sheet from the screen's left or lower edge, cut on a slope; or a card over a dimmed picture.
    fn draw_ground(&self, ink: &mut Canvas, card: Rect, screen: Rect) {
        let (card, screen, dark) = (card.grown(MARGIN + 6.0), screen.grown(2.0), NIGHT.extend(0.88));
        if self.anchor == Anchor::Middle {
            ink.fill(screen, NIGHT.extend(0.3));
            return ink.fill(card, dark);
        }
        if self.anchor == Anchor::Head {
            return ink.fill(Rect { max: Vec2::new(screen.max.x, card.max.y - 6.0), ..screen }, dark);
        }
        let (edge, corners, band) = if is_wide(screen) {
            let edge =
                [Vec2::new(card.max.x + screen.size().y * 0.13, screen.min.y), Vec2::new(card.max.x, screen.max.y)];
            (edge, [screen.at(0.0, 1.0), screen.min], Vec2::X * 7.0)
        } else {
            let edge = [Vec2::new(screen.min.x, card.min.y - 22.0), Vec2::new(screen.max.x, card.min.y)];
            (edge, [screen.max, screen.at(0.0, 1.0)], Vec2::Y * -5.0)
        };
        ink.polygon(&[edge[0], edge[1], corners[0], corners[1]], dark);
        ink.polygon(&[edge[0], edge[0] + band, edge[1] + band, edge[1]], SIGNAL.extend(1.0));
    }
}

pub(super) fn is_wide(screen: Rect) -> bool {
    screen.size().x > screen.size().y * 1.1
}

/// Shows a message where the menu on `card`, in pixels, is not: above it, or else beside it.
pub fn toast(ink: &mut Canvas, message: &str, card: Rect) {
    let (card, mut room) = (card.scaled(1.0 / ink.scale), ink.safe.grown(-6.0));
    if card.min.y - room.min.y < 30.0 && room.max.x - card.max.x > 120.0 {
        room.min.x = card.max.x + 10.0;
    }
    let style = Type::plain(16.0).colour(NIGHT).align(0.5).within(room.size().x - 24.0);
    ink.paragraph(message, room.at(0.5, 0.0), 0.0, style, GOLD.extend(0.96));
}
