//! Starting a solo ride: from the chosen mode, against a ghost, or again.

use super::mode::{self, Mode};
use super::screens::Action;
use super::solo::Solo;
use super::targets::Targets;
use super::{App, Play};
use powderline_net::Plan;
use powderline_sim::replay::{Card, Replay};
use powderline_sim::{Length, Name, Seed, Venue};
use std::rc::Rc;

impl App {
    /// The race that the chosen mode stands for.
    pub(super) fn card(&self) -> Card {
        let (seed, word) = (self.plan.seed, self.word.as_ref());
        match self.mode {
            Mode::Race => self.card_on(seed, word, Venue::Mountain(self.plan.length), self.plan.bots),
            Mode::Trial => self.card_on(seed, word, Venue::Mountain(self.plan.length), 0),
            Mode::Daily => {
                let word: Name = mode::today().parse().expect("a date is short");
                let seed = word.as_str().parse().expect("any word is a seed");
                self.card_on(seed, Some(&word), Venue::Mountain(Length::default()), 0)
            }
            Mode::Endless => self.card_on(seed, word, Venue::Endless, 0),
            Mode::Free => self.card_on(seed, word, Venue::Free, 0),
        }
    }

    /// The way on from the result of the solo ride on `card` to something new.
    pub(super) fn onward(&self, card: &Card) -> Option<(&'static str, Action)> {
        (card.seed == self.plan.seed && self.mode != Mode::Daily).then_some(("Another mountain", Action::RideAnother))
    }

    pub(super) fn ride(&mut self) {
        self.start(self.card(), None);
    }

    pub(super) fn ride_against(&mut self, replay: Rc<Replay>) {
        let Card { seed, word, venue, .. } = &replay.card;
        self.start(self.card_on(*seed, word.as_ref(), venue.clone(), 0), Some(replay));
    }

    pub(super) fn restart(&mut self) {
        if let Play::Solo(solo) = &self.play {
            self.start(solo.card().clone(), self.targets.as_ref().and_then(|targets| targets.challenger.clone()));
        }
    }

    fn card_on(&self, seed: Seed, word: Option<&Name>, venue: Venue, bots: u8) -> Card {
        let word = word.filter(|word| word.as_str().parse() == Ok(seed)).cloned();
        Card { word, ..Plan { seed, bots, ..self.plan }.card(venue, [&self.profile()], 0) }
    }

    fn start(&mut self, card: Card, challenger: Option<Rc<Replay>>) {
        self.pages.clear();
        self.controls.forget_taps();
        self.go_fullscreen_on_a_phone();
        self.targets =
            Targets::find(&card, self.targets.as_ref(), &mut self.shelf).map(|targets| targets.against(challenger));
        let mut solo = Solo::new(card);
        self.targets.iter().flat_map(Targets::ghosts).for_each(|replay| solo.haunt(replay));
        self.play = Play::Solo(Box::new(solo));
    }
}
