//! Makes the sounds of rain, wind and thunder from noise, so that a game ships no recordings.
//!
//! ```
//! let rain = sound::rain();
//! assert_eq!(rain.to_pcm_bytes().len(), rain.channels[0].len() * 4, "16 bits, in stereo");
//! ```

mod filter;

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use filter::Filter;

const PEAK: f32 = 0.9;

/// A sound in stereo.
///
/// ```
/// let sound::Clip { samples_a_second, channels: [left, _] } = sound::thunder(0);
/// assert_eq!(left.len() / samples_a_second, 8);
/// ```
pub struct Clip {
    /// The sample rate.
    pub samples_a_second: usize,
    /// The left and the right, from -1 to 1.
    pub channels: [Vec<f32>; 2],
}

impl Clip {
    /// As the data of a 16-bit WAV file.
    pub fn to_pcm_bytes(&self) -> Vec<u8> {
        let [left, right] = &self.channels;
        let samples = left.iter().zip(right).flat_map(|(left, right)| [left, right]);
        samples.flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()).collect()
    }

    /// `channel` is given noise of its own for each side. The loudest sample is scaled to `PEAK`.
    fn new(samples_a_second: usize, channel: impl Fn(&mut Rng) -> Vec<f32>) -> Self {
        let mut channels = [1, 2].map(|seed| channel(&mut Rng::with_seed(seed)));
        let peak = channels.iter().flatten().fold(0.0, |peak, sample| sample.abs().max(peak));
        channels.iter_mut().flatten().for_each(|sample| *sample *= PEAK / peak);
        Self { samples_a_second, channels }
    }
}

/// A loop of steady rain: the hiss of far drops, and the patter of near ones.
pub fn rain() -> Clip {
    const RATE: usize = 24_000;
    const DROPS_A_SECOND: usize = 700;
    Clip::new(RATE, |random| {
        let [mut hiss, mut soften, mut body] = std::array::from_fn(|_| Filter::default());
        let mut samples: Vec<f32> = (0..RATE * 7)
            .map(|_| {
                let white = noise(random);
                0.11 * soften.feed(hiss.feed(white, 0.08, 1.3).band, 0.15, 1.0).low
                    + 0.14 * body.feed(white, 0.022, 1.4).band
            })
            .collect();
        for _ in 0..samples.len() * DROPS_A_SECOND / RATE {
            // Most are faint, and each rings for a few milliseconds at its own pitch.
            let (start, loudness) = (random.usize(..samples.len()), random.f32().powi(7));
            let (pitch, mut ring) = (0.04 + 0.1 * random.f32(), Filter::default());
            let mut burst = 0.45 * loudness;
            for sample in samples[start..].iter_mut().take(90) {
                *sample += ring.feed(burst * noise(random), pitch, 0.45).band;
                burst *= 0.92;
            }
        }
        looped(samples, RATE / 2)
    })
}

/// A loop of wind: a low rush, and a faint whistle that wanders.
pub fn wind() -> Clip {
    const RATE: usize = 8000;
    Clip::new(RATE, |random| {
        let [mut rush, mut whistle, mut soften] = std::array::from_fn(|_| Filter::default());
        let (mut shared, mut swell) = (Rng::with_seed(0), Filter::default());
        let samples = (0..RATE * 16).map(|_| {
            let gust =
                libm::tanhf(100.0 * swell.feed(noise(&mut shared), 0.3 / RATE as f32, 1.2).low);
            let white = noise(random);
            let low = rush.feed(white, (260.0 + 110.0 * gust) / RATE as f32, 1.3).band;
            let high = whistle.feed(white, (620.0 + 200.0 * gust) / RATE as f32, 0.07).band;
            soften.feed(low + 0.045 * (1.0 + gust) * high, 0.11, 1.3).low * (1.0 + 0.4 * gust)
        });
        looped(samples.collect(), RATE)
    })
}

/// A clap and its rumble. Each `seed` gives another.
pub fn thunder(seed: u64) -> Clip {
    const RATE: usize = 12_000;
    const SECONDS: usize = 8;
    Clip::new(RATE, |random| {
        let [mut crack, mut roll, mut boom] = std::array::from_fn(|_| Filter::default());
        // Each bend of the bolt sends its own shock. Both ears hear the same ones.
        let (mut bends, mut shocks, mut swell) = (Rng::with_seed(seed), 2.5, 0.0);
        let sample = |index: usize| {
            let seconds = index as f32 / RATE as f32;
            let left = 1.0 - seconds / SECONDS as f32;
            let nearness = 1.0 / (1.0 + 2.5 * seconds * seconds);
            if bends.f32() < (7.0 + 40.0 * nearness) / RATE as f32 {
                shocks += bends.f32().powi(3) * (2.0 - 1.3 * nearness);
            }
            shocks *= 1.0 - (4.0 + 14.0 * nearness) / RATE as f32;
            swell += (shocks + 0.25 - swell) * (12.0 + 200.0 * nearness) / RATE as f32;
            let white = noise(random);
            let high = crack.feed(white, (300.0 + 1100.0 * nearness) / RATE as f32, 1.2).low;
            let middle = roll.feed(white, (90.0 + 160.0 * left * left) / RATE as f32, 1.0).low;
            let low = boom.feed(white, 55.0 / RATE as f32, 0.6).band;
            let sum = 0.8 * nearness * high + 2.2 * middle + 3.0 * low;
            libm::tanhf(sum * swell * left * (0.5 + 0.5 * (0.5 * TAU * (1.0 - left)).cos()).sqrt())
        };
        (0..RATE * SECONDS).map(sample).collect()
    })
}

fn noise(random: &mut Rng) -> f32 {
    2.0 * random.f32() - 1.0
}

/// Fades the last samples into the first, at an even power.
fn looped(mut samples: Vec<f32>, overlap: usize) -> Vec<f32> {
    let tail = samples.split_off(samples.len() - overlap);
    for (index, (head, tail)) in samples.iter_mut().zip(tail).enumerate() {
        let (rising, falling) = (FRAC_PI_2 * index as f32 / overlap as f32).sin_cos();
        *head = *head * rising + tail * falling;
    }
    samples
}
