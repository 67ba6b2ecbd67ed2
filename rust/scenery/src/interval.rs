//! The scenery between two nearby moments.
//!
//! Over one interval the sky turns a seventh of a degree at most, so a straight line is exact to
//! far less than a pixel. Colours are those of the interval's end. A cloud can cross the sun within
//! a long interval, so its shade is also worked out at moments inside that.

use cycle::Instant;
use glam::{DVec3, FloatExt};
use sky::{Beam, CloudShade, Frame};

use crate::scenery::Scenery;

/// A long interval has up to this many parts, each as long as a usual interval.
pub(crate) const MOST_PARTS: usize = 4;
/// In steady light, no colour and no beam in front of the clouds changes by more than this share in
/// one interval.
const STEADY_SHARE: f64 = 0.01;
/// A disc that is drawn larger than life changes its speed within this height of the horizon.
const SETTING_SINE: f64 = 0.02;

/// The scenery as worked out for one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub instant: Instant,
    pub scenery: Scenery,
    pub shade: Option<CloudShade>,
}

#[derive(Debug)]
pub(crate) struct Interval {
    /// The start's and the end's, which every tick asks for.
    instants: [Instant; 2],
    /// A sample is large, so the end of one interval stays in place as the start of the next.
    samples: [Sample; 2],
    start_index: usize,
    part_count: usize,
    /// At the edges of the parts: see [`CloudShade::excess_toward`].
    excess_light: [f64; MOST_PARTS + 1],
}

impl Interval {
    /// One that lasts no time.
    pub fn at(sample: Sample) -> Self {
        Self {
            instants: [sample.instant; 2],
            samples: [sample; 2],
            start_index: 0,
            part_count: 1,
            excess_light: Default::default(),
        }
    }

    #[inline]
    pub fn start(&self) -> &Sample {
        &self.samples[self.start_index & 1]
    }

    #[inline]
    pub fn end(&self) -> &Sample {
        &self.samples[!self.start_index & 1]
    }

    /// Makes the end the start. [`Self::end_at`] must follow.
    pub fn start_at_end(&mut self) {
        self.start_index ^= 1;
    }

    #[inline]
    pub fn end_at(&mut self, sample: Sample) {
        self.instants = [self.start().instant, sample.instant];
        self.samples[!self.start_index & 1] = sample;
        (self.part_count, self.excess_light) = (1, Default::default());
    }

    /// Works out the clouds' shade between this many equal parts.
    pub fn divide(&mut self, part_count: usize) {
        if let (Some(start), Some(end)) = (self.start().shade, self.end().shade) {
            self.part_count = part_count;
            for (edge, excess) in self.excess_light[..part_count].iter_mut().enumerate().skip(1) {
                *excess = start.excess_toward(&end, edge as f32 / part_count as f32).into();
            }
        }
    }

    #[inline]
    pub fn contains(&self, instant: Instant) -> bool {
        let [from, to] = self.instants;
        (from.min(to)..=from.max(to)).contains(&instant)
    }

    /// From 0 at the start to 1 at the end.
    #[inline]
    pub fn share_at(&self, instant: Instant) -> f64 {
        let [from, to] = self.instants;
        if from == to { 1.0 } else { (instant - from).in_units_of(to - from) }
    }

    /// How many intervals like this one would make a steady one. It is 0 while a disc sets.
    pub fn steady_lengths(&self) -> f64 {
        let (start, end) = (&self.start().scenery, &self.end().scenery);
        if end.sun_direction.y.abs().min(end.moon_direction.y.abs()) <= SETTING_SINE {
            return 0.0;
        }
        let lights = |Scenery { lighting: it, .. }: &Scenery| {
            let [sun, moon] =
                [it.sun, it.moon].map(|beam| beam.color * beam.with_direct_share(1.0).energy);
            [sun, moon, it.palette.ambient, it.palette.horizon, it.palette.glow]
        };
        let squared_share = |(start, end): (DVec3, DVec3)| {
            start.distance_squared(end) / end.length_squared().max(f64::MIN_POSITIVE)
        };
        let changes = lights(start).into_iter().zip(lights(end)).map(squared_share);
        STEADY_SHARE / changes.fold(0.0, f64::max).sqrt()
    }

    /// The sun's and the moon's, at the edges of the parts.
    pub fn beams_at_edges(&self) -> impl ExactSizeIterator<Item = [Beam; 2]> {
        (0..self.part_count + 1).map(|edge| self.beams(edge as f64 / self.part_count as f64))
    }

    #[inline]
    fn beams(&self, share: f64) -> [Beam; 2] {
        let (start, end) = (&self.start().scenery.lighting, &self.end().scenery.lighting);
        let parts = share * self.part_count as f64;
        let part = (parts as usize).min(self.part_count - 1);
        let excess = self.excess_light[part].lerp(self.excess_light[part + 1], parts - part as f64);
        [(start.sun, end.sun), (start.moon, end.moon)].map(|(start, end)| {
            let beam = start.toward(end, share);
            if excess == 0.0 || beam.energy == 0.0 {
                return beam;
            }
            let straight = start.direct_share().lerp(end.direct_share(), share);
            let clear = start.with_direct_share(1.0).toward(end.with_direct_share(1.0), share);
            clear.with_direct_share((straight + excess).clamp(0.0, 1.0))
        })
    }

    /// Sets the directions and the beams of the sun and the moon.
    #[inline]
    pub fn place_lights(&self, scenery: &mut Scenery, share: f64) {
        let (start, end) = (&self.start().scenery, &self.end().scenery);
        scenery.sun_direction = start.sun_direction.lerp(end.sun_direction, share);
        scenery.moon_direction = start.moon_direction.lerp(end.moon_direction, share);
        [scenery.lighting.sun, scenery.lighting.moon] = self.beams(share);
    }

    #[inline]
    pub fn place_frame(&self, frame: &mut Frame, share: f64) {
        if let (Some(start), Some(end)) = (&self.start().scenery.frame, &self.end().scenery.frame) {
            frame.place_between([start, end], share as f32);
        }
    }
}
