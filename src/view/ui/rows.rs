//! The rows that menus are made of, and how each is drawn.

use super::menu::{GAP, is_wide};
use super::{Canvas, Rect, Type};
use crate::palette::{GOLD, MEDALS, MIST, NIGHT, PAPER, SIGNAL};
use glam::{Vec2, Vec3};
use qrcodegen::{QrCode, QrCodeEcc};

const LINE: f32 = 20.0;
const PERSON: f32 = 34.0;

/// One row of a menu. `A` is what pressing it asks for.
#[derive(Clone, Debug)]
pub enum Row<A> {
    /// The game's name.
    Logo,
    Heading(String),
    /// A figure in the largest type, and what it is.
    Figure(String, String),
    /// A paragraph.
    Note(String),
    /// The button that Enter presses, until the focus is moved.
    Primary(String, A),
    /// Buttons side by side.
    Buttons(Vec<(String, A)>),
    /// Buttons side by side, and which of them is chosen, if one is.
    Tabs(Vec<(String, A)>, Option<usize>),
    /// A label, a share of the way along, a step back and a step on, and what pressing at some thousandths asks for.
    Slider(String, f32, [A; 2], fn(u16) -> A),
    /// The times for gold, silver and bronze, and the best that has been earned.
    Medals([String; 3], Option<usize>),
    /// A line of a list that can be pressed.
    Item(Person, A),
    /// A label and a value, which is stepped back by the first action and on by the second.
    Choice(String, String, Option<[A; 2]>),
    /// A label and a value that is pressed to be changed, and whether that is under way.
    Field(String, String, bool, A),
    Person(Person),
    /// People who are in no order. On an upright screen, many stand two abreast and without their details.
    Roster(Vec<Person>),
    Key(Key),
    /// A room's code in large letters, with its link as a QR code.
    Invite(String, String),
}

/// A rider in a list.
#[derive(Clone, Debug)]
pub struct Person {
    /// On their colour: a place, or an initial.
    pub badge: String,
    pub colour: Vec3,
    pub name: String,
    pub detail: String,
    pub status: String,
    pub status_colour: Vec3,
    pub own: bool,
}

/// A control, and what it does.
#[derive(Clone, Debug)]
pub struct Key(pub String, pub String);

/// Part of a row that can be pressed.
pub(super) struct Target<A> {
    pub label: String,
    pub rect: Rect,
    pub action: A,
    /// What stepping left asks for, where the row is a choice.
    pub back: Option<A>,
    pub slide: Option<fn(u16) -> A>,
    pub primary: bool,
}

impl<A: Copy + PartialEq> Row<A> {
    pub fn button(label: &str, action: A) -> Self {
        Self::Buttons(vec![(label.into(), action)])
    }

    pub fn pair(first: (&str, A), second: (&str, A)) -> Self {
        Self::Buttons([first, second].map(|(label, action)| (label.into(), action)).into())
    }

    pub fn three(buttons: [(&str, A); 3]) -> Self {
        Self::Buttons(buttons.map(|(label, action)| (label.into(), action)).into())
    }

    pub fn fact(name: &str, value: impl ToString) -> Self {
        Self::Key(Key(name.into(), value.to_string()))
    }

    pub(super) fn height(&self, ink: &mut Canvas, width: f32) -> f32 {
        match self {
            Self::Logo => width * 0.27,
            Self::Heading(_) => 40.0,
            Self::Figure(..) => 62.0,
            Self::Note(text) => ink.wrap(text, note(width)).len() as f32 * LINE + 2.0,
            Self::Primary(..) => 50.0,
            Self::Buttons(_) => 42.0,
            Self::Choice(..) | Self::Field(..) | Self::Tabs(..) | Self::Slider(..) | Self::Item(..) => 36.0,
            Self::Medals(..) => 26.0,
            Self::Person(_) => PERSON,
            Self::Roster(people) => people.len().div_ceil(abreast(ink, people)) as f32 * (PERSON + GAP) - GAP,
            Self::Key(_) => 25.0,
            Self::Invite(..) => 104.0,
        }
    }

