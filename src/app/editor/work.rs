//! A draft with what is chosen in it, and every edit that can be made to it.

use super::pieces::PIECES;
use super::settings::{Setting, snapped};
use powderline_sim::course::limits::{CLEAR_START, LENGTH};
use powderline_sim::course::{CourseDraft, Section, Thing};
use powderline_sim::mountain::kicker;
use powderline_sim::{Fx, fx};
use powderline_view::sketch::Chosen;

/// A copy of a thing stands this many metres past the end of it.
const COPY_GAP: Fx = fx!(10);

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub draft: CourseDraft,
    pub chosen: Chosen,
}

/// Each applies to what is chosen. A progress is counted from the start line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Adds one of the [`PIECES`] after the section.
    Add(usize),
    Set(Setting, Fx),
    /// Sets a section's length and its turn at once.
    Bend {
        length: Fx,
        turn: Fx,
    },
    Place(Thing),
    /// Moves a thing to a progress and an offset.
    Move(Fx, Fx),
    Copy,
    /// Makes a section two, each of half its length.
    Split,
    Delete,
}

impl Work {
    /// Makes an edit, whatever rule of a course it breaks. What it adds becomes the chosen thing.
    pub fn apply(&mut self, edit: Edit) {
        let index = self.chosen.section;
        match (edit, self.thing()) {
            (Edit::Add(piece), _) => {
                for section in PIECES[piece].sections(&self.draft.sections[..=index]) {
                    self.insert(section);
                }
            }
            (Edit::Set(setting, value), Some(thing)) if setting.is_of_a_thing() => {
                self.replace_thing(setting.on_thing(thing, value));
            }
            (Edit::Set(Setting::Length, length), _) => self.stretch(Setting::Length.held(length)),
            (Edit::Set(setting, value), _) => setting.set(&mut self.draft, index, value),
            (Edit::Bend { length, turn }, _) => {
                self.apply(Edit::Set(Setting::Length, length));
                self.apply(Edit::Set(Setting::Turn, turn));
            }
            (Edit::Place(thing), _) => self.place(self.fitted(thing)),
            (Edit::Move(progress, offset), Some(thing)) => {
                self.replace_thing(self.fitted(thing.moved_to(progress, offset)));
            }
            (Edit::Copy, Some(thing)) => {
                let (end, offset) = thing.end();
                self.place(self.fitted(thing.moved_to(end + COPY_GAP, offset)));
            }
            (Edit::Copy, None) => self.insert(self.section().clone()),
            (Edit::Split, None) => self.split(),
            (Edit::Delete, Some(_)) => self.remove_thing(),
            (Edit::Delete, None) => {
                self.draft.sections.remove(index);
                self.chosen.section = index.saturating_sub(1);
            }
            (Edit::Move(..), None) | (Edit::Split, Some(_)) => {}
        }
    }

    pub fn section(&self) -> &Section {
        &self.draft.sections[self.chosen.section]
    }

    /// The progress at which the chosen section begins.
    pub fn start(&self) -> Fx {
        self.draft.placed().nth(self.chosen.section).map_or(Fx::ZERO, |(start, _)| start)
    }

    /// The progress of the chosen thing, or else of the middle of the chosen section.
    pub fn middle(&self) -> Fx {
        self.thing().map_or(self.start() + self.section().length / 2, |thing| thing.place().0)
    }

    /// The chosen thing, with its progress counted from the start line.
    pub fn thing(&self) -> Option<Thing> {
        self.thing_at(self.chosen)
    }

    /// Any other, likewise.
    pub fn thing_at(&self, chosen: Chosen) -> Option<Thing> {
        let (start, section) = self.draft.placed().nth(chosen.section)?;
        let thing = *section.things().get(chosen.thing?)?;
        let (at, offset) = thing.place();
        Some(thing.moved_to(start + at, offset))
    }

    pub fn value(&self, setting: Setting) -> Fx {
        setting.value(&self.draft, self.section(), self.thing())
    }

