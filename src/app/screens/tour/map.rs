//! The tour's map, with the goals of the chosen stop. Behind it, bots ride that stop in its own light.

use super::{goal_lines, next_unlock, title};
use crate::backdrop::BackdropGround;
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen};
use crate::screens::locker::LockerScreen;
use crate::screens::rows::{buttons, choice, primary};
use crate::solo_setup::SoloSetup;
use crate::tour::{Progress, STOPS};
use anyhow::Result;
use powderline_sim::RaceSetup;
use powderline_view::conditions::Conditions;
use powderline_view::ui::{Anchor, Banner, Menu, MenuRow, Route, Waypoint};

pub struct TourScreen {
    chosen: usize,
    /// The chosen stop's race.
    setup: RaceSetup,
}

#[derive(Clone, Copy)]
pub enum TourAction {
    Choose(usize),
    Ride,
    Locker,
    Back,
}

/// The way into the tour, for the title.
pub fn banner<A>(action: A, context: &Context) -> MenuRow<A> {
    let progress = context.store.stars.progress();
    let stars = progress.stars();
    let detail = match stars {
        0 => "New here? Start with the lesson".into(),
        _ => format!("{stars} of {} stars", Progress::ALL_STARS),
    };
    MenuRow::Banner(Banner { label: "Tour".into(), detail, is_lit: stars == 0 }, action)
}

impl TourScreen {
    /// At the stop from which the player would go on.
    pub fn new(context: &mut Context) -> Self {
        context.store.stars.recount(&context.store.files);
        Self::at(context.store.stars.progress().suggested(), context)
    }

    pub fn at(stop: usize, context: &Context) -> Self {
        Self { chosen: stop, setup: SoloSetup::on_tour(stop, context).setup }
    }

    fn route(&self, context: &Context) -> Route<TourAction> {
        let progress = context.store.stars.progress();
        let stars = progress.stars();
        let waypoint = |index: usize| Waypoint {
            name: STOPS[index].name.into(),
            stars: progress.stars_at(index),
            is_open: progress.is_open(index),
            action: TourAction::Choose(index),
        };
        Route {
            title: "The tour".into(),
            score: format!("{stars}/{}", Progress::ALL_STARS),
            caption: next_unlock(context),
            conditions: Conditions::of_race(&self.setup.ground, self.setup.seed),
            waypoints: (0..STOPS.len()).map(waypoint).collect(),
            chosen: self.chosen,
        }
    }
}

impl HasMenu for TourScreen {
    type Action = TourAction;

    fn menu(&self, context: &Context) -> Option<Menu<TourAction>> {
        let stop = &STOPS[self.chosen];
        let progress = context.store.stars.progress();
        let step =
            |step: i8| TourAction::Choose((self.chosen + STOPS.len()).wrapping_add_signed(step.into()) % STOPS.len());
        let mut map = vec![MenuRow::Route(self.route(context))];
        let mut rows = vec![choice("Stop", title(self.chosen), step)];
        let mut go = primary(if stop.is_lesson() { "Start the lesson" } else { "Ride" }, TourAction::Ride);
        let mut about = stop.idea.into();
        if !progress.is_open(self.chosen) {
            about = format!("One star at {} opens this stop.", STOPS[self.chosen - 1].name);
            go = primary("Go to your next stop", TourAction::Choose(progress.suggested().max(1)));
        }
        let aside = if stop.is_lesson() { ("Skip it", TourAction::Choose(1)) } else { ("Locker", TourAction::Locker) };
        rows.extend([
            MenuRow::Status(about),
            MenuRow::Goals(goal_lines(self.chosen, None, context)),
            go,
            buttons([Some(aside), Some(("Back", TourAction::Back))]),
        ]);
        let columns = if context.environment.viewport.is_compact() {
            vec![map, rows]
        } else {
            map.append(&mut rows);
            vec![map]
        };
        Some(Menu { columns, anchor: Anchor::Aside, back: Some(TourAction::Back) })
    }

    fn act(&mut self, action: TourAction, context: &mut Context) -> Result<Next> {
        Ok(match action {
            TourAction::Choose(stop) => {
                *self = Self::at(stop, context);
                Next::Stay
            }
            TourAction::Ride => Next::ride(SoloSetup::on_tour(self.chosen, context)),
            TourAction::Locker => Next::open(LockerScreen::default()),
            TourAction::Back => Next::Close,
        })
    }
}

impl Screen for TourScreen {
    fn backdrop_ground(&self) -> Option<BackdropGround> {
        Some(BackdropGround::new(self.setup.seed, &self.setup.ground))
    }
}
