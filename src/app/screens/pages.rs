//! The pages that open over a screen.

use super::{Action, Context, Field, Page, choice, locker, replays, setup};
use crate::app::replays::Filing;
use crate::app::teaching;
use crate::platform::controls::{Control, Device};
use crate::platform::system;
use crate::view::ui::{Anchor, Menu, MenuRow};

pub fn page(page: &Page, context: &Context) -> Menu<Action> {
    let heading = |text: &str| MenuRow::Heading(text.into());
    let done = MenuRow::Primary("Done".into(), Action::Back);
    let columns = match page {
        Page::Setup => setup::setup(context),
        Page::Locker(drawer) => locker::locker(context, *drawer),
        Page::Replays => replays::list(context),
        Page::Replay => context.opened.map(|held| replays::one(held, context)).unwrap_or_default(),
        Page::Delete => question("Delete it?", "It cannot be brought back, unless you have saved its file.", ("Delete", Filing::Delete)),
        Page::Import => question("Import?", "Its records, replays, looks and coins are added to yours. Its settings take the place of yours, of which a copy is kept.", ("Import", Filing::Import)),
        Page::Open => vec![vec![heading("Open a file"), MenuRow::Note("Drop it on the window, or type or paste its path.".into()), context.field("Path", "Press to type".into(), Field::Link), MenuRow::button("Back", Action::Back)]],
Page::Settings => settings(context, done),
        Page::Keys => {
            let row = |control: Control| match context.editing {
                Some((Field::Key(waiting), _)) if waiting == control => MenuRow::Field { label: teaching::meaning(control).into(), value: "Press a key".into(), editing: true, action: Action::Edit(Field::Key(control)) },
                _ => context.field(teaching::meaning(control), teaching::name(control, Device::Keyboard, &context.settings.keys), Field::Key(control)),
            };
            let (first, second) = Control::ALL.split_at(6);
            let rows = |controls: &[Control]| controls.iter().copied().map(row).collect::<Vec<_>>();
            vec![[vec![heading("Keys")], rows(first)].concat(), [rows(second), vec![MenuRow::button("The usual keys", Action::UsualKeys), done]].concat()]
        }
        Page::Controls => controls(context, done),
        Page::Join => {
            let ask = if context.has_home { "Type the room's code or paste its link." } else { "Paste or type the invite's link." };
            vec![vec![heading("Join a room"), MenuRow::Note(ask.into()), context.field("Invite", "Press to type".into(), Field::Code), MenuRow::pair(("Join", Action::Join), ("Back", Action::Back))]]
        }
        Page::Strangers => vec![vec![
            heading("Quick match"),
            MenuRow::Note("You will race the next stranger who asks. Players connect directly, so they will see your network address and your name, and you theirs.".into()),
            MenuRow::Primary("Find a rider".into(), Action::FindStranger),
            MenuRow::button("Back", Action::Back),
        ]],
        Page::Pause => {
            let mut rows = vec![heading(if context.online { "The race goes on" } else { "Paused" }), MenuRow::Primary("Resume".into(), Action::Back)];
            let reset = ("Reset rider", Action::ResetRider);
            rows.push(if context.online { MenuRow::button(reset.0, reset.1) } else { MenuRow::pair(("Restart", Action::Restart), reset) });
            rows.extend([MenuRow::pair(("Controls", Action::Open(Page::Controls)), ("Settings", Action::Open(Page::Settings))), MenuRow::button("Leave the race", Action::Leave)]);
            vec![rows]
        }
        Page::Error => {
            let rows = vec![heading("No luck"), MenuRow::Note(context.error.into()), MenuRow::Primary("Back to the menu".into(), Action::Leave)];
            return Menu { columns: vec![rows], anchor: Anchor::Middle, back: Some(Action::Leave) };
        }
    };
    Menu {
        columns,
        anchor: if matches!(page, Page::Setup | Page::Replays) {
            Anchor::Steady { rows: 12 }
        } else if matches!(page, Page::Locker(_) | Page::Replay) {
            Anchor::Aside
        } else {
            Anchor::Middle
        },
        back: Some(Action::Back),
    }
}

fn question(heading: &str, note: &str, (label, action): (&str, Filing)) -> Vec<Vec<MenuRow<Action>>> {
    vec![vec![
        MenuRow::Heading(heading.into()),
        MenuRow::Note(note.into()),
        MenuRow::pair((label, Action::File(action)), ("Back", Action::Back)),
    ]]
}

fn settings(context: &Context, done: MenuRow<Action>) -> Vec<Vec<MenuRow<Action>>> {
    let settings = context.settings;
    let toggle = |label: &str, value: &str, action| MenuRow::Choice {
        label: label.into(),
        value: value.into(),
        steps: Some([action; 2]),
    };
    let on_or_off = |on: bool| if on { "On" } else { "Off" };
    let quality = settings.quality.map_or("Automatic", |quality| ["Low", "Medium", "High"][quality as usize]);
    let motion =
        settings.reduced_motion.map_or(if system::IS_BROWSER { "As the browser" } else { "Automatic" }, |reduced| {
            if reduced { "Reduced" } else { "Full" }
        });
    vec![
        vec![
            MenuRow::Heading("Settings".into()),
            choice("Quality", quality, Action::Quality),
            choice("Motion", motion, Action::Motion),
            toggle("Units", if settings.miles { "mph" } else { "km/h" }, Action::Units),
            toggle("Full screen", on_or_off(context.fullscreen), Action::Fullscreen),
        ],
        vec![
            toggle("Sound", on_or_off(!settings.muted), Action::Mute),
            choice("Music", settings.music, Action::Music),
            choice("Effects", settings.effects, Action::Effects),
            MenuRow::button("Keys", Action::Open(Page::Keys)),
            done,
        ],
    ]
}

fn controls(context: &Context, done: MenuRow<Action>) -> Vec<Vec<MenuRow<Action>>> {
    let key = |control, meaning: &str| {
        MenuRow::fact(&teaching::name(control, context.device, &context.settings.keys), meaning)
    };
    let trick = |control: &str, meaning: &str| MenuRow::fact(control, meaning);
    vec![
        vec![
            MenuRow::Heading("On the snow".into()),
            key(Control::Left, "Carve left"),
            key(Control::Right, "Carve right"),
            key(Control::Tuck, "Tuck, and pull the gate"),
            key(Control::Brake, "Brake"),
            key(Control::Jump, "Hold, then let go to jump"),
            key(Control::Boost, "Spend the boost meter"),
            key(Control::Reset, "Reset to the run"),
            key(Control::Restart, "Restart, when alone"),
            key(Control::Pause, "Pause"),
        ],
        vec![
            MenuRow::Heading("In the air".into()),
            trick("Carve", "Spin"),
            trick("Tuck, brake", "Flip forward, flip back"),
            key(Control::Grab, "Grab"),
            MenuRow::Note("Let go before you land and the board levels out. On a rail, carve against the lean. Tricks, grinds and near misses fill the meter.".into()),
            done,
        ],
    ]
}
