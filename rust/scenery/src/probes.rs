//! Decides which reflection probe to capture again, and what each shows until then.
//!
//! The engine captures one probe at a time, over several frames, and only one that a camera sees. A
//! capture costs as much as a few frames, so routine ones are spaced out. In between, a probe's
//! reflection is scaled to the present light. Its ambient light can't be scaled, so it is turned
//! off once it is clearly wrong.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::maths::luminance;
use crate::scenery::Scenery;

/// The engine takes a frame to notice, one to draw, and one for each level of roughness.
const CAPTURE_FRAMES: u64 = 10;
const FRAMES_PER_ROUTINE_CAPTURE: f64 = 72.0;
/// At most this many frames per step count toward the next routine capture. More would mean a pause
/// or a very fast screen.
const MOST_FRAMES_PER_STEP: u64 = 17;
/// With a fast clock or a jump, game time sets the allowance instead: one capture per two minutes.
const CAPTURES_PER_DAY: f64 = 720.0;
/// Changes are natural logarithms of brightness. This is the smallest that can be seen.
const VISIBLE_CHANGE: f64 = 0.03;
const WRONG_CHANGE: f64 = 0.7;
/// When the light turns by one radian, that counts as a change of this size.
const CHANGE_PER_RADIAN: f64 = 0.8;
/// Of all that a probe sees, the share that is sunlit ground, times that ground's albedo.
const BOUNCE_SHARE: f64 = 0.15;
/// A probe this far from the camera has half the priority.
const HALF_WEIGHT_METRES: f64 = 15.0;
/// A capture made at night is mostly lamps and rounding errors. More gain would only show those.
const MOST_GAIN: f64 = 4.0;

/// The light that a reflection probe's capture depends on.
///
/// ```
/// let (mut cycle, mut view) = (cycle::Cycle::default(), scenery::SkyView::default());
/// let morning = scenery::ProbeLight::of(&view.scenery(&cycle, Default::default()));
/// cycle.set_time_of_day(23.0)?;
/// let night = scenery::ProbeLight::of(&view.scenery(&cycle, Default::default()));
/// assert!(night.differs_from(&morning) && !night.differs_from(&night));
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProbeLight {
    ambient: f64,
    color: DVec3,
    /// Points toward the sun or the moon. Its length is their share of all the light.
    beam: DVec3,
}

impl ProbeLight {
    /// What a probe would capture if it were refreshed under this scenery.
    pub fn of(scenery: &Scenery) -> Self {
        let (lighting, palette) = (&scenery.lighting, &scenery.lighting.palette);
        let (beam, direction) = scenery.main_light();
        let ambient = palette.ambient.lerp(palette.indoor_ambient, lighting.indoor_blend) + 1e-3;
        Self {
            ambient: luminance(ambient),
            color: ambient + beam.color * beam.energy * BOUNCE_SHARE,
            beam: direction * beam.energy / (beam.energy + luminance(ambient)),
        }
    }

    /// Whether the eye could tell a capture in this light from one in the other.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.change_from(other) >= VISIBLE_CHANGE
    }

    fn change_from(&self, other: &Self) -> f64 {
        let recolor = (self.color / other.color).map(f64::ln).abs().max_element();
        recolor.max(self.beam.distance(other.beam) * CHANGE_PER_RADIAN)
    }
}

/// What to do to a probe. See [`ProbeSchedule`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProbeOrder {
    /// Capture it now.
    pub captures: bool,
    /// Multiplies its reflection.
    pub gain: f64,
    /// Whether to leave out its ambient light.
    pub mutes_ambient: bool,
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    captured: ProbeLight,
    is_muted: bool,
    /// Whether the step under way has come to it.
    is_listed: bool,
}

#[derive(Debug)]
struct Capture<Id> {
    id: Id,
    light: ProbeLight,
    first_frame: u64,
}

/// Decides when each reflection probe of one world is captured again.
///
/// ```
/// let morning = scenery::SkyView::default().scenery(&cycle::Cycle::default(), Default::default());
/// let (light, probes) = (scenery::ProbeLight::of(&morning), [("hall", Some(5.0))]);
/// let mut schedule = scenery::ProbeSchedule::default();
/// assert!(schedule.step(&probes, light, 0, 0.0)[0].captures, "a new probe is captured");
/// let later: scenery::ProbeOrder = schedule.step(&probes, light, 100, 0.0)[0];
/// assert_eq!((later.captures, later.gain), (false, 1.0), "the light has not changed");
/// ```
#[derive(Debug)]
pub struct ProbeSchedule<Id> {
    probes: BTreeMap<Id, Probe>,
    capture: Option<Capture<Id>>,
    /// The frame by which the engine has captured the probes that were new.
    free_frame: u64,
    /// How many routine captures may be made now.
    allowance: f64,
    /// The frame and the game day of the last step.
    last: Option<(u64, f64)>,
    is_busy: bool,
    /// The last step's orders. The list is kept so that a step allocates nothing.
    orders: Vec<ProbeOrder>,
}

