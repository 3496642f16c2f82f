//! What there is to wear: the stock riders and boards, the names of the parts, and what coins and stars unlock.

use crate::choices::cycle;
use crate::store::Store;
use anyhow::{Result, ensure};
use powderline_sim::{BOT_NAMES, Look, LookPart, SharedSort};
use powderline_view::palette::CLOTHS;

const STOCK_BOARDS: [&str; 3] = ["Torch", "Riptide", "Daybreak"];
const CRESTS: [&str; 12] = [
    "Pompom",
    "Mohawk",
    "Bear ears",
    "Unicorn",
    "Antennae",
    "Hare ears",
    "Horns",
    "Cat ears",
    "Shark fin",
    "Antlers",
    "Halo",
    "Crown",
];
const PATTERNS: [&str; 12] = [
    "Band",
    "Raglan",
    "Hoops",
    "Racing stripe",
    "Spots",
    "Backpack",
    "Zigzag",
    "Chequer",
    "Skyline",
    "Tiger",
    "Nordic",
    "All-star",
];
const GRAPHICS: [&str; 12] = [
    "Tips",
    "Stripe",
    "Split",
    "Bars",
    "Diamonds",
    "Chevrons",
    "Lightning",
    "Chequer",
    "Fresh track",
    "Sunrays",
    "Flames",
    "Three stars",
];
/// This many of each part's choices are free, and so is every colour.
const FREE_CHOICES: u8 = 4;
/// What a rider or a board is called when it is neither stock nor kept.
const OWN: &str = "Your own";

/// The looks that can be stepped through: the stock ones, and those that the player has kept.
#[derive(Default)]
pub struct Wardrobe {
    pub kept: Vec<Look>,
}

/// Something that coins or stars unlock.
pub struct Unlock {
    /// Such as "the Horns helmet".
    pub name: String,
    pub price: Price,
}

/// What must have been earned. Nothing is spent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Price {
    Coins(u32),
    /// Goals of the tour.
    Stars(u32),
}

/// What a player has earned.
#[derive(Clone, Copy)]
pub struct Earnings {
    pub coins: u32,
    pub stars: u32,
}

impl Earnings {
    pub fn of(store: &Store) -> Self {
        Self { coins: store.wallet.coins(), stars: store.stars.progress().stars() }
    }

    pub fn cover(self, price: Price) -> bool {
        match price {
            Price::Coins(coins) => coins <= self.coins,
            Price::Stars(stars) => stars <= self.stars,
        }
    }
}

/// The first of the house looks are the stock riders, each on a stock board.
fn stock() -> &'static [Look] {
    &Look::HOUSE[..STOCK_BOARDS.len()]
}

/// The rider of `look` on the board of `other`.
fn with_board(look: Look, other: Look) -> Look {
    let board_parts = LookPart::ALL.into_iter().filter(|part| part.is_board());
    board_parts.fold(look, |look, part| look.with(part, other.get(part)))
}

fn same_rider(look: Look, other: Look) -> bool {
    with_board(look, other) == other
}

fn same_board(look: Look, other: Look) -> bool {
    with_board(look, other) == look
}

impl Wardrobe {
    pub fn rider_name(&self, look: Look) -> String {
        if let Some(index) = self.kept.iter().position(|&kept| kept == look) {
            return format!("Your look {}", index + 1);
        }
        Look::HOUSE.iter().position(|&house| same_rider(look, house)).map_or(OWN, |index| BOT_NAMES[index]).into()
    }

