//! Where one run gained and lost time on another.

use powderline_sim::replay::Replay;
use powderline_sim::{CHECKPOINTS, Fx};

/// The way from one checkpoint to the next is compared in this many parts.
const PARTS_PER_CHECKPOINT: usize = 2;
const STRETCHES: usize = CHECKPOINTS * PARTS_PER_CHECKPOINT;

/// A part of the ground that both runs rode to its end.
pub struct Stretch {
    pub from_metres: u32,
    pub to_metres: u32,
    /// The milliseconds that each took over it.
    pub ours: u32,
    pub theirs: u32,
}

impl Stretch {
    /// In milliseconds, which are negative for a gain.
    pub fn lost(&self) -> i32 {
        self.ours as i32 - self.theirs as i32
    }

    pub fn place(&self) -> String {
        format!("{}–{} m", self.from_metres, self.to_metres)
    }
}

/// The stretches of a race of `length`, as far as both runs got. What is lost over them all is the gap at the line.
pub fn stretches(ours: &Replay, theirs: &Replay, length: Fx) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut from_metres = 0;
    let mut before = [0, 0];
    for mark in 1..=STRETCHES {
        let metres = length * mark as i32 / STRETCHES as i32;
        // A ghost from other rules may have nothing but its checkpoints.
        let [Some(our_time), Some(their_time)] = [ours, theirs].map(|run| time_at(run, mark, metres)) else { continue };
        let to_metres = metres.round() as u32;
        let ours = our_time.saturating_sub(before[0]);
        let theirs = their_time.saturating_sub(before[1]);
        stretches.push(Stretch { from_metres, to_metres, ours, theirs });
        from_metres = to_metres;
        before = [our_time, their_time];
    }
    stretches
}

/// The stretch on which most was lost, if any was that shows in hundredths.
pub fn worst(stretches: &[Stretch]) -> Option<&Stretch> {
    stretches.iter().filter(|stretch| hundredths(stretch.lost()) > 0).max_by_key(|stretch| stretch.lost())
}

/// Milliseconds as seconds, to the nearest hundredth and without their sign.
pub fn seconds(milliseconds: i32) -> String {
    let hundredths = hundredths(milliseconds).abs();
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// The same, with a plus for time lost and a minus for time gained.
pub fn signed_seconds(lost: i32) -> String {
    let sign = ["−", "", "+"][(hundredths(lost).signum() + 1) as usize];
    format!("{sign}{}", seconds(lost))
}

fn hundredths(milliseconds: i32) -> i32 {
    (milliseconds + 5 * milliseconds.signum()) / 10
}

/// The race itself timed the checkpoints. The marks between them are read from the poses.
fn time_at(run: &Replay, mark: usize, metres: Fx) -> Option<u32> {
    if mark.is_multiple_of(PARTS_PER_CHECKPOINT) {
        return run.own_result().splits.get(mark / PARTS_PER_CHECKPOINT - 1).copied();
    }
    let time = run.poses.get(usize::from(run.setup.seat))?.time_at(metres)?;
    // A rider slides on after a wipeout has ended their run.
    Some(time).filter(|&time| run.own_result().ending.is_none_or(|(_, end)| time <= end))
}
