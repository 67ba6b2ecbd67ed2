//! How each sound is made from noise.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;

use crate::filter::Filter;

/// One of the weather's sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// A loop of steady rain: the hiss of far drops, and the patter of near ones.
    Rain,
    /// A loop of wind: a low rush, and a faint whistle that wanders.
    Wind,
    /// A clap and its rumble.
    Thunder {
        /// Each gives another thunder.
        seed: u64,
    },
}

type TakeSteps = Box<dyn FnMut(Range<usize>, &mut Vec<f32>) + Send>;

/// Makes one channel of a sound, in steps that take about equally long.
pub(crate) struct Recipe {
    pub samples_a_second: usize,
    /// How many of a loop's last samples are faded into its first. It is 0 for any other sound.
    pub overlap: usize,
    pub step_count: usize,
    /// It must be given each step once, in order.
    pub take_steps: TakeSteps,
}

impl Sound {
    pub(crate) fn recipe(self, random: Rng) -> Recipe {
        match self {
            Self::Rain => rain(random),
            Self::Wind => wind(random),
            Self::Thunder { seed } => thunder(random, seed),
        }
    }
}

fn rain(mut random: Rng) -> Recipe {
    const RATE: usize = 24_000;
    const SAMPLE_COUNT: usize = RATE * 7;
    const DROP_COUNT: usize = 700 * 7;
    const SAMPLES_PER_DROP: usize = 90;
    const HISS_STEPS: usize = SAMPLE_COUNT / SAMPLES_PER_STEP;
    // So much hiss takes as long to make as a drop.
    const SAMPLES_PER_STEP: usize = 80;
    let [mut hiss, mut soften, mut body] = std::array::from_fn(|_| Filter::default());
    let take_steps = move |steps: Range<usize>, samples: &mut Vec<f32>| {
        for step in steps {
            if step < HISS_STEPS {
                samples.extend((0..SAMPLES_PER_STEP).map(|_| {
                    let white = noise(&mut random);
                    0.11 * soften.feed(hiss.feed(white, 0.08, 1.3).band, 0.15, 1.0).low
                        + 0.14 * body.feed(white, 0.022, 1.4).band
                }));
                continue;
            }
            // Most drops are faint, and each rings for a few milliseconds at its own pitch.
            let (start, loudness) = (random.usize(..SAMPLE_COUNT), random.f32().powi(7));
            let (pitch, mut ring) = (0.04 + 0.1 * random.f32(), Filter::default());
            let mut burst = 0.45 * loudness;
            for sample in samples[start..].iter_mut().take(SAMPLES_PER_DROP) {
                *sample += ring.feed(burst * noise(&mut random), pitch, 0.45).band;
                burst *= 0.92;
            }
        }
    };
    Recipe {
        samples_a_second: RATE,
        overlap: RATE / 2,
        step_count: HISS_STEPS + DROP_COUNT,
        take_steps: Box::new(take_steps),
    }
}

fn wind(mut random: Rng) -> Recipe {
    const RATE: usize = 8000;
    let [mut rush, mut whistle, mut soften] = std::array::from_fn(|_| Filter::default());
    // Both ears hear the same gusts.
    let (mut gusts, mut swell) = (Rng::with_seed(0), Filter::default());
    Recipe::sample_by_sample(RATE, 16, RATE, move |_| {
        let gust = libm::tanhf(100.0 * swell.feed(noise(&mut gusts), 0.3 / RATE as f32, 1.2).low);
        let white = noise(&mut random);
        let low = rush.feed(white, (260.0 + 110.0 * gust) / RATE as f32, 1.3).band;
        let high = whistle.feed(white, (620.0 + 200.0 * gust) / RATE as f32, 0.07).band;
        soften.feed(low + 0.045 * (1.0 + gust) * high, 0.11, 1.3).low * (1.0 + 0.4 * gust)
    })
}

fn thunder(mut random: Rng, seed: u64) -> Recipe {
    const RATE: usize = 12_000;
    const SECONDS: usize = 8;
    let [mut crack, mut roll, mut boom] = std::array::from_fn(|_| Filter::default());
    // Each bend of the bolt sends its own shock. Both ears hear the same ones.
    let (mut bends, mut shocks, mut swell) = (Rng::with_seed(seed), 2.5, 0.0);
    Recipe::sample_by_sample(RATE, SECONDS, 0, move |index| {
        let seconds = index as f32 / RATE as f32;
        let left = 1.0 - seconds / SECONDS as f32;
        let nearness = 1.0 / (1.0 + 2.5 * seconds * seconds);
        if bends.f32() < (7.0 + 40.0 * nearness) / RATE as f32 {
            shocks += bends.f32().powi(3) * (2.0 - 1.3 * nearness);
        }
        shocks *= 1.0 - (4.0 + 14.0 * nearness) / RATE as f32;
        swell += (shocks + 0.25 - swell) * (12.0 + 200.0 * nearness) / RATE as f32;
        let white = noise(&mut random);
        let high = crack.feed(white, (300.0 + 1100.0 * nearness) / RATE as f32, 1.2).low;
        let middle = roll.feed(white, (90.0 + 160.0 * left * left) / RATE as f32, 1.0).low;
        let low = boom.feed(white, 55.0 / RATE as f32, 0.6).band;
        let sum = 0.8 * nearness * high + 2.2 * middle + 3.0 * low;
        libm::tanhf(sum * swell * left * (0.5 + 0.5 * (0.5 * TAU * (1.0 - left)).cos()).sqrt())
    })
}

impl Recipe {
    fn sample_by_sample(
        samples_a_second: usize,
        seconds: usize,
        overlap: usize,
        mut sample: impl FnMut(usize) -> f32 + Send + 'static,
    ) -> Self {
        let take_steps: TakeSteps =
            Box::new(move |steps, samples| samples.extend(steps.map(&mut sample)));
        Self { samples_a_second, overlap, step_count: samples_a_second * seconds, take_steps }
    }
}

fn noise(random: &mut Rng) -> f32 {
    2.0 * random.f32() - 1.0
}
