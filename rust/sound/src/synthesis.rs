//! Follows a sound's recipe, one short piece at a time.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;

use crate::recipes::{Recipe, Sound};

/// The loudest sample of each sound.
const PEAK: f32 = 0.9;
/// Each piece then takes less than half a millisecond on a desktop.
const PIECES_PER_CHANNEL: usize = 8;
const ENCODING_PIECES: usize = 2;
const BYTES_PER_FRAME: usize = 4;

/// A sound in stereo.
#[derive(Debug, PartialEq)]
pub struct Clip {
    /// The sample rate.
    pub samples_a_second: usize,
    /// Whether its end leads back to its start.
    pub is_loop: bool,
    /// As the data of a 16-bit WAV file.
    pub pcm_bytes: Vec<u8>,
}

impl Clip {
    /// How many samples each channel has.
    pub fn frame_count(&self) -> usize {
        self.pcm_bytes.len() / BYTES_PER_FRAME
    }
}

/// A sound that is being made, or has been.
pub struct Synthesis {
    /// The left and the right, each with noise of its own.
    channels: [(Recipe, Vec<f32>); 2],
    peak: f32,
    clip: Clip,
    pieces_made: usize,
}

impl Synthesis {
    /// How often [`Self::make_piece`] must be called for a whole sound.
    pub const PIECE_COUNT: usize = 2 * (PIECES_PER_CHANNEL + 1) + ENCODING_PIECES;

    /// It makes nothing yet.
    pub fn new(sound: Sound) -> Self {
        let channels = [1, 2].map(|seed| (sound.recipe(Rng::with_seed(seed)), Vec::new()));
        let Recipe { samples_a_second, overlap, .. } = channels[0].0;
        let clip = Clip { samples_a_second, is_loop: overlap > 0, pcm_bytes: Vec::new() };
        Self { channels, peak: 0.0, clip, pieces_made: 0 }
    }

    /// The sound, once every piece has been made.
    pub fn clip(&self) -> Option<&Clip> {
        (self.pieces_made == Self::PIECE_COUNT).then_some(&self.clip)
    }

    /// Makes the next piece, if one is left.
    pub fn make_piece(&mut self) {
        if self.clip().is_some() {
            return;
        }
        let (channel, piece) = (
            self.pieces_made / (PIECES_PER_CHANNEL + 1),
            self.pieces_made % (PIECES_PER_CHANNEL + 1),
        );
        self.pieces_made += 1;
        match self.channels.get_mut(channel) {
            Some((recipe, samples)) if piece < PIECES_PER_CHANNEL => {
                let step_at = |piece| recipe.step_count * piece / PIECES_PER_CHANNEL;
                (recipe.take_steps)(step_at(piece)..step_at(piece + 1), samples);
            }
            Some((recipe, samples)) => {
                join_ends(samples, recipe.overlap);
                self.peak = samples.iter().fold(self.peak, |peak, sample| sample.abs().max(peak));
            }
            None => self.encode(piece),
        }
    }

    fn encode(&mut self, piece: usize) {
        let [(_, left), (_, right)] = &mut self.channels;
        let index_at = |piece| left.len() * piece / ENCODING_PIECES;
        let (indices, gain) = (index_at(piece)..index_at(piece + 1), PEAK / self.peak);
        self.clip.pcm_bytes.reserve_exact(indices.len() * BYTES_PER_FRAME);
        for sample in indices.flat_map(|index| [left[index], right[index]]) {
            let scaled = (sample * gain * f32::from(i16::MAX)) as i16;
            self.clip.pcm_bytes.extend(scaled.to_le_bytes());
        }
        if piece + 1 == ENCODING_PIECES {
            (*left, *right) = Default::default();
        }
    }
}

/// Fades the last samples into the first, at an even power.
fn join_ends(samples: &mut Vec<f32>, overlap: usize) {
    let tail = samples.split_off(samples.len() - overlap);
    for (index, (head, tail)) in samples.iter_mut().zip(tail).enumerate() {
        let (rising, falling) = (FRAC_PI_2 * index as f32 / overlap as f32).sin_cos();
        *head = *head * rising + tail * falling;
    }
}
