//! A chunk's heights on the open slope, beside the same five layers from the `noise` crate's Perlin.

use noise::{NoiseFn, Perlin};
use powderline_sim::{Fx, Mountain, Seed};
use std::hint::black_box;
use std::time::Instant;

/// Each layer's cell across and down, and its height, in metres.
const LAYERS: [(f64, f64, f64); 5] =
    [(150.0, 190.0, 5.5), (34.0, 46.0, 1.1), (9.0, 13.0, 0.1), (4.2, 5.2, 0.4), (70.0, 130.0, 1.0)];
const CHUNKS: i32 = 300;
const ROUNDS: u32 = 9;

fn main() {
    for (cells, depth) in [(64, 1_000), (64, 100_000), (16, 1_000)] {
        let line = |from: i32| (0..=cells).map(|step| Fx::int(from) + Fx::ratio(80 * step, cells)).collect::<Vec<_>>();
        let chunks = || (0..CHUNKS).map(|index| (line(index % 5 * 80 - 200), line(depth + index / 5 * 80)));
        let time = |work: &dyn Fn(&[Fx], &[Fx])| {
            let began = Instant::now();
            for (xs, zs) in chunks() {
                work(&xs, &zs);
            }
            began.elapsed().as_secs_f64() * 1e6 / f64::from(CHUNKS)
        };
        let round = |seed: u32| {
            let slope = Mountain::open(Seed(u64::from(seed) + 2000));
            let terrain = slope.terrain();
            let perlins = [0, 1, 2, 3, 4].map(|layer| Perlin::new(seed * 5 + layer));
            // The peer only adds its layers up. Ours also shapes them, and adds the valley.
            let peer = |xs: &[Fx], zs: &[Fx]| {
                let real = |value: &Fx| value.bits() as f64 / 65536.0;
                let height = |x: f64, z: f64| {
                    let layer = |(perlin, (across, down, size)): (&Perlin, (f64, f64, f64))| {
                        perlin.get([x * (1.0 / across), z * (1.0 / down)]) * size
                    };
                    perlins.iter().zip(LAYERS).map(layer).sum::<f64>()
                };
                black_box(zs.iter().flat_map(|z| xs.iter().map(move |x| height(real(x), real(z)))).collect::<Vec<_>>());
            };
            [time(&|xs, zs| drop(black_box(terrain.heights(xs, zs)))), time(&peer)]
        };
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect();
        let [ours, peer] = [0, 1].map(|side| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[side]).collect();
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        println!(
            "heights of a chunk of {cells} cells, {depth} m down: {ours:.1} µs, \
             against {peer:.1} for Perlin: {:.1}× as fast",
            peer / ours
        );
    }
}
