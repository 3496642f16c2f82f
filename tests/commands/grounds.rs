//! `--ground` and `sim --trace`.

use crate::program::{Home, json};
use powderline_sim::GroundSpec;
use powderline_sim::replay::Replay;

#[test]
fn sim_rides_the_shaped_mountain_unless_it_is_asked_for_the_open_slope() {
    let home = Home::new();
    let ground_with = |flag: &str| {
        home.printed(&format!("sim --seed 4 --length 200 {flag} --riders hopper --record run"));
        Replay::from_bytes(&home.read("run")).unwrap().setup.ground
    };
    let length = 200.try_into().unwrap();
    assert_eq!(ground_with(""), GroundSpec::Mountain(length));
    assert_eq!(ground_with("--ground mountain"), GroundSpec::Mountain(length));
    assert_eq!(ground_with("--ground Open"), GroundSpec::OpenSlope(length));
}

#[test]
fn a_ground_that_is_unknown_or_has_no_meaning_is_refused_with_the_cause() {
    let cases = [
        ("sim --riders hard --ground flat", "a ground is mountain or open"),
        ("sim --riders hard --ground open --derby", "cannot be used with"),
        ("ride --ground open --mode daily", "--ground has no meaning in the daily mode"),
        ("sim --riders hard --length 100 --trace no/such/folder.csv", "no/such/folder.csv"),
    ];
    for (line, cause) in cases {
        let output = Home::new().run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{line}: {said}");
    }
}

struct TraceRow {
    tick: f64,
    rider: f64,
    progress: f64,
    offset: f64,
    speed_kmh: f64,
    edge: f64,
    tuck: f64,
    brake: f64,
    height: f64,
}

impl TraceRow {
    fn parse(line: &str) -> Self {
        let cells: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let [tick, rider, progress, offset, speed_kmh, edge, tuck, brake, height] = cells.try_into().unwrap();
        Self { tick, rider, progress, offset, speed_kmh, edge, tuck, brake, height }
    }
}

#[test]
fn a_trace_has_each_rider_at_every_sixth_tick_from_go_to_their_finish() {
    const GO: f64 = 180.0;
    let home = Home::new();
    let file = home.path("trace.csv");
    let line = "sim --seed 4 --length 1000 --ground open --riders tuck,hard --json";
    let result = json(&format!("{line} --trace {}", file.display()));
    assert_eq!(result, json(line));
    let text = std::fs::read_to_string(file).unwrap();
    assert_eq!(text.lines().next(), Some("tick,rider,progress,offset,speed_kmh,edge,tuck,brake,height"));
    let rows: Vec<TraceRow> = text.lines().skip(1).map(TraceRow::parse).collect();
    let [tuck, hard] = [0.0, 1.0].map(|rider| rows.iter().filter(|row| row.rider == rider).collect::<Vec<_>>());

    for (own, told) in [&tuck, &hard].into_iter().zip(result["riders"].as_array().unwrap()) {
        assert!(own.iter().enumerate().all(|(index, row)| row.tick == GO + 6.0 * index as f64));
        let last = own.last().unwrap();
        let finish_tick = GO + told["finish_ms"].as_f64().unwrap() * 60.0 / 1000.0;
        assert!((-0.1..=6.1).contains(&(finish_tick - last.tick)) && (995.0..=1000.0).contains(&last.progress));
        let top_speed = own.iter().map(|row| row.speed_kmh).fold(0.0, f64::max);
        assert!((0.0..3.0).contains(&(told["top_speed_kmh"].as_f64().unwrap() - top_speed)));
    }
    assert!(tuck[1..].iter().all(|row| row.tuck == 1.0 && row.brake == 0.0 && row.edge == 0.0));
    assert!(tuck[0].offset != 0.0 && tuck[0].offset == -hard[0].offset, "they start to either side of the middle");
    assert!(hard.iter().any(|row| row.edge < 0.0) && hard.iter().any(|row| row.edge > 0.0));
    assert!(hard.iter().all(|row| row.edge.abs() <= 1.0 && row.height >= 0.0));
    assert!(hard.iter().any(|row| row.height > 1.0) && hard.iter().any(|row| row.height == 0.0));
}
