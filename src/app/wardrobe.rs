//! What there is to wear: the stock riders and boards, the names of the parts, and what coins unlock.

use crate::choices::cycle;
use anyhow::{Result, ensure};
use powderline_sim::{BOT_NAMES, Look, LookPart, SharedSort};
use powderline_view::palette::CLOTHS;

const STOCK_BOARDS: [&str; 3] = ["Torch", "Riptide", "Daybreak"];
const CRESTS: [&str; 8] = ["Pompom", "Mohawk", "Bear ears", "Unicorn", "Antennae", "Hare ears", "Horns", "Cat ears"];
const PATTERNS: [&str; 8] = ["Band", "Raglan", "Hoops", "Racing stripe", "Spots", "Backpack", "Zigzag", "Chequer"];
const GRAPHICS: [&str; 8] = ["Tips", "Stripe", "Split", "Bars", "Diamonds", "Chevrons", "Lightning", "Chequer"];
/// This many of each part's choices are free, and so is every colour.
const FREE_CHOICES: u8 = 4;
/// What a rider or a board is called when it is neither stock nor kept.
const OWN: &str = "Your own";

/// The looks that can be stepped through: the stock ones, and those that the player has kept.
#[derive(Default)]
pub struct Wardrobe {
    pub kept: Vec<Look>,
}

/// Something that coins unlock.
pub struct Unlock {
    /// Such as "the Horns helmet".
    pub name: String,
    /// The coins that must have been banked. None is spent.
    pub price: u32,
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

/// `look` with the choice for `part` that is `step` on, among those that `coins` have unlocked.
pub fn step_part(look: Look, part: LookPart, step: i8, coins: u32) -> Look {
    let is_open = |&choice: &u8| unlock(part, choice).is_none_or(|unlock| unlock.price <= coins);
    let open: Vec<u8> = (0..part.choices()).filter(is_open).collect();
    look.with(part, cycle(&open, look.get(part), step))
}

/// Fails, with the cause, if `coins` have not unlocked all of `look`.
pub fn ensure_unlocked(look: Look, coins: u32) -> Result<()> {
    for Unlock { name, price } in LookPart::ALL.into_iter().filter_map(|part| unlock(part, look.get(part))) {
        ensure!(price <= coins, "{name} needs {price} coins, and you have {coins}");
    }
    Ok(())
}

/// All that more than `coins` would unlock, the cheapest first.
pub fn still_locked(coins: u32) -> Vec<Unlock> {
    let of_part = |part: LookPart| (0..part.choices()).filter_map(move |choice| unlock(part, choice));
    let mut locked: Vec<Unlock> = LookPart::ALL.into_iter().flat_map(of_part).collect();
    locked.retain(|unlock| unlock.price > coins);
    locked.order_by_key(|unlock| unlock.price);
    locked
}

fn unlock(part: LookPart, choice: u8) -> Option<Unlock> {
    let (thing, prices) = match part {
        LookPart::Graphic => ("board", [20, 110, 260, 500]),
        LookPart::Pattern => ("jacket", [45, 150, 330, 620]),
        LookPart::Crest => ("helmet", [75, 200, 410, 750]),
        LookPart::Jacket | LookPart::Trousers | LookPart::Trim | LookPart::Deck => return None,
    };
    let price = prices[usize::from(choice.checked_sub(FREE_CHOICES)?)];
    Some(Unlock { name: format!("the {} {thing}", choice_name(part, choice)), price })
}
