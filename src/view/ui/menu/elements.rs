//! A menu as a screen reader or a page meets it: its controls and its text, in reading order and in their places.

use super::controls::LABEL_END;
use super::layout::PlacedRow;
use super::list::List;
use super::target::STEP_BACK_SHARE;
use super::{MenuLayout, MenuRow, Person, Route, Target, attendees};
use crate::ui::{GoalLine, GoalState, Rect};
use powderline_ports::{Element, Role};

const MEDAL_NAMES: [&str; 3] = ["Gold", "Silver", "Bronze"];

impl MenuLayout<'_> {
    pub(super) fn elements(&self, focused: Option<usize>) -> Vec<Element> {
        let mut elements = Vec::new();
        let mut next_target = 0;
        for placed in &self.rows {
            let first = elements.len();
            let mut row = RowElements { layout: self, placed, elements: &mut elements, next_target };
            row.describe();
            next_target = row.next_target;
            for element in &mut elements[first..] {
                element.is_focused = focused.is_some() && element.target == focused && element.role != Role::StepBack;
            }
        }
        elements
    }
}

/// Adds the elements of one row to those before it.
struct RowElements<'a> {
    layout: &'a MenuLayout<'a>,
    placed: &'a PlacedRow<'a>,
    elements: &'a mut Vec<Element>,
    /// The place in the focus order of the next control.
    next_target: usize,
}

