//! The locker.

use super::{Action, Context, Field};
use crate::app::locker::{BOARD_NAMES, Dressing, STOCK, choice_name, next_unlock, with_board};
use crate::view::ui::Row;
use powderline_net::HOUSE_NAMES;
use powderline_sim::{Look, Part};

fn choice(label: &str, value: &str, step: impl Fn(i8) -> Dressing) -> Row<Action> {
    Row::Choice(label.into(), value.into(), Some([-1, 1].map(|way| Action::Dress(step(way)))))
}

/// Steps through the stock riders and the player's own looks.
pub(super) fn rider_row(context: &Context) -> Row<Action> {
    let look = context.settings.look;
    let stock = Look::HOUSE[..STOCK].iter().position(|&stock| with_board(look, stock) == stock);
    let own = context.looks.iter().position(|&own| own == look).map(|index| format!("Your look {}", index + 1));
    let name = own.or(stock.map(|index| HOUSE_NAMES[index].into())).unwrap_or("Your own".into());
    choice("Rider", &name, Dressing::Rider)
}

/// `board` chooses which half of a look is shown.
pub fn locker(context: &Context, board: bool) -> Vec<Vec<Row<Action>>> {
    let look = context.settings.look;
    let part =
        |label: &str, part: Part| choice(label, choice_name(part, look.get(part)), |way| Dressing::Part(part, way));
    let tabs = [("Outfit", false), ("Deck", true)]
        .map(|(label, board)| (label.into(), Action::Turn(super::Page::Locker(board))));
    let mut rows = vec![Row::Heading("Locker".into()), Row::Tabs(tabs.into(), Some(board.into()))];
    if board {
        let stock = Look::HOUSE[..STOCK].iter().position(|&stock| with_board(look, stock) == look);
        rows.extend([
            choice("Board", stock.map_or("Your own", |index| BOARD_NAMES[index]), Dressing::Board),
            part("Colour", Part::Deck),
            part("Graphic", Part::Graphic),
            part("Trim", Part::Trim),
            context.field("Name", context.settings.name.to_string(), Field::Name),
        ]);
    } else {
        let parts = [
            ("Jacket", Part::Jacket),
            ("Pattern", Part::Pattern),
            ("Trousers", Part::Trousers),
            ("Trim", Part::Trim),
            ("Helmet", Part::Crest),
        ];
        rows.push(rider_row(context));
        rows.extend(parts.map(|(label, which)| part(label, which)));
    }
    let unlock = next_unlock(context.coins).map(|(thing, price)| format!("{price} unlock {thing}."));
    let keep = if context.looks.contains(&look) { ("Forget", Dressing::Forget) } else { ("Keep", Dressing::Keep) };
    rows.extend([
        context.field("Code", look.to_string(), Field::Look),
        Row::Note(format!("{} coins. {}", context.coins, unlock.unwrap_or("All is unlocked.".into()))),
        Row::three([
            ("Copy code", Action::Dress(Dressing::CopyCode)),
            (keep.0, Action::Dress(keep.1)),
            ("Done", Action::Back),
        ]),
    ]);
    vec![rows]
}