    pub fn board_name(&self, look: Look) -> &'static str {
        stock().iter().position(|&stock| same_board(look, stock)).map_or(OWN, |index| STOCK_BOARDS[index])
    }

    /// The look `step` riders on from `look`, among those that are `available`. A board that was chosen apart from
    /// its rider goes along to the next stock rider.
    pub fn step_rider(&self, look: Look, step: i8, available: impl Fn(Look) -> bool) -> Look {
        let exact = self.all().find(|&other| other == look);
        let present = exact.or_else(|| self.all().find(|&other| same_rider(look, other)));
        let looks: Vec<Look> = self.all().filter(|&other| Some(other) == present || available(other)).collect();
        if looks.is_empty() {
            return look;
        }
        let next = cycle(&looks, present.unwrap_or(look), step);
        let has_chosen_board = present.is_some_and(|present| present != look);
        if has_chosen_board && stock().contains(&next) { with_board(next, look) } else { next }
    }

    /// The same rider, `step` boards on: through the stock boards, and those of the kept looks.
    pub fn step_board(&self, look: Look, step: i8) -> Look {
        let mut looks = Vec::new();
        for other in self.all().map(|other| with_board(look, other)) {
            if !looks.contains(&other) {
                looks.push(other);
            }
        }
        cycle(&looks, look, step)
    }

    /// Whether changing from `look` to `next` gives up a rider or a board that the player made and has not kept.
    pub fn loses_work(&self, look: Look, next: Look) -> bool {
        let remaining = || self.all().chain([next]);
        !remaining().any(|other| same_rider(look, other)) || !remaining().any(|other| same_board(look, other))
    }

    /// Whether `look` is stock or kept.
    pub fn holds(&self, look: Look) -> bool {
        self.all().any(|other| other == look)
    }

    fn all(&self) -> impl Iterator<Item = Look> {
        stock().iter().chain(&self.kept).copied()
    }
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

/// `look` with the choice for `part` that is `step` on, among those that are unlocked.
pub fn step_part(look: Look, part: LookPart, step: i8, earnings: Earnings) -> Look {
    let is_open = |&choice: &u8| unlock(part, choice).is_none_or(|unlock| earnings.cover(unlock.price));
    let open: Vec<u8> = (0..part.choices()).filter(is_open).collect();
    look.with(part, cycle(&open, look.get(part), step))
}

/// Fails, with the cause, if any of `look` is locked.
pub fn ensure_unlocked(look: Look, earnings: Earnings) -> Result<()> {
    for Unlock { name, price } in LookPart::ALL.into_iter().filter_map(|part| unlock(part, look.get(part))) {
        let (needed, unit, held) = match price {
            Price::Coins(coins) => (coins, "coins", earnings.coins),
            Price::Stars(stars) => (stars, "stars from the tour", earnings.stars),
        };
        ensure!(needed <= held, "{name} needs {needed} {unit}, and you have {held}");
    }
    Ok(())
}

/// All that is still locked: what coins unlock and then what stars do, each with the cheapest first.
pub fn still_locked(earnings: Earnings) -> Vec<Unlock> {
    let of_part = |part: LookPart| (0..part.choices()).filter_map(move |choice| unlock(part, choice));
    let mut locked: Vec<Unlock> = LookPart::ALL.into_iter().flat_map(of_part).collect();
    locked.retain(|unlock| !earnings.cover(unlock.price));
    locked.order_by_key(|unlock| unlock.price);
    locked
}

fn unlock(part: LookPart, choice: u8) -> Option<Unlock> {
    let (thing, coins, stars) = match part {
        LookPart::Graphic => ("board", [20, 110, 260, 500], [5, 18, 28, 48]),
        LookPart::Pattern => ("jacket", [45, 150, 330, 620], [9, 23, 35, 54]),
        LookPart::Crest => ("helmet", [75, 200, 410, 750], [2, 13, 43, 60]),
        LookPart::Jacket | LookPart::Trousers | LookPart::Trim | LookPart::Deck => return None,
    };
    let mut prices = coins.into_iter().map(Price::Coins).chain(stars.into_iter().map(Price::Stars));
    let price = prices.nth(choice.checked_sub(FREE_CHOICES)?.into())?;
    Some(Unlock { name: format!("the {} {thing}", choice_name(part, choice)), price })
}
