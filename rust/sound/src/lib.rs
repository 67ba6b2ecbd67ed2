//! Makes the sounds of rain, wind and thunder from noise, so that a game ships no recordings.
//!
//! A sound takes too long to make in one frame, so it is made in pieces.
//!
//! ```
//! let mut synthesis = sound::Synthesis::new(sound::Sound::Thunder { seed: 0 });
//! while synthesis.clip().is_none() {
//!     synthesis.make_piece();
//! }
//! assert_eq!(synthesis.clip().map(|it| it.frame_count() / it.samples_a_second), Some(8));
//! ```

mod filter;
mod recipes;
mod synthesis;

pub use recipes::Sound;
pub use synthesis::{Clip, Synthesis};