    pub(super) fn targets(&self, rect: Rect) -> Vec<Target<A>> {
        let target = |label: &String, rect, action| Target {
            label: label.clone(),
            rect,
            action,
            back: None,
            slide: None,
            primary: false,
        };
        match self {
            Self::Primary(label, action) => vec![Target { primary: true, ..target(label, rect, *action) }],
            Self::Buttons(buttons) | Self::Tabs(buttons, _) => {
                let step = (rect.size().x + 8.0) / buttons.len() as f32;
                let part =
                    |index: usize| Rect::new(rect.min.x + step * index as f32, rect.min.y, step - 8.0, rect.size().y);
                buttons.iter().enumerate().map(|(index, (label, action))| target(label, part(index), *action)).collect()
            }
            Self::Choice(label, _, Some([back, on])) => vec![Target { back: Some(*back), ..target(label, rect, *on) }],
            Self::Slider(_, _, [back, on], slide) => {
                vec![Target { back: Some(*back), slide: Some(*slide), ..target(&"Seek".into(), rect, *on) }]
            }
            Self::Field(label, _, _, action) | Self::Item(Person { name: label, .. }, action) => {
                vec![target(label, rect, *action)]
            }
            _ => Vec::new(),
        }
    }

    /// `glow` says how lit each target is: 0, a half under the pointer, and 1 with the focus.
    pub(super) fn draw(&self, ink: &mut Canvas, rect: Rect, glow: impl Fn(A) -> f32) {
        let width = rect.size().x;
        for Target { rect, action, primary, .. } in self.targets(rect) {
            if glow(action) == 1.0 {
                outline(ink, rect);
            }
            ink.panel(
                rect,
                if primary {
                    SIGNAL.lerp(GOLD, 0.12 * glow(action)).extend(1.0)
                } else {
                    MIST.extend(0.17 + 0.14 * glow(action))
                },
            );
        }
        match self {
            Self::Logo => logo(ink, rect),
            Self::Heading(text) => {
                ink.text(&text.to_uppercase(), rect.at(0.0, 0.45), Type::bold(32.0).within(width));
            }
            Self::Figure(figure, label) => {
                let figure = ink.text(figure, rect.at(0.0, 0.5), Type::bold(78.0).colour(GOLD).within(width * 0.6));
                ink.text(
                    &label.to_uppercase(),
                    figure.at(1.0, 0.85) + Vec2::X * 12.0,
                    Type::bold(22.0).within(width * 0.36),
                );
            }
            Self::Note(text) => {
                for (index, line) in ink.wrap(text, note(width)).iter().enumerate() {
                    ink.text(line, rect.min + Vec2::Y * LINE * (index as f32 + 0.5), note(f32::MAX));
                }
            }
            Self::Primary(..) | Self::Buttons(_) => {
                for Target { label, rect, primary, .. } in self.targets(rect) {
                    ink.text(
                        &label.to_uppercase(),
                        rect.at(0.5, 0.5),
                        Type::bold(if primary { 25.0 } else { 18.0 }).align(0.5).within(rect.size().x - 20.0),
                    );
                }
            }
            Self::Tabs(_, chosen) => {
                for (index, Target { label, rect, .. }) in self.targets(rect).into_iter().enumerate() {
                    let chosen = Some(index) == *chosen;
                    ink.panel(rect, PAPER.extend(chosen.into()));
                    let style = Type::bold(16.0).colour(if chosen { NIGHT } else { PAPER });
                    ink.text(&label.to_uppercase(), rect.at(0.5, 0.5), style.align(0.5).within(rect.size().x - 14.0));
                }
            }
            Self::Slider(label, share, ..) => {
                ink.panel(Rect { max: rect.at(share.max(0.01), 1.0), ..rect }, SIGNAL.extend(0.85));
                ink.text(label, rect.at(0.5, 0.5), Type::bold(18.0).align(0.5).within(width - 20.0));
            }
            Self::Medals(times, earned) => {
                for (index, (time, metal)) in times.iter().zip(MEDALS).enumerate() {
                    let (at, won) =
                        (rect.at(index as f32 / 3.0, 0.5) + Vec2::X * 11.0, earned.is_some_and(|best| best <= index));
                    ink.disc(at, 10.0, metal.extend(1.0));
                    if won {
                        ink.token(at, Vec2::NEG_Y * 5.5, 4, NIGHT.extend(0.55))
                    } else {
                        ink.disc(at, 7.5, NIGHT.extend(1.0))
                    }
                    let style = Type::bold(17.0).colour(if won { metal } else { MIST }).within(width / 3.0 - 34.0);
                    ink.text(time, at + Vec2::X * 16.0, style);
                }
            }
            Self::Choice(label, value, steps) => {
                ink.text(
                    label,
                    rect.at(0.0, 0.5) + Vec2::X * 12.0,
                    Type::plain(16.0).colour(MIST).within(width * 0.36 - 14.0),
                );
                ink.text(value, rect.at(0.68, 0.5), Type::plain(17.0).align(0.5).within(width * 0.56 - 26.0));
                for (across, side) in [(0.4, -1.0), (0.95, 1.0)].into_iter().filter(|_| steps.is_some()) {
                    ink.token(rect.at(across, 0.5), Vec2::X * side * 6.5, 3, PAPER.extend(0.9));
                }
            }
            Self::Field(label, value, editing, _) => {
                ink.text(
                    label,
                    rect.at(0.0, 0.5) + Vec2::X * 12.0,
                    Type::plain(16.0).colour(MIST).within(width * 0.36 - 14.0),
                );
                let line = ink.text(
                    value,
                    rect.at(0.68, 0.5),
                    Type::plain(17.0).colour(if *editing { GOLD } else { PAPER }).align(0.5).within(width * 0.58),
                );
                if *editing {
                    ink.fill(Rect::around(line.at(1.0, 0.5) + Vec2::X * 3.0, Vec2::new(2.0, 19.0)), GOLD.extend(1.0));
                }
            }
            Self::Person(person) | Self::Item(person, _) => person.draw(ink, rect),
            Self::Roster(people) => roster(ink, rect, people),
            Self::Key(Key(control, meaning)) => {
                ink.text(control, rect.at(0.0, 0.5), Type::bold(16.0).colour(GOLD).within(width * 0.36));
                ink.text(meaning, rect.at(0.39, 0.5), Type::plain(16.0).within(width * 0.61));
            }
            Self::Invite(code, link) => invite(ink, rect, code, link),
        }
    }
}

