//! Prints figures beside their aims, and remembers which fall short.

use std::process::ExitCode;

#[derive(Default)]
pub struct Report {
    shortfalls: Vec<String>,
}

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Aim {
    AtLeast(f64),
    AtMost(f64),
    Above(f64),
    Under(f64),
    Between(f64, f64),
}

impl Report {
    pub fn judge(&mut self, what: &str, value: f64, aim: Aim) {
        let (is_met, wanted) = match aim {
            Aim::AtLeast(least) => (value >= least, format!("at least {least}")),
            Aim::AtMost(most) => (value <= most, format!("at most {most}")),
            Aim::Above(bound) => (value > bound, format!("above {bound}")),
            Aim::Under(bound) => (value < bound, format!("under {bound}")),
            Aim::Between(least, most) => ((least..=most).contains(&value), format!("{least} to {most}")),
        };
        let line = format!("  {what:<68}{value:>9.2}  {wanted}");
        println!("{line}{}", if is_met { "" } else { "  SHORT" });
        if !is_met {
            self.shortfalls.push(line);
        }
    }

    /// Prints a figure that has no aim.
    pub fn note(&self, what: &str, value: f64) {
        println!("  {what:<68}{value:>9.2}");
    }

    pub fn conclude(self) -> ExitCode {
        if self.shortfalls.is_empty() {
            println!("\nEvery aim is met.");
            return ExitCode::SUCCESS;
        }
        println!("\nThese fall short:\n{}", self.shortfalls.join("\n"));
        ExitCode::FAILURE
    }
}

/// The percentage of `cases` that are true.
pub fn percent(cases: impl IntoIterator<Item = bool>) -> f64 {
    crate::measures::mean(cases.into_iter().map(|case| if case { 100.0 } else { 0.0 }))
}