impl<Id> Default for ProbeSchedule<Id> {
    fn default() -> Self {
        Self {
            probes: BTreeMap::new(),
            capture: None,
            free_frame: 0,
            allowance: 0.0,
            last: None,
            is_busy: false,
            orders: Vec::new(),
        }
    }
}

impl<Id: Copy + Ord> ProbeSchedule<Id> {
    /// Whether [`Self::step`] should be called on the very next frame.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Returns an order for each of `probes`, which must list every probe. Each comes with its
    /// distance in metres from the nearest camera that sees it, or `None` if no camera does.
    /// `frame` counts the frames drawn so far.
    pub fn step(
        &mut self,
        probes: &[(Id, Option<f64>)],
        light: ProbeLight,
        frame: u64,
        game_days: f64,
    ) -> &[ProbeOrder] {
        self.add_capture_budget(frame, game_days, probes.len());
        self.finish_capture(frame);
        self.orders.clear();
        let mut neediest: Option<((bool, f64), usize)> = None;
        for (index, &(id, metres)) in probes.iter().enumerate() {
            let former = self.probes.get(&id).copied();
            // We can't know in what light a new probe was captured, or whether it was.
            let captures = former.is_none();
            if captures && metres.is_some() {
                self.free_frame = self.free_frame.max(frame) + CAPTURE_FRAMES;
            }
            let mut probe = former.unwrap_or(Probe::new(light));
            let gain = light.ambient / probe.captured.ambient;
            probe.is_muted |= gain.ln().abs() > WRONG_CHANGE;
            let need = metres.and_then(|metres| probe.need(&light, metres));
            if let Some(need) = need.filter(|need| neediest.is_none_or(|(most, _)| *need > most)) {
                neediest = Some((need, index));
            }
            let gain = self.shown_gain(id, &probe, gain, frame);
            self.orders.push(ProbeOrder { captures, gain, mutes_ambient: probe.is_muted });
            self.probes.insert(id, Probe { is_listed: true, ..probe });
        }
        self.probes.retain(|_, probe| std::mem::take(&mut probe.is_listed));
        let due = neediest.filter(|((is_urgent, _), _)| *is_urgent || self.allowance >= 1.0);
        if let Some((_, index)) = due.filter(|_| self.capture.is_none() && frame >= self.free_frame)
        {
            self.allowance = (self.allowance - 1.0).max(0.0);
            self.capture = Some(Capture { id: probes[index].0, light, first_frame: frame });
            self.orders[index].captures = true;
        } else if neediest.is_none() {
            self.allowance = self.allowance.min(1.0);
        }
        self.is_busy = self.capture.is_some() || due.is_some();
        &self.orders
    }

    fn add_capture_budget(&mut self, frame: u64, game_days: f64, probe_count: usize) {
        let (last_frame, last_days) =
            self.last.replace((frame, game_days)).unwrap_or((frame, game_days));
        let by_frames = frame.saturating_sub(last_frame).min(MOST_FRAMES_PER_STEP) as f64
            / FRAMES_PER_ROUTINE_CAPTURE;
        let by_time = (game_days - last_days).abs() * CAPTURES_PER_DAY;
        self.allowance = (self.allowance + by_frames.max(by_time)).min(probe_count as f64);
    }

    fn finish_capture(&mut self, frame: u64) {
        if let Some(capture) = self.capture.take_if(|it| frame >= it.first_frame + CAPTURE_FRAMES) {
            let captured = Probe::new(capture.light);
            self.probes.entry(capture.id).and_modify(|probe| *probe = captured);
        }
    }

    /// A capture reaches sharp reflections first and rough ones last, so one gain can't suit both.
    fn shown_gain(&self, id: Id, probe: &Probe, gain: f64, frame: u64) -> f64 {
        let is_mixed =
            self.capture.as_ref().is_some_and(|it| it.id == id && frame > it.first_frame);
        match (is_mixed, probe.is_muted) {
            (true, true) => gain.min(1.0),
            (true, false) => 1.0,
            (false, _) => gain.min(MOST_GAIN),
        }
    }
}

impl Probe {
    fn new(captured: ProbeLight) -> Self {
        Self { captured, is_muted: false, is_listed: false }
    }

    /// Whether a capture is urgent, and its weight among others, if one is wanted at all.
    fn need(&self, light: &ProbeLight, metres: f64) -> Option<(bool, f64)> {
        let change = light.change_from(&self.captured);
        let nearness = 1.0 / (1.0 + metres / HALF_WEIGHT_METRES);
        match self.is_muted || change > WRONG_CHANGE {
            true => Some((true, nearness)),
            false => (change >= VISIBLE_CHANGE).then_some((false, change * nearness)),
        }
    }
}
