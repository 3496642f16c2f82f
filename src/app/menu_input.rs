//! Works a menu by keys, pad, pointer or touch.

use crate::host::HostState;
use crate::screen::Press;
use glam::{IVec2, Vec2};
use powderline_ports::UiInput;
use powderline_view::ui::Target;

/// A second click within this time, and this many CSS pixels, is the other half of a double tap.
const DOUBLE_TAP_SECONDS: f64 = 0.35;
const DOUBLE_TAP_PIXELS: f32 = 16.0;

/// What gestures ask of a menu.
pub enum MenuCommand {
    Press(Press),
    /// Its slider, to a share from 0 to 1.
    Slide(f32),
}

/// Which target of one screen has the focus. Only keys, pads and screen readers move it, so after any click Enter still presses the
/// primary button.
#[derive(Default)]
pub struct Focus {
    /// The index and the label of the target that it was last moved to.
    moved_to: Option<(usize, String)>,
}

/// Keeps the second half of a double tap from pressing something that the first has put under the finger.
#[derive(Default)]
pub struct DoubleTapGuard {
    last: Option<Click>,
}

struct Click {
    seconds: f64,
    point: Vec2,
    label: String,
}

impl Focus {
    /// The focus follows its target when rows come and go, and stays in place when its target is renamed.
    pub fn index(&self, targets: &[Target<()>]) -> Option<usize> {
        let Some((index, label)) = &self.moved_to else {
            return targets.iter().position(|target| target.is_primary || target.is_slider);
        };
        let same_label = (0..targets.len()).filter(|&other| targets[other].label == *label);
        same_label.min_by_key(|other| other.abs_diff(*index)).or((*index < targets.len()).then_some(*index))
    }

    pub fn move_to(&mut self, targets: &[Target<()>], index: usize) {
        self.moved_to = targets.get(index).map(|target| (index, target.label.clone()));
    }

    /// Acts on keys and pads.
    pub fn navigate(&mut self, targets: &[Target<()>], ui_input: &UiInput) -> Option<Press> {
        if ui_input.back {
            return Some(Press::Back);
        }
        let focused = self.index(targets);
        let IVec2 { x: across, y: down } = ui_input.step;
        if let Some(index) = focused.filter(|&index| targets[index].step_back.is_some() && across != 0 && down == 0) {
            return Some(if across < 0 { Press::StepBack(index) } else { Press::Target(index) });
        }
        if ui_input.step != IVec2::ZERO && !targets.is_empty() {
            let index = focused.map_or(0, |index| (index as i32 + across + down).rem_euclid(targets.len() as i32));
            self.move_to(targets, index as usize);
        }
        self.index(targets).filter(|_| ui_input.accept).map(Press::Target)
    }
}

impl DoubleTapGuard {
    /// Acts on the mouse and on fingers.
    pub fn point(&mut self, targets: &[Target<()>], ui_input: &UiInput, now: &HostState) -> Option<MenuCommand> {
        if let Some((from, to)) = ui_input.drag
            && let Some(slider) = targets.iter().find(|target| target.is_slider && target.contains(from))
        {
            return Some(MenuCommand::Slide(slider.share_at(to)));
        }
        let point = ui_input.click?;
        let index = target_at(targets, point)?;
        let target = &targets[index];
        if !self.admits(point, &target.label, now) {
            return None;
        }
        Some(if target.is_slider {
            MenuCommand::Slide(target.share_at(point))
        } else {
            MenuCommand::Press(Press::At(index, point))
        })
    }

    /// Called when a screen opens. Its controls are others, even one that has the label of the last to be clicked.
    pub fn forget_control(&mut self) {
        if let Some(last) = &mut self.last {
            last.label.clear();
        }
    }

    /// Whether a click on the control with this label was meant. Quick clicks on one control all are.
    pub fn admits(&mut self, point: Vec2, label: &str, now: &HostState) -> bool {
        if let Some(last) = &self.last
            && now.seconds - last.seconds < DOUBLE_TAP_SECONDS
            && point.distance(last.point) < DOUBLE_TAP_PIXELS * now.viewport.pixel_ratio
            && last.label != label
        {
            return false;
        }
        self.last = Some(Click { seconds: now.seconds, point, label: label.into() });
        true
    }
}

pub fn target_at(targets: &[Target<()>], point: Vec2) -> Option<usize> {
    targets.iter().position(|target| target.contains(point))
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_view::ui::Viewport;

    #[test]
    fn a_double_tap_does_not_answer_a_question_whose_answer_has_the_label_that_asked_it() {
        let now = HostState {
            seconds: 0.0,
            unix_time: 0,
            viewport: Viewport::new(Vec2::splat(500.0), 1.0),
            hidden: false,
            fullscreen: false,
            prefers_reduced_motion: false,
        };
        let mut guard = DoubleTapGuard::default();
        assert!(guard.admits(Vec2::ZERO, "Forget", &now));
        assert!(guard.admits(Vec2::ZERO, "Forget", &now));
        guard.forget_control();
        assert!(!guard.admits(Vec2::ZERO, "Forget", &now));
        assert!(guard.admits(Vec2::ZERO, "Forget", &HostState { seconds: 1.0, ..now }));
    }
}