    /// Chooses the next thing down the course for 1, or up it for -1. Past the last, it is the section alone.
    pub fn step_through_things(&mut self, way: i8) {
        // Things that are equally far along are told apart by their indices.
        let rank = |progress: Fx, Chosen { section, thing }| {
            [progress.bits(), section as i64, thing.map_or(-1, |index| index as i64)].map(|part| part * i64::from(way))
        };
        let edge = if way > 0 { self.start() } else { self.start() + self.section().length };
        let from = rank(self.thing().map_or(edge, |thing| thing.place().0), self.chosen);
        let mut next = ([i64::MAX; 3], Chosen { thing: None, ..self.chosen });
        for (section, (start, contents)) in self.draft.placed().enumerate() {
            for (index, thing) in contents.things().into_iter().enumerate() {
                let chosen = Chosen { section, thing: Some(index) };
                let rank = rank(start + thing.place().0, chosen);
                if from < rank && rank < next.0 {
                    next = (rank, chosen);
                }
            }
        }
        self.chosen = next.1;
    }

    /// The index of the section that holds `progress`, or of the nearest.
    pub fn section_at(&self, progress: Fx) -> usize {
        self.draft.placed().take_while(|&(start, _)| start <= progress).count().saturating_sub(1)
    }

    /// A thing that has been pointed into place, nudged onto the lane and between the start and the finish.
    pub fn fitted(&self, thing: Thing) -> Thing {
        let (progress, offset) = thing.place();
        let last = Fx::int(self.draft.metres() as i32 - 2) - (thing.end().0 - progress);
        let progress = progress.min(last).max(CLEAR_START + Fx::ONE);
        let half_size = if matches!(thing, Thing::Kicker(_)) { kicker::HALF_WIDTH } else { Fx::ZERO };
        let reach = self.draft.sections[self.section_at(progress)].width / 2 - half_size - Fx::HALF;
        thing.moved_to(progress, snapped(offset.within(reach), Fx::HALF))
    }

    fn insert(&mut self, section: Section) {
        self.chosen = Chosen { section: self.chosen.section + 1, thing: None };
        self.draft.sections.insert(self.chosen.section, section);
    }

    /// Puts a thing in the section where it begins, on a whole metre of that.
    fn place(&mut self, thing: Thing) {
        let (progress, offset) = thing.place();
        self.chosen.section = self.section_at(progress);
        let thing = thing.moved_to(whole_metres_within(progress - self.start(), self.section().length), offset);
        let section = &mut self.draft.sections[self.chosen.section];
        section.add(thing);
        self.chosen.thing = section.things().iter().rposition(|&other| other == thing);
    }

    /// A thing that stays as far along keeps its very progress, and its place in its list.
    fn replace_thing(&mut self, thing: Thing) {
        let (progress, offset) = thing.place();
        if self.thing().is_some_and(|old| old.place().0 != progress) {
            self.remove_thing();
            return self.place(thing);
        }
        let mut things = self.section().things();
        things[self.chosen.thing.unwrap_or_default()] = thing.moved_to(progress - self.start(), offset);
        self.draft.sections[self.chosen.section].set_things(&things);
    }

    fn remove_thing(&mut self) {
        let mut things = self.section().things();
        things.remove(self.chosen.thing.take().unwrap_or_default());
        self.draft.sections[self.chosen.section].set_things(&things);
    }

    /// Its things stay the same share of the way along it.
    fn stretch(&mut self, length: Fx) {
        let section = &mut self.draft.sections[self.chosen.section];
        let mut things = section.things();
        for thing in things.iter_mut().filter(|_| length != section.length) {
            let (at, offset) = thing.place();
            *thing = thing.moved_to(whole_metres_within(at * length / section.length, length), offset);
        }
        section.set_things(&things);
        section.length = length;
    }

    fn split(&mut self) {
        let first = &mut self.draft.sections[self.chosen.section];
        let things = first.things();
        first.set_things(&[]);
        let mut second = Section { drop: Fx::ZERO, ..first.clone() };
        first.length = Fx::int((first.length / 2).floor()).max(*LENGTH.start());
        first.turn = Fx::int((first.turn / 2).round());
        second.length -= first.length;
        second.turn -= first.turn;
        for thing in things {
            match thing.place() {
                (at, _) if at < first.length => first.add(thing),
                (at, offset) => second.add(thing.moved_to(at - first.length, offset)),
            }
        }
        self.insert(second);
    }
}

fn whole_metres_within(at: Fx, length: Fx) -> Fx {
    Fx::int(at.round().clamp(0, length.floor()))
}
