//! The host's list of a cup's events: made from a mix, changed by hand, and still open to change once it has begun.

use super::action::{CupAction, Page, RoomAction};
use crate::choices::cycle;
use crate::context::Context;
use crate::cup_mix::{CUP_LENGTHS, CUP_MIXES, CupMix};
use crate::screens::race_options::{event_name, step_event};
use crate::screens::rows::{buttons, choice, dialog, fixed_choice, heading, note, primary};
use crate::text::capitalised;
use powderline_net::{CupEvent, CupProgress, Room};
use powderline_sim::Seed;
use powderline_view::ui::{Anchor, Menu, MenuRow};

/// The frame's height in rows, which holds the longest cup: on a phone either way up, and with a heading elsewhere.
const SIDEWAYS_ROWS: u8 = 10;
const UPRIGHT_ROWS: u8 = 13;
const ROOMY_ROWS: u8 = 15;

/// A cup that has not begun.
pub struct CupPlan {
    mix: &'static CupMix,
    /// Whether the host has changed any of the mix's events.
    is_own_list: bool,
    seed: Seed,
    events: Vec<CupEvent>,
}

impl CupPlan {
    /// It opens on the mountain of `seed`.
    pub fn new(seed: Seed) -> Self {
        let mix = &CUP_MIXES[0];
        Self { mix, is_own_list: false, seed, events: mix.events(CUP_LENGTHS[1], seed) }
    }

    /// Gives the page to show next.
    pub fn act(&mut self, action: CupAction, room: &mut Room, context: &mut Context) -> Page {
        match action {
            CupAction::Mix(step) => {
                if !std::mem::take(&mut self.is_own_list) {
                    self.mix = cycle(&CUP_MIXES.each_ref(), self.mix, step);
                }
                self.events = self.mix.events(self.events.len(), self.seed);
            }
            CupAction::Length(step) => {
                let mut events = self.mix.events(cycle(&CUP_LENGTHS, self.events.len(), step), self.seed);
                if self.is_own_list {
                    let kept = events.len().min(self.events.len());
                    events[..kept].copy_from_slice(&self.events[..kept]);
                }
                self.events = events;
            }
            CupAction::Event(round, step) => self.step_event(round, step, room, context),
            CupAction::Start => {
                room.start_cup(self.events.clone());
                return Page::Home;
            }
            CupAction::End => {
                room.end_cup();
                return Page::Home;
            }
        }
        Page::CupPlan
    }

    pub fn menu(&self, room: &Room, context: &Context) -> Menu<RoomAction> {
        let back = RoomAction::Show(Page::Home);
        let is_compact = context.environment.viewport.is_compact();
        let mut rows = Vec::new();
        let choices = if let Some(progress) = under_way(room) {
            rows.push(heading("The cup"));
            rows.extend(event_rows(&progress.cup.events, progress.rounds_ridden, context));
            vec![primary("Done", back), MenuRow::button("End the cup", RoomAction::Show(Page::EndCup))]
        } else {
            if !is_compact {
                rows.extend([heading("Plan a cup"), note("Every place scores, from 25 points down to 1.")]);
            }
            let mix = if self.is_own_list { "Your own list".into() } else { capitalised(self.mix.word) };
            rows.push(choice("Mix", mix, |step| RoomAction::Cup(CupAction::Mix(step))));
            rows.push(choice("Races", self.events.len(), |step| RoomAction::Cup(CupAction::Length(step))));
            rows.extend(event_rows(&self.events, 0, context));
            vec![primary("Start the cup", RoomAction::Cup(CupAction::Start)), MenuRow::button("Back", back)]
        };
        let compact_rows = if context.environment.viewport.is_wide() { SIDEWAYS_ROWS } else { UPRIGHT_ROWS };
        let (columns, frame_rows) =
            if is_compact { (vec![rows, choices], compact_rows) } else { (vec![[rows, choices].concat()], ROOMY_ROWS) };
        Menu { columns, anchor: Anchor::Steady { rows: frame_rows }, back: Some(back) }
    }

    fn step_event(&mut self, round: usize, step: i8, room: &mut Room, context: &mut Context) {
        let mut stepped = |event: CupEvent| CupEvent { ground: step_event(event.ground, step, context), ..event };
        if let Some(event) = under_way(room).and_then(|progress| progress.cup.events.get(round).copied()) {
            room.set_cup_event(round, stepped(event));
        } else if let Some(event) = self.events.get_mut(round) {
            *event = stepped(*event);
            self.is_own_list = true;
        }
    }
}

/// The room's cup, unless it is over.
pub fn under_way(room: &Room) -> Option<CupProgress<'_>> {
    room.cup().filter(|progress| !progress.is_over())
}

/// It has no primary button, so that a stray Enter ends nothing.
pub fn end_menu() -> Option<Menu<RoomAction>> {
    let back = RoomAction::Show(Page::CupPlan);
    let rows = vec![
        heading("End the cup?"),
        note("Its table goes, and the room rides single races again."),
        buttons([Some(("End it", RoomAction::Cup(CupAction::End))), Some(("Back", back))]),
    ];
    dialog(rows, back)
}

/// The first `ridden` of them can no longer be changed.
fn event_rows(events: &[CupEvent], ridden: usize, context: &Context) -> Vec<MenuRow<RoomAction>> {
    let mut rows = Vec::new();
    for (round, event) in events.iter().enumerate() {
        let label = format!("Race {}", round + 1);
        let name = event_name(event.ground, None, context);
        rows.push(if round < ridden {
            fixed_choice(&label, name)
        } else {
            choice(&label, name, |step| RoomAction::Cup(CupAction::Event(round, step)))
        });
    }
    rows
}

/// The events of a cup, only to be read.
pub fn programme<A>(progress: &CupProgress, context: &Context) -> Vec<MenuRow<A>> {
    let line = |(round, event): (usize, &CupEvent)| {
        MenuRow::fact(&format!("Race {}", round + 1), event_name(event.ground, None, context))
    };
    progress.cup.events.iter().enumerate().map(line).collect()
}
