//! Leaves out the ticks whose changes no pixel would show.

use cycle::{Instant, Span};

use crate::interval::Interval;

/// Neither disc lags by more than this share of a pixel.
const PIXEL_SHARE: f64 = 0.3;
/// Clouds have softer edges.
const CLOUDS_PIXEL_SHARE: f64 = 0.4;
/// A light's energy and its shadows' opacity lag by this share at most.
pub(crate) const LIGHT_SHARE: f64 = 0.003;
/// While stars twinkle, the sky is shown once in this many ticks at least.
const TWINKLE_TICKS: f64 = 4.0;

/// What a tick must write. See [`Pacing`] for an example.
///
/// ```
/// assert!(!scenery::Due::default().any());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Due {
    /// The shaders' data.
    pub sky: bool,
    /// The sun's and the moon's lights.
    pub lights: bool,
}

impl Due {
    /// Whether there is anything to write.
    pub fn any(self) -> bool {
        self.sky || self.lights
    }
}

/// Says which ticks of one interval to show. A new one shows them all.
///
/// ```
/// let (mut pacing, now) = (scenery::Pacing::default(), cycle::Cycle::default().instant());
/// assert!(pacing.due(now).sky);
/// assert!(!pacing.due(now).any(), "nothing has moved");
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Pacing {
    /// For the sky and the lights: the time in which no change shows, and when it was last shown.
    parts: [(Span, Option<Instant>); 2],
    last: Option<Instant>,
}

impl Pacing {
    pub(crate) fn new(interval: &Interval, ticks: i64, shown: Instant, pixel_radians: f64) -> Self {
        let (start, end) = (&interval.start().scenery, &interval.end().scenery);
        let length = (interval.end().instant - interval.start().instant).abs();
        let turn = (start.sun_direction.distance(end.sun_direction))
            .max(start.moon_direction.distance(end.moon_direction));
        let frames = start.frame.as_ref().zip(end.frame.as_ref());
        let drift = frames.map_or(0.0, |(start, end)| end.drift_radians_from(start).into());
        let twinkles = frames.is_some_and(|(_, end)| end.shows_night());
        let unseen_radians = pixel_radians * PIXEL_SHARE;
        let steps = [
            (turn / unseen_radians)
                .max(drift / (pixel_radians * CLOUDS_PIXEL_SHARE))
                .max(f64::from(twinkles) * ticks as f64 / TWINKLE_TICKS),
            (turn / unseen_radians).max(fastest_fade(interval) / LIGHT_SHARE),
        ];
        let unseen = |steps: f64| Span((length.0 as f64 / steps.max(1.0)) as i64);
        Self { parts: steps.map(|steps| (unseen(steps), Some(shown))), last: Some(shown) }
    }

    /// The same, but only the lights leave ticks out.
    pub fn with_sky_on_every_tick(mut self) -> Self {
        self.parts[0].0 = Span::ZERO;
        self
    }

    /// What to write for a tick. Once the clock stands still, all is brought up to date.
    #[inline]
    pub fn due(&mut self, now: Instant) -> Due {
        let has_stopped = self.last.replace(now) == Some(now);
        let [sky, lights] = self.parts.each_mut().map(|(unseen, shown)| {
            let lag = shown.map(|shown| (now - shown).abs());
            let is_due = lag.is_none_or(|lag| lag != Span::ZERO && (has_stopped || lag >= *unseen));
            *shown = if is_due { Some(now) } else { *shown };
            is_due
        });
        Due { sky, lights }
    }
}

/// The share by which a light would change in the whole interval, at the pace of its fastest part.
fn fastest_fade(interval: &Interval) -> f64 {
    let mut edges = interval.beams_at_edges();
    let Some(mut former) = edges.next() else { return 0.0 };
    let (part_count, mut fastest) = (edges.len(), 0.0_f64);
    for beams in edges {
        for (start, end) in std::mem::replace(&mut former, beams).into_iter().zip(beams) {
            let energy = (start.energy - end.energy).abs() / start.energy.max(end.energy).max(1e-9);
            fastest = fastest.max(energy).max((start.shadow_opacity - end.shadow_opacity).abs());
        }
    }
    fastest * part_count as f64
}
