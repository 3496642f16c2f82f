//! The locker.

use super::{Action, Context, Field, Page};
use crate::app::locker::{BOARD_NAMES, Dressing, STOCK, choice_name, next_unlock, with_board};
use crate::view::ui::MenuRow;
use powderline_sim::BOT_NAMES;
use powderline_sim::{Look, LookPart};

fn choice(label: &str, value: &str, step: impl Fn(i8) -> Dressing) -> MenuRow<Action> {
    MenuRow::Choice {
        label: label.into(),
        value: value.into(),
        steps: Some([-1, 1].map(|way| Action::Dress(step(way)))),
    }
}

/// Steps through the stock riders and the player's own looks.
pub(super) fn rider_row(context: &Context) -> MenuRow<Action> {
    let look = context.settings.look;
    let stock = Look::HOUSE[..STOCK].iter().position(|&stock| with_board(look, stock) == stock);
    let own = context.looks.iter().position(|&own| own == look).map(|index| format!("Your look {}", index + 1));
    let name = own.or(stock.map(|index| BOT_NAMES[index].into())).unwrap_or("Your own".into());
    choice("Rider", &name, Dressing::Rider)
}

/// It is in short parts, so that on a phone the rider can be seen above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawer {
    You,
    Outfit,
    Deck,
}

pub fn locker(context: &Context, drawer: Drawer) -> Vec<Vec<MenuRow<Action>>> {
    let look = context.settings.look;
    let part = |(label, part): (&str, LookPart)| {
        choice(label, choice_name(part, look.get(part)), |way| Dressing::Part(part, way))
    };
    let tabs = [("You", Drawer::You), ("Outfit", Drawer::Outfit), ("Deck", Drawer::Deck)]
        .map(|(label, drawer)| (label.into(), Action::Turn(Page::Locker(drawer))));
    let stock = Look::HOUSE[..STOCK].iter().position(|&stock| with_board(look, stock) == look);
    let board = choice("Board", stock.map_or("Your own", |index| BOARD_NAMES[index]), Dressing::Board);
    let mut rows = vec![MenuRow::Tabs(tabs.into(), Some(drawer as usize))];
    rows.extend(match drawer {
        Drawer::You => [
            context.field("Name", context.settings.name.to_string(), Field::Name),
            rider_row(context),
            board,
            context.field("Code", look.to_string(), Field::Look),
        ],
        Drawer::Outfit => [
            ("Jacket", LookPart::Jacket),
            ("Pattern", LookPart::Pattern),
            ("Trousers", LookPart::Trousers),
            ("Helmet", LookPart::Crest),
        ]
        .map(part),
        Drawer::Deck => [
            board,
            part(("Colour", LookPart::Deck)),
            part(("Graphic", LookPart::Graphic)),
            part(("Trim", LookPart::Trim)),
        ],
    });
    let unlock = next_unlock(context.coins).map(|(thing, price)| format!("{price} unlock {thing}."));
    let keep = if context.looks.contains(&look) { ("Forget", Dressing::Forget) } else { ("Keep", Dressing::Keep) };
    rows.extend([
        MenuRow::Note(format!("{} coins. {}", context.coins, unlock.unwrap_or("All is unlocked.".into()))),
        MenuRow::three([
            ("Copy code", Action::Dress(Dressing::CopyCode)),
            (keep.0, Action::Dress(keep.1)),
            ("Done", Action::Back),
        ]),
    ]);
    vec![rows]
}
