//! Pressing and dragging on the course, the map and the profile.

use super::hints::caption;
use super::state::{EditorScreen, Hold};
use crate::context::Context;
use crate::editor::{Edit, Setting, THINGS, Work, snapped};
use crate::host::Effect;
use anyhow::Result;
use glam::Vec2;
use powderline_ports::{Device, UiInput};
use powderline_sim::course::Thing;
use powderline_sim::{Fx, fx};
use powderline_view::sketch::{Chosen, Grip, Sketch};
use powderline_view::{fixed, real};

/// A press that strays less than this many layout units is a tap.
const TAP_SLOP: f32 = 9.0;
/// The layout units that a knob is dragged for each degree of grade or bank, or each metre of width.
const UNITS_PER_STEP: f32 = 4.0;
/// A section's end snaps to these many metres and degrees, and is dragged no nearer to its start than this.
const LENGTH_SNAP: Fx = fx!(5);
const TURN_SNAP: Fx = fx!(5);
const SHORTEST_DRAGGED: Fx = fx!(15);

impl EditorScreen {
    pub fn sketched(&self, context: &Context) -> Sketch<'_> {
        Sketch {
            draft: &self.work.draft,
            inspection: &self.preview.inspection,
            chosen: self.work.chosen,
            trace: &self.preview.bot_run.trace,
            preview: self.hover.and_then(|place| self.tool_at(place)).map(|thing| self.work.fitted(thing)),
            is_placing: self.tool.is_some(),
            orbit: self.camera.orbit,
            looking_at: self.camera.progress,
            caption: caption(self, context),
            miles: context.store.settings.miles,
            viewport: context.environment.viewport,
        }
    }

    /// Follows the mouse and the fingers, and says whether their click has been dealt with. `grip_at` tells what is
    /// under a point.
    pub fn follow_pointer(
        &mut self,
        ui_input: &UiInput,
        grip_at: &dyn Fn(&Self, Vec2, &Context) -> Option<Grip>,
        context: &mut Context,
    ) -> Result<bool> {
        let is_free = |point: &Vec2| self.tool.is_some() && grip_at(self, *point, context) == Some(Grip::Land);
        self.hover = ui_input.hover.filter(is_free).and_then(|point| self.sketched(context).lane_at(point));

        let is_let_go = |hold: &mut Hold| ui_input.drag.is_none_or(|(from, _)| from != hold.from);
        if let Some(hold) = self.hold.take_if(is_let_go) {
            self.let_go(hold, context)?;
            // A finger's click comes as it is lifted, and the mouse's as it goes down.
            if ui_input.device == Device::Touch {
                return Ok(true);
            }
        }
        let Some((from, at)) = ui_input.drag.or(ui_input.click.map(|point| (point, point))) else { return Ok(false) };
        let Some(mut hold) =
            self.hold.take().or_else(|| Some(self.take_hold(grip_at(self, from, context)?, from, context)))
        else {
            return Ok(false);
        };
        if ui_input.drag.is_none() {
            return self.let_go(hold, context).map(|()| true);
        }
        let dragged = self.drag(&mut hold, at, ui_input.second_finger, context);
        self.hold = Some(hold);
        dragged.map(|()| true)
    }

    /// Ends a drag where it is, as one step of the history.
    pub fn end_drag(&mut self, context: &mut Context) {
        if let Some(before) = self.hold.take().and_then(|hold| hold.before) {
            self.commit(before, context);
        }
    }

    /// What a drag of `grip` changes.
    pub fn settings_of(&self, grip: Grip) -> &'static [Setting] {
        match grip {
            Grip::Bend => &[Setting::Length, Setting::Turn],
            Grip::Width => &[Setting::Width],
            Grip::Bank => &[Setting::Bank],
            Grip::Grade => &[Setting::Grade],
            Grip::Thing(_) => &[Setting::Along, Setting::Across],
            Grip::Chart | Grip::Land => &[],
        }
    }

    fn take_hold(&self, grip: Grip, from: Vec2, context: &Context) -> Hold {
        let sketch = self.sketched(context);
        let held = match grip {
            Grip::Bend => sketch.point_of(sketch.span(self.work.chosen.section).end, 0.0),
            Grip::Thing(chosen) => {
                let (progress, offset) = self.work.thing_at(chosen).map(Thing::place).unwrap_or_default();
                sketch.point_of(real(progress), real(offset))
            }
            // The width grows away from the middle of the lane.
            _ => sketch.point_of(real(self.work.middle()), 0.0),
        };
        Hold { grip, from, at: from, slip: held.unwrap_or(from) - from, before: None, pinch: None }
    }

    fn drag(&mut self, hold: &mut Hold, at: Vec2, second_finger: Option<Vec2>, context: &mut Context) -> Result<()> {
        let sketch = self.sketched(context);
        let unit = sketch.pixels_per_unit();
        let moved = (at - hold.from) / unit;
        if hold.before.is_none() && moved.length() < TAP_SLOP && second_finger.is_none() {
            return Ok(());
        }
        let before = hold.before.get_or_insert_with(|| self.work.clone());
        let step = (at - std::mem::replace(&mut hold.at, at)) / unit;
        let pinch = second_finger.map(|other| other.distance(at).max(1.0));
        let last_pinch = std::mem::replace(&mut hold.pinch, pinch);
        if let Some(pinch) = pinch {
            hold.grip = Grip::Land;
            self.camera.zoom(last_pinch.unwrap_or(pinch) / pinch);
            return Ok(());
        }
        if step == Vec2::ZERO {
            return Ok(());
        }
        let nudged = |setting: Setting, units: f32| {
            Some(Edit::Set(setting, snapped(before.value(setting) + precisely(units / UNITS_PER_STEP), Fx::ONE)))
        };
        let mut work = before.clone();
        let edit = match hold.grip {
            Grip::Bend => sketch.arc_to(at + hold.slip).map(|(length, turn)| Edit::Bend {
                length: snapped(precisely(length), LENGTH_SNAP).max(SHORTEST_DRAGGED),
                turn: snapped(precisely(turn), TURN_SNAP),
            }),
            Grip::Width => nudged(Setting::Width, -moved.dot(hold.slip.normalize_or_zero())),
            Grip::Bank => nudged(Setting::Bank, -moved.y),
            Grip::Grade => nudged(Setting::Grade, moved.y),
            Grip::Thing(chosen) => {
                work.chosen = chosen;
                sketch.lane_at(at + hold.slip).map(|place| Edit::Move(precisely(place.x), precisely(place.y)))
            }
            Grip::Chart => {
                self.camera.progress = sketch.progress_on_chart(hold.from, at);
                None
            }
            Grip::Land => {
                self.camera.drag(step);
                None
            }
        };
        let Some(edit) = edit else { return Ok(()) };
        self.has_dragged = true;
        work.apply(edit);
        self.show(work, context)
    }

    fn let_go(&mut self, hold: Hold, context: &mut Context) -> Result<()> {
        let Some(before) = hold.before else { return self.tap(hold.grip, hold.from, context) };
        self.commit(before, context);
        if hold.grip == Grip::Bend {
            self.look_at_chosen();
        }
        Ok(())
    }

    fn tap(&mut self, grip: Grip, point: Vec2, context: &mut Context) -> Result<()> {
        let sketch = self.sketched(context);
        let section_at = |work: &Work, progress| Chosen { section: work.section_at(precisely(progress)), thing: None };
        match (grip, sketch.lane_at(point)) {
            (Grip::Thing(chosen), _) => self.work.chosen = chosen,
            (Grip::Chart, _) => {
                self.camera.progress = sketch.progress_on_chart(point, point);
                self.work.chosen = section_at(&self.work, self.camera.progress);
            }
            (Grip::Land, Some(place)) => match self.tool_at(place) {
                Some(thing) => {
                    context.outbox.ask(Effect::PlayClick);
                    self.edit(Edit::Place(thing), context)?;
                }
                None => self.work.chosen = section_at(&self.work, place.x),
            },
            (Grip::Land, None) if self.tool.is_some() => context.say("Things stand on the track, between its fences."),
            (Grip::Land, None) => self.work.chosen.thing = None,
            (Grip::Grade | Grip::Bank, _) => context.say("Drag that knob up or down."),
            (Grip::Bend | Grip::Width, _) => context.say("Drag that knob."),
        }
        Ok(())
    }

    /// The tool's thing at a progress and an offset, if there is a tool.
    fn tool_at(&self, place: Vec2) -> Option<Thing> {
        Some(THINGS[self.tool?].moved_to(precisely(place.x), precisely(place.y)))
    }
}

fn precisely(value: f32) -> Fx {
    fixed(value.into())
}
