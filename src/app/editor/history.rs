//! Undo and redo, without limit. A step holds only the sections that it changed.

use super::work::Work;
use powderline_sim::course::CourseDraft;

#[derive(Default)]
pub struct History {
    /// The latest of each is last.
    undone_by: Vec<Step>,
    redone_by: Vec<Step>,
}

/// The way from one state of the work to another.
struct Step {
    /// The other state, but for the sections that the two share.
    other: Work,
    /// How many they share at the start, and at the end.
    shared_first: usize,
    shared_last: usize,
}

impl History {
    /// Notes that the work has become `after`, unless that is no change. Says whether it was one.
    pub fn record(&mut self, before: Work, after: &CourseDraft) -> bool {
        let is_change = before.draft != *after;
        if is_change {
            self.undone_by.push(Step::new(before, after));
            self.redone_by.clear();
        }
        is_change
    }

    pub fn is_empty(&self) -> bool {
        self.undone_by.is_empty() && self.redone_by.is_empty()
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self, work: &mut Work) -> bool {
        take_step(&mut self.undone_by, &mut self.redone_by, work)
    }

    pub fn redo(&mut self, work: &mut Work) -> bool {
        take_step(&mut self.redone_by, &mut self.undone_by, work)
    }
}

fn take_step(steps: &mut Vec<Step>, steps_back: &mut Vec<Step>, work: &mut Work) -> bool {
    let Some(Step { mut other, shared_first, shared_last }) = steps.pop() else { return false };
    let present = &work.draft.sections;
    let changed = &other.draft.sections[..];
    other.draft.sections = [&present[..shared_first], changed, &present[present.len() - shared_last..]].concat();
    let left = std::mem::replace(work, other);
    steps_back.push(Step::new(left, &work.draft));
    true
}

impl Step {
    fn new(mut other: Work, present: &CourseDraft) -> Self {
        let sections = &other.draft.sections;
        let shared_first = sections.iter().zip(&present.sections).take_while(|(a, b)| a == b).count();
        let from_the_end = sections[shared_first..].iter().rev().zip(present.sections[shared_first..].iter().rev());
        let shared_last = from_the_end.take_while(|(a, b)| a == b).count();
        other.draft.sections = sections[shared_first..sections.len() - shared_last].to_vec();
        Self { other, shared_first, shared_last }
    }
}
