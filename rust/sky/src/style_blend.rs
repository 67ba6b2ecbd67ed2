//! The style in use, and the earlier ones that it is still fading from.

use crate::Style;

/// When new blends keep interrupting older ones, at most this many styles stay in the mix.
const MOST_STYLES: usize = 8;

pub(crate) struct StyleBlend {
    /// Each with its share. The last is the one that a blend ends on.
    styles: Vec<(Box<Style>, f32)>,
    seconds_left: f32,
}

impl Default for StyleBlend {
    fn default() -> Self {
        Self { styles: vec![(Box::default(), 1.0)], seconds_left: 0.0 }
    }
}

impl StyleBlend {
    /// Replaces the style in use, or a running blend's target.
    pub fn alter(&mut self, style: Style) {
        if let Some((last, _)) = self.styles.last_mut() {
            **last = style;
        }
    }

    pub fn blend_to(&mut self, style: Style, seconds: f32) {
        self.styles.retain(|(_, share)| *share > 0.0);
        let known = self.styles.iter().position(|(known, _)| **known == style);
        let known = known.map(|index| self.styles.remove(index));
        if self.styles.len() == MOST_STYLES {
            self.styles.sort_by(|(_, one), (_, other)| one.total_cmp(other));
            let (_, faintest) = self.styles.remove(0);
            for (_, share) in &mut self.styles {
                *share /= 1.0 - faintest;
            }
        }
        self.styles.push(known.unwrap_or((Box::new(style), 0.0)));
        self.seconds_left = seconds;
        self.step(0.0);
    }

    pub fn is_blending(&self) -> bool {
        self.styles.len() > 1
    }

    pub fn step(&mut self, seconds: f32) {
        let before = self.seconds_left;
        self.seconds_left = (before - seconds).max(0.0);
        let kept = if before > 0.0 { self.seconds_left / before } else { 0.0 };
        for (_, share) in &mut self.styles {
            *share *= kept;
        }
        if let Some((_, share)) = self.styles.last_mut() {
            *share += 1.0 - kept;
        }
        if kept == 0.0 {
            self.styles.drain(..self.styles.len() - 1);
        }
    }

    /// Each style and its share.
    pub fn styles(&self) -> impl Iterator<Item = (&Style, f32)> {
        self.styles.iter().map(|(style, share)| (&**style, *share))
    }
}
