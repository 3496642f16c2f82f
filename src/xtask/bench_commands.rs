//! The time that each headless command takes, on small and large cases, as a script would see it.

use crate::build_programs;
use crate::shell::{Run, program, root, target};
use anyhow::Result;
use std::time::Instant;

const EIGHT: &str = "--riders hard,hard,hard,hard,medium,medium,easy,reckless";
/// Each is run once with each of these in the place of SEED, and the median is given.
const SEEDS: [u32; 5] = [3001, 3002, 3003, 3004, 3005];

pub fn commands() -> Result<()> {
    build_programs()?;
    let folder = target().join("bench-files");
    std::fs::create_dir_all(&folder)?;
    let cases = [
        "sim --seed SEED --length 1000 --riders hard".to_string(),
        format!("sim --seed SEED --length 1000 {EIGHT}"),
        "sim --seed SEED --length 100000 --riders hard".into(),
        format!("sim --seed SEED --length 100000 {EIGHT}"),
        format!("sim --seed SEED --derby {EIGHT}"),
        "sim --seed SEED --course assets/courses/5-the-serpent.json --riders hard".into(),
        "sim --seed SEED --length 2000 --riders hard --record FILE".into(),
        "verify FILE".into(),
        format!("sim --seed SEED --length 2000 {EIGHT} --record FILE"),
        "verify FILE".into(),
        "survey --seed SEED --from 0 --to 1000".into(),
        "survey --seed SEED --from 0 --to 100000".into(),
    ];
    for case in cases {
        let time = |seed: u32| {
            let word = |word: &str| match word {
                "SEED" => seed.to_string().into(),
                "FILE" => folder.join(format!("{seed}.powder")).into_os_string(),
                _ => word.into(),
            };
            let mut game = std::process::Command::new(program("powderline"));
            game.args(case.split(' ').map(word)).current_dir(root());
            let began = Instant::now();
            game.output_text().map(|_| began.elapsed())
        };
        let mut times = SEEDS.into_iter().map(time).collect::<Result<Vec<_>>>()?;
        times.sort();
        println!(
            "{:>8.1} ms  powderline {}",
            times[times.len() / 2].as_secs_f64() * 1000.0,
            case.replace(EIGHT, "--riders EIGHT")
        );
    }
    Ok(())
}
