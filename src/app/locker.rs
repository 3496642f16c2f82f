//! Choosing a look: the stock riders and boards, a player's own, and what coins unlock.

use super::App;
use super::actions::cycle;
use crate::platform::system;
use crate::view::palette::CLOTHS;
use anyhow::{Result, bail};
use powderline_sim::{Look, LookPart};

/// The first of the house looks are the stock riders and boards.
pub const STOCK: usize = 3;
pub const BOARD_NAMES: [&str; STOCK] = ["Torch", "Riptide", "Daybreak"];
const CRESTS: [&str; 8] = ["Pompom", "Mohawk", "Bear ears", "Unicorn", "Antennae", "Hare ears", "Horns", "Cat ears"];
const PATTERNS: [&str; 8] = ["Band", "Raglan", "Hoops", "Racing stripe", "Spots", "Backpack", "Zigzag", "Chequer"];
const GRAPHICS: [&str; 8] = ["Tips", "Stripe", "Split", "Bars", "Diamonds", "Chevrons", "Lightning", "Chequer"];

/// What can be asked in the locker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dressing {
    Rider(i8),
    Board(i8),
    Part(LookPart, i8),
    Keep,
    Forget,
    CopyCode,
}

pub fn choice_name(part: LookPart, choice: u8) -> &'static str {
    let choice = usize::from(choice);
    match part {
        LookPart::Crest => CRESTS[choice],
        LookPart::Pattern => PATTERNS[choice],
        LookPart::Graphic => GRAPHICS[choice],
        LookPart::Jacket | LookPart::Trousers | LookPart::Trim | LookPart::Deck => CLOTHS[choice].0,
    }
}

/// The coins that must have been banked for a choice. Colours, and half of the rest, are free. None is spent.
fn price(part: LookPart, choice: u8) -> u32 {
    let prices = match part {
        LookPart::Graphic => [20, 110, 260, 500],
        LookPart::Pattern => [45, 150, 330, 620],
        LookPart::Crest => [75, 200, 410, 750],
        LookPart::Jacket | LookPart::Trousers | LookPart::Trim | LookPart::Deck => return 0,
    };
    choice.checked_sub(4).map_or(0, |locked| prices[usize::from(locked)])
}

fn describe(part: LookPart, choice: u8) -> String {
    let thing = match part {
        LookPart::Crest => "helmet",
        LookPart::Graphic => "board",
        _ => "jacket",
    };
    format!("the {} {thing}", choice_name(part, choice))
}

/// The next thing that more than `coins` would unlock, and its price.
pub fn next_unlock(coins: u32) -> Option<(String, u32)> {
    let choices = LookPart::ALL.into_iter().flat_map(|part| (0..part.choices()).map(move |choice| (part, choice)));
    let locked = choices.map(|(part, choice)| (price(part, choice), part, choice)).filter(|(price, ..)| *price > coins);
    locked.min_by_key(|(price, ..)| *price).map(|(price, part, choice)| (describe(part, choice), price))
}

/// `look` with the board of `other`.
pub fn with_board(look: Look, other: Look) -> Look {
    LookPart::ALL.into_iter().filter(|part| part.is_board()).fold(look, |look, part| look.with(part, other.get(part)))
}

impl App {
    pub(super) fn dress(&mut self, action: Dressing) -> Result<()> {
        let look = self.store.settings.look;
        match action {
            Dressing::Rider(step) => {
                self.keep_look();
                self.wear(cycle(&[&Look::HOUSE[..STOCK], &self.looks].concat(), look, step));
            }
            Dressing::Board(step) => {
                self.wear(cycle(&Look::HOUSE.map(|stock| with_board(look, stock))[..STOCK], look, step));
            }
            Dressing::Part(part, step) => {
                let open: Vec<u8> =
                    (0..part.choices()).filter(|&choice| price(part, choice) <= self.wallet.coins()).collect();
                self.wear(look.with(part, cycle(&open, look.get(part), step)));
            }
            Dressing::Keep => self.keep_look(),
            Dressing::Forget => {
                self.shelf.forget_look(look)?;
                self.looks = self.shelf.looks();
                self.wear(Look::default());
            }
            Dressing::CopyCode => {
                system::copy(&look.to_string());
                self.toast("The code is copied. A friend types it into their locker.".into());
            }
        }
        Ok(())
    }

    /// Puts on the look with this code. The one that is taken off is kept.
    pub(super) fn wear_code(&mut self, code: &str) -> Result<()> {
        let look: Look = code.parse()?;
        if let Some(part) = LookPart::ALL.into_iter().find(|&part| price(part, look.get(part)) > self.wallet.coins()) {
            let choice = look.get(part);
            bail!(
                "{} needs {} coins, and you have {}",
                describe(part, choice),
                price(part, choice),
                self.wallet.coins()
            );
        }
        self.keep_look();
        self.wear(look);
        Ok(())
    }

    fn wear(&mut self, look: Look) {
        self.store.settings.look = look;
        self.attract.dress(look);
    }

    /// Keeps what is being worn, unless it is stock.
    fn keep_look(&mut self) {
        let look = self.store.settings.look;
        self.looks = self.shelf.looks();
        if !Look::HOUSE[..STOCK].contains(&look) && !self.looks.contains(&look) {
            // Where nothing can be stored, the locker must still work.
            self.looks.push(look);
            self.shelf
                .keep_look(look)
                .unwrap_or_else(|error| self.toast(format!("Your look was not kept: {error:#}.")));
        }
    }
}
