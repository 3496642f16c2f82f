//! What the HUD announces: the countdown, tricks, regions, splits and the finish.

use super::HudInfo;
use super::{SHADE, gauges::gap_colour};
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, MIST, NIGHT, PAPER, SIGNAL};
use crate::ui::{Canvas, Rect, TextStyle, ordinal, stopwatch};
use glam::{Vec2, Vec3};
use powderline_sim::mountain::RegionKind;
use powderline_sim::rider::{LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, MAX_CRATES, TICK_RATE};
use powderline_sim::{CHECKPOINTS, Ending, Event, EventKind, Run};

/// How long a call stays up, in seconds.
const LIFE: f32 = 2.4;

#[derive(Default)]
pub(super) struct Calls {
    /// The rider's own doing, and news of the course: one of each at a time.
    feat: Option<Call>,
    news: Option<Call>,
    region: Option<RegionKind>,
}

struct Call {
    headline: String,
    detail: String,
    colour: Vec3,
    age: f32,
}

pub fn region_name(kind: RegionKind) -> &'static str {
    match kind {
        RegionKind::OpenSlopes => "Open Slopes",
        RegionKind::DeepWoods => "Deep Woods",
        RegionKind::BoulderField => "Boulder Field",
        RegionKind::SnowPark => "Snow Park",
        RegionKind::AlpineBowl => "Alpine Bowl",
        RegionKind::Piste => "The Piste",
    }
}

pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "Finished",
        Ending::Buried => "Buried",
        Ending::WipedOut => "Wiped out",
        Ending::OutOfSteam => "Out of steam",
    }
}

fn call(headline: &str, detail: String, colour: Vec3) -> Option<Call> {
    Some(Call { headline: headline.to_uppercase(), detail, colour, age: 0.0 })
}

