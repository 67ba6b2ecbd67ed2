//! The built-in sounds, which are made once for a whole game, a little in each frame.

use std::sync::{LazyLock, MutexGuard};

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioStream, AudioStreamWav};
use godot::prelude::*;
use sound::{Sound, Synthesis};

use crate::lock::Lock;

pub const THUNDERS: [Sound; 3] =
    [Sound::Thunder { seed: 2 }, Sound::Thunder { seed: 3 }, Sound::Thunder { seed: 4 }];
/// In the order in which they are made ahead.
const SOUNDS: [Sound; 5] = [Sound::Wind, Sound::Rain, THUNDERS[0], THUNDERS[1], THUNDERS[2]];
/// The most that a frame makes, while a sound is needed that isn't ready. Otherwise it makes one.
const PIECES_PER_FRAME: usize = 4;

/// One node's use of the sounds in one frame.
pub struct Clips {
    pieces_left: usize,
}

impl Clips {
    pub fn for_a_frame() -> Self {
        Self { pieces_left: PIECES_PER_FRAME }
    }

    /// `None` while the sound isn't ready, so ask again in the next frame.
    pub fn stream(&mut self, sound: Sound) -> Option<Gd<AudioStream>> {
        let mut all = syntheses();
        let synthesis = &mut all[SOUNDS.iter().position(|it| *it == sound)?];
        while synthesis.clip().is_none() {
            self.pieces_left = self.pieces_left.checked_sub(1)?;
            synthesis.make_piece();
        }
        let (clip, mut stream) = (synthesis.clip()?, AudioStreamWav::new_gd());
        stream.set_format(Format::FORMAT_16_BITS);
        stream.set_stereo(true);
        stream.set_mix_rate(clip.samples_a_second as i32);
        stream.set_data(&clip.pcm_bytes.as_slice().into());
        if clip.is_loop {
            stream.set_loop_mode(LoopMode::FORWARD);
            stream.set_loop_end(clip.frame_count() as i32 - 1);
        }
        Some(stream.upcast())
    }

    /// Makes a piece of a sound that may be needed later. Returns whether all of those are ready.
    pub fn make_ahead(self, may_be_needed: impl Fn(Sound) -> bool) -> bool {
        let mut all = syntheses();
        let mut wanted = all.iter_mut().zip(SOUNDS).filter(|(_, sound)| may_be_needed(*sound));
        let Some((synthesis, _)) = wanted.find(|(it, _)| it.clip().is_none()) else { return true };
        if self.pieces_left == PIECES_PER_FRAME {
            synthesis.make_piece();
        }
        false
    }
}

fn syntheses() -> MutexGuard<'static, [Synthesis; SOUNDS.len()]> {
    static ALL: LazyLock<Lock<[Synthesis; SOUNDS.len()]>> =
        LazyLock::new(|| Lock::new(SOUNDS.map(Synthesis::new)));
    ALL.lock()
}
