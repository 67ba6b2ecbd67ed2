//! Works out an atmosphere's tables a piece in each frame, where no thread can do it.

use crate::Air;
use crate::atmosphere::Atmosphere;
use crate::atmosphere::builder::AtmosphereBuilder;

#[derive(Default)]
pub(crate) struct FrameWorker {
    builder: Option<AtmosphereBuilder>,
    last_frame_number: Option<u64>,
    /// As the last frame left it.
    missing_slice_count: usize,
}

impl FrameWorker {
    /// An earlier air is finished first, or nothing would show while a slider is dragged.
    pub fn start(&mut self, air: Air) {
        self.builder.get_or_insert_with(|| AtmosphereBuilder::new(air));
    }

    pub fn cancel(&mut self) {
        self.builder = None;
    }

    pub fn has_work<'a>(&self, mut in_use: impl Iterator<Item = &'a Atmosphere>) -> bool {
        self.builder.is_some() || in_use.any(|it| !it.is_full())
    }

    /// Does a frame's piece: a table of the new air, or else a slice of an atmosphere in use.
    /// Returns the new atmosphere as soon as it lacks only slices.
    pub fn work<'a>(
        &mut self,
        frame_number: u64,
        mut in_use: impl Iterator<Item = &'a Atmosphere> + Clone,
    ) -> Option<Atmosphere> {
        if self.last_frame_number.replace(frame_number) == Some(frame_number) {
            return None;
        }
        if let Some(builder) = &mut self.builder {
            let made = builder.advance()?;
            (self.builder, self.missing_slice_count) = (None, 0);
            return Some(made);
        }
        // If the count has changed, the sky needed slices at once, and those were the piece.
        let missing = in_use.clone().map(Atmosphere::missing_slice_count).sum();
        if std::mem::replace(&mut self.missing_slice_count, missing) == missing {
            in_use.find(|it| !it.is_full())?.fill_one();
            self.missing_slice_count -= 1;
        }
        None
    }
}