impl Calls {
    pub fn follow(&mut self, view: &RaceView, region: Option<RegionKind>, seconds: f32) {
        for slot in [&mut self.feat, &mut self.news] {
            slot.iter_mut().for_each(|call| call.age += seconds);
            slot.take_if(|call| call.age > LIFE);
        }
        let to_finish = real(view.race().length() - view.race().runs()[view.focus].progress);
        if let Some(region) =
            region.filter(|&now| self.region.replace(now).is_some_and(|before| before != now) && to_finish > 120.0)
        {
            self.news = call(region_name(region), String::new(), PAPER);
        }
        for event in view.events.iter().filter(|event| event.rider() == view.focus) {
            if event.kind() == EventKind::Checkpoint {
                self.news = split(view, event.amount as usize);
            } else if let Some(feat) = feat(event)
                .filter(|_| event.kind() != EventKind::NearMiss || self.feat.as_ref().is_none_or(|call| call.age > 1.0))
            {
                self.feat = Some(feat);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo) {
        let (race, rider) = (view.race(), &view.race().riders()[view.focus]);
        let width = area.size().x - 80.0;
        // On a short screen there is one line between the clock and the run; a taller one has two.
        let (upper, lower) = (
            area.min.y + 100.0_f32.min(area.size().y * 0.2),
            area.min.y + (area.size().y * 0.3).max(if area.size().y > 480.0 { 160.0 } else { 112.0 }),
        );
        let line = |y: f32| Vec2::new(area.at(0.5, 0.0).x, y);
        let to_go = (f64::from(COUNTDOWN_TICKS) - view.clock()) as f32 / TICK_RATE as f32;

        if to_go > -0.8 && !view.slung {
            let (text, beat) =
                if to_go > 0.0 { (format!("{}", to_go.ceil()), to_go.ceil() - to_go) } else { ("GO!".into(), -to_go) };
            let style = TextStyle::bold(96.0)
                .colour(if to_go > 0.0 { SIGNAL } else { GOLD })
                .opacity(smoothstep(beat, 0.95, 0.65))
                .centred()
                .outlined();
            canvas.text(
                &text,
                area.at(0.5, 0.46),
                TextStyle { zoom: 0.85 + 0.15 * smoothstep(beat, 0.2, 0.0), ..style },
            );
        } else if race.runs()[view.focus].finish().is_some() && info.finish_confirmed {
            let place = race.standings().iter().position(|&seat| seat == view.focus).unwrap_or(0);
            let headline = if race.riders().len() > 1 { format!("{} place", ordinal(place)) } else { "Finish".into() };
            let waiting =
                race.runs().iter().zip(view.riders).any(|(run, character)| character.human && run.finish().is_none());
            let detail = if waiting {
                format!("Waiting for the others, {} s at most", race.ticks_left().div_ceil(60))
            } else {
                String::new()
            };
            Call { headline: headline.to_uppercase(), detail, colour: if place == 0 { GOLD } else { PAPER }, age: 1.0 }
                .draw(canvas, line(lower), 56.0, width);
        } else if let Some((ending, _)) =
            race.runs()[view.focus].ending().filter(|&(ending, _)| ending != Ending::Finished)
        {
            call(ending_name(ending), String::new(), BAD)
                .into_iter()
                .for_each(|call| Call { age: 1.0, ..call }.draw(canvas, line(lower), 56.0, width));
        } else {
            self.news.iter().for_each(|call| call.draw(canvas, line(upper), 24.0, width));
            self.feat.iter().for_each(|call| call.draw(canvas, line(lower), 32.0, width));
        }

        if rider.mode() == RiderMode::Grind {
            let bar = Rect::from_centre(area.at(0.5, 0.52), Vec2::new(170.0, 10.0));
            let lean = real(rider.grind.lean).clamp(-1.0, 1.0);
            canvas.panel(bar.outset(2.0), PAPER.extend(0.9));
            canvas.panel(bar, NIGHT.extend(1.0));
            canvas.panel(Rect::from_centre(bar.at(0.5, 0.5), Vec2::new(50.0, 6.0)), GOOD.extend(1.0));
            canvas.regular_polygon(
                bar.at(0.5 + lean / 2.0, 0.0) - Vec2::Y * 8.0,
                Vec2::Y * 11.0,
                3,
                if lean.abs() < 0.6 { GOLD } else { BAD }.extend(1.0),
            );
        }
    }
}

impl Call {
    fn draw(&self, canvas: &mut Canvas, at: Vec2, size: f32, area: f32) {
        let opacity = smoothstep(self.age, LIFE, LIFE - 0.35);

        // A long trick is set smaller before it is cut short.
        let size = size * (area * 0.97 / canvas.text_width(&self.headline, TextStyle::bold(size))).clamp(0.5, 1.0);
        let style = TextStyle::bold(size).colour(self.colour).opacity(opacity).centred().max_width(area).outlined();
        let across = canvas
            .text_width(&self.headline, style)
            .max(canvas.text_width(&self.detail, TextStyle::bold(17.0)))
            .min(area);
        let below = if self.detail.is_empty() { 0.0 } else { 24.0 };
        let plate = Rect::from_centre(at + Vec2::Y * below / 2.0, Vec2::new(across + 22.0, size + 8.0 + below));
        canvas.panel(plate, SHADE * Vec3::ONE.extend(0.7 * opacity));
        canvas.text(&self.headline, at, TextStyle { zoom: 1.0 - 0.3 * smoothstep(self.age, 0.12, 0.0), ..style });
        canvas.text(
            &self.detail,
            at + Vec2::Y * (size * 0.4 + 14.0),
            TextStyle::bold(17.0).opacity(opacity).centred().max_width(area).outlined(),
        );
    }
}

fn feat(event: &Event) -> Option<Call> {
    let points = format!("+{}", event.amount);
    match event.kind() {
        EventKind::Trick => {
            let (grade, colour) = match event.grade() {
                LandingGrade::Perfect => ("Perfect", GOLD),
                LandingGrade::Clean => ("Clean", PAPER),
                LandingGrade::Sketchy | LandingGrade::Wipeout => ("Sketchy", MIST),
            };
            let combo =
                if event.combo > 0 { format!("  ·  Combo ×{}", u32::from(event.combo) + 1) } else { String::new() };
            call(&event.trick.to_string(), format!("{grade}  {points}{combo}"), colour)
        }
        EventKind::NearMiss => call("Near miss", points, GOOD),
        EventKind::Wipeout => call("Wipeout", String::new(), BAD),
        EventKind::Crate => call("Crate", format!("{} of {MAX_CRATES}", event.amount), GOLD),
        EventKind::Slip => call("Slipped off", String::new(), MIST),
        _ => None,
    }
}

fn split(view: &RaceView, index: usize) -> Option<Call> {
    let time = |run: &Run| run.splits().get(index).copied().map(Run::milliseconds);
    let ours = time(&view.race().runs()[view.focus])?;
    // Behind whoever has been through, or else either way of the ghost.
    let leader = view.race().runs().iter().filter_map(time).min().filter(|&best| best < ours);
    let other = leader.or_else(|| view.ghosts.first()?.result.splits.get(index).copied());
    let (sign, colour) = gap_colour(other.is_none_or(|other| ours <= other));
    let gap = other.map_or(String::new(), |other| format!("  ·  {sign}{:.2}", ours.abs_diff(other) as f32 / 1000.0));
    let name = if index == CHECKPOINTS - 2 { "Last checkpoint" } else { "Checkpoint" };
    call(name, stopwatch(ours) + &gap, if leader.is_some() { PAPER } else { colour })
}