impl Person {
    fn draw_plate(&self, ink: &mut Canvas, rect: Rect) {
        ink.panel(rect, MIST.extend(if self.own { 0.26 } else { 0.1 }));
        badge(ink, Rect::new(rect.min.x, rect.min.y, 36.0, rect.size().y), self.colour, &self.badge);
    }

    fn draw_brief(&self, ink: &mut Canvas, rect: Rect) {
        self.draw_plate(ink, rect);
        let (left, room) = (Vec2::X * 46.0, rect.size().x - 54.0);
        ink.text(&self.name, rect.at(0.0, 0.29) + left, Type::plain(17.0).within(room));
        ink.text(&self.status, rect.at(0.0, 0.75) + left, Type::bold(14.0).colour(self.status_colour).within(room));
    }

    fn draw(&self, ink: &mut Canvas, rect: Rect) {
        self.draw_plate(ink, rect);
        let status = ink.text(
            &self.status,
            rect.at(1.0, 0.5) - Vec2::X * 12.0,
            Type::bold(18.0).colour(self.status_colour).align(1.0).within(rect.size().x * 0.36),
        );
        let (left, room) = (Vec2::X * 46.0, status.min.x - rect.min.x - 54.0);
        ink.text(
            &self.name,
            rect.at(0.0, if self.detail.is_empty() { 0.5 } else { 0.31 }) + left,
            Type::plain(17.0).within(room),
        );
        ink.text(&self.detail, rect.at(0.0, 0.76) + left, Type::plain(12.0).colour(MIST).within(room));
    }
}

fn abreast(ink: &Canvas, people: &[Person]) -> usize {
    if people.len() > 4 && !is_wide(ink.screen) { 2 } else { 1 }
}