impl RowElements<'_> {
    fn describe(&mut self) {
        let PlacedRow { row, rect, .. } = *self.placed;
        let targets = Target::of_row(row, rect);
        match row {
            MenuRow::Logo => self.text("Powderline".into(), rect).role = Role::Heading,
            MenuRow::Heading(text) => {
                let heading = self.text(text.clone(), rect);
                heading.role = Role::Heading;
                heading.is_announced = true;
            }
            MenuRow::Note(_) | MenuRow::Status(_) | MenuRow::Figure { .. } => {
                self.text(listed(&row.texts()), rect).is_announced = true;
            }
            MenuRow::Choice { value, steps: Some(_), .. } => self.choice(&targets[0], value),
            MenuRow::Field { value, editing: false, .. } => self.button(&targets[0]).value.clone_from(value),
            MenuRow::Field { label, value, .. } => {
                let field = self.control(label, Rect { min: rect.at(LABEL_END, 0.0), ..rect });
                field.role = Role::Field;
                field.value.clone_from(value);
            }
            MenuRow::Slider { share, .. } => {
                let slider = self.button(&targets[0]);
                slider.role = Role::Slider;
                slider.value = percent(*share).to_string();
            }
            MenuRow::Progress { label, share } => _ = self.text(format!("{label}, {}%", percent(*share)), rect),
            MenuRow::Item(person, ()) => self.button(&targets[0]).value = listed(&[&person.detail, &person.status]),
            MenuRow::Attendees { .. } => self.attendees(&targets),
            MenuRow::Banner(banner, ()) => self.button(&targets[0]).value.clone_from(&banner.detail),
            MenuRow::Route(route) => self.route(route, &targets),
            MenuRow::Goals(goals) => _ = self.text(goals.iter().map(goal_sentence).collect(), rect),
            MenuRow::Table(standings) => {
                for (index, line) in List::ordered(standings.len()).lines(rect).enumerate() {
                    let Person { badge, name, detail, status, own, .. } = &standings[index].person;
                    let text = listed(&[badge, name, status, detail, &standings[index].gain]);
                    self.text(text, line).is_announced = index == 0 || *own;
                }
            }
            MenuRow::Medals { times, earned } => {
                let [gold, silver, bronze] = times;
                let earned = earned.and_then(|medal| MEDAL_NAMES.get(medal)).unwrap_or(&"None");
                self.text(format!("Gold {gold}, silver {silver}, bronze {bronze}. {earned} earned."), rect);
            }
            MenuRow::Invite { code, link } => _ = self.text(format!("Room code {code}, {link}"), rect),
            _ if targets.is_empty() && row.texts().is_empty() => {}
            _ if targets.is_empty() => _ = self.text(listed(&row.texts()), rect),
            _ => {
                for (index, target) in targets.iter().enumerate() {
                    self.button(target).is_chosen = is_chosen(row, index);
                }
            }
        }
    }

    /// Two buttons, since a finger that explores the screen has no arrow keys.
    fn choice(&mut self, target: &Target<()>, value: &str) {
        let area = target.pressable_area();
        let back = area.left_part(STEP_BACK_SHARE);
        let index = self.next_target;
        let step_back = self.text(format!("{}, previous", target.label), back);
        step_back.role = Role::StepBack;
        step_back.target = Some(index);
        self.control(&target.label, Rect { min: back.at(1.0, 0.0), ..area }).value = value.into();
    }

    fn attendees(&mut self, targets: &[Target<()>]) {
        let MenuRow::Attendees { riders, spectators } = self.placed.row else { return };
        let places = attendees::places(self.placed.rect, riders.len(), spectators.len());
        let mut targets = targets.iter();
        for (index, (attendee, place)) in riders.iter().chain(spectators).zip(places).enumerate() {
            let Person { name, status, .. } = &attendee.person;
            let part = if attendee.is_host { "Host" } else { "" }.to_owned();
            let doing = if index < riders.len() { status.clone() } else { "Watching".into() };
            match attendee.action.and_then(|()| targets.next()) {
                Some(target) => self.button(target).value = listed(&[&part, &doing]),
                None => _ = self.text(listed(&[name, &part, &doing]), place),
            }
        }
    }

    fn route(&mut self, route: &Route<()>, targets: &[Target<()>]) {
        self.text(format!("{}, {} stars. {}", route.title, route.score, route.caption), self.placed.rect);
        for (index, (waypoint, target)) in route.waypoints.iter().zip(targets).enumerate() {
            let stop = self.button(target);
            stop.value = if waypoint.is_open { format!("{} of 3 stars", waypoint.stars) } else { "Locked".into() };
            stop.is_chosen = index == route.chosen;
        }
    }

    fn button(&mut self, target: &Target<()>) -> &mut Element {
        self.control(&target.label, target.pressable_area())
    }

    fn control(&mut self, name: &str, rect: Rect) -> &mut Element {
        let target = Some(self.next_target);
        self.next_target += 1;
        let control = self.text(name.into(), rect);
        control.role = Role::Button;
        control.target = target;
        control
    }

    fn text(&mut self, name: String, rect: Rect) -> &mut Element {
        let in_view = self.placed.pane.map_or(rect, |pane| pane.clip(rect));
        let Rect { min, max } = self.layout.space.to_pixels(in_view);
        self.elements.push(Element { name, corners: [min, max], ..Element::default() });
        self.elements.last_mut().expect("one has just been added")
    }
}

fn is_chosen(row: &MenuRow<()>, index: usize) -> bool {
    match row {
        MenuRow::Tabs(_, chosen) | MenuRow::Tools(_, _, chosen) => *chosen == Some(index),
        MenuRow::Cards(cards) => cards[index].is_chosen,
        _ => false,
    }
}

fn goal_sentence(goal: &GoalLine) -> String {
    let state = match goal.state {
        GoalState::Met => "met",
        _ if goal.is_held => "already won",
        GoalState::Missed => "missed",
        GoalState::Open => "not yet won",
    };
    format!("{}: {state}. ", listed(&[&goal.text, &goal.figure]))
}

/// Whole hundredths, so that a bar that moves is not read out again in every frame.
fn percent(share: f32) -> u32 {
    (share * 100.0) as u32
}

/// Those of the texts that are not empty, with commas between them.
fn listed(texts: &[&String]) -> String {
    let mut list = String::new();
    for text in texts.iter().filter(|text| !text.is_empty()) {
        if !list.is_empty() {
            list += ", ";
        }
        list += text;
    }
    list
}