fn roster(ink: &mut Canvas, rect: Rect, people: &[Person]) {
    let across = abreast(ink, people);
    let step = Vec2::new((rect.size().x + GAP) / across as f32, PERSON + GAP);
    for (index, person) in people.iter().enumerate() {
        let min = rect.min + step * Vec2::new((index % across) as f32, (index / across) as f32);
        let place = Rect { min, max: min + step - GAP };
        if across == 1 { person.draw(ink, place) } else { person.draw_brief(ink, place) }
    }
}

/// A letter or a number on a rider's colour.
pub(crate) fn badge(ink: &mut Canvas, rect: Rect, colour: Vec3, text: &str) {
    ink.panel(rect, colour.extend(1.0));
    let dark = colour.dot(Vec3::new(0.3, 0.59, 0.11)) > 0.6;
    ink.text(
        text,
        rect.at(0.5, 0.5),
        Type::bold(rect.size().y * 0.66).colour(if dark { NIGHT } else { PAPER }).align(0.5),
    );
}

fn note(width: f32) -> Type {
    Type::plain(16.0).colour(MIST).within(width)
}

fn outline(ink: &mut Canvas, rect: Rect) {
    let (rect, white) = (rect.grown(3.0), PAPER.extend(1.0));
    let lean = Vec2::X * rect.size().y * 0.065;
    ink.fill(Rect { min: rect.min + lean, max: rect.at(1.0, 0.0) + lean + Vec2::Y * 2.0 }, white);
    ink.fill(Rect { min: rect.at(0.0, 1.0) - lean - Vec2::Y * 2.0, max: rect.max - lean }, white);
    [rect.min.x, rect.max.x - 2.0]
        .into_iter()
        .for_each(|x| ink.panel(Rect::new(x, rect.min.y, 2.0, rect.size().y), white));
}

fn logo(ink: &mut Canvas, rect: Rect) {
    let width = rect.size().x;
    let word = ink.text("POWDERLINE", rect.at(0.0, 0.36), Type::bold(width * 0.2).within(width));
    // A carved line under the name, which thickens as a turn does.
    let edge = |step: usize, side: f32| {
        let share = step as f32 / 40.0;
        let sway = (share * 9.0).sin() * width * 0.016 * (1.2 - share * 0.5);
        word.at(share, 1.0) + Vec2::Y * (width * 0.052 + sway + side * width * 0.009 * (share * 3.0).sin())
    };
    (0..40).for_each(|step| {
        ink.polygon(
            &[edge(step, -1.0), edge(step + 1, -1.0) + Vec2::X, edge(step + 1, 1.0) + Vec2::X, edge(step, 1.0)],
            SIGNAL.extend(1.0),
        )
    });
}

fn invite(ink: &mut Canvas, rect: Rect, code: &str, link: &str) {
    let side = rect.size().y;
    let room = rect.size().x - side - 12.0;
    ink.text("Room code", rect.min + Vec2::Y * 10.0, note(room));
    ink.text(code, rect.min + Vec2::Y * 42.0, Type::bold(38.0).colour(GOLD).within(room));
    let small = Type::plain(13.0).colour(MIST).within(room);
    // The address and the room each have a line, so that neither is broken in the middle.
    let (page, query) = link.split_at(link.find('?').unwrap_or(link.len()));
    for (index, line) in [page, query].into_iter().enumerate() {
        ink.text(line, rect.min + Vec2::Y * (78.0 + 16.0 * index as f32), small);
    }
    let Ok(qr) = QrCode::encode_text(link, QrCodeEcc::Low) else { return };
    // Whole pixels to the module, or a camera may not read it.
    let module = (side * ink.scale / (qr.size() + 4) as f32).floor().max(1.0) / ink.scale;
    let card = Rect::around(rect.max - side / 2.0, Vec2::splat(side));
    let corner = ((card.at(0.5, 0.5) - module * qr.size() as f32 / 2.0) * ink.scale).round() / ink.scale;
    ink.fill(card, PAPER.extend(1.0));
    for (x, y) in (0..qr.size()).flat_map(|y| (0..qr.size()).map(move |x| (x, y))).filter(|&(x, y)| qr.get_module(x, y))
    {
        ink.fill(
            Rect::new(corner.x + x as f32 * module, corner.y + y as f32 * module, module, module),
            NIGHT.extend(1.0),
        );
    }
}
