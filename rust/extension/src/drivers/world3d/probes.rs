//! Captures reflection probes again as the light changes.

use godot::classes::reflection_probe::{AmbientMode, UpdateMode};
use godot::classes::{Camera3D, Engine, ReflectionProbe};
use godot::prelude::*;
use scenery::plan::{self, Frustum};
use scenery::{ProbeLight, ProbeOrder, ProbeSchedule, Scenery};

use super::cameras::{Cameras, position_of};
use crate::convert::geometry::{affine, vec3};
use crate::drivers::driven::Driven;
use crate::drivers::nodes;
use crate::drivers::writer::Writer;

#[derive(Default)]
pub struct Probes {
    drivers: Vec<ProbeDriver>,
    /// Each driver's probe that is followed, with its distance from a camera that sees it.
    followed: Vec<(InstanceId, Option<f64>)>,
    frustums: Vec<Frustum>,
    schedule: ProbeSchedule<InstanceId>,
    /// In the editor, the light in which all probes were last captured.
    previewed: Option<ProbeLight>,
}

struct ProbeDriver {
    probe: Gd<ReflectionProbe>,
    is_followed: bool,
    intensity: Driven<ReflectionProbe, f32>,
    ambient_mode: Driven<ReflectionProbe, AmbientMode>,
}

impl Probes {
    pub fn retarget(&mut self, probes: impl Iterator<Item = Gd<ReflectionProbe>>) {
        nodes::retarget_each(
            &mut self.drivers,
            probes,
            |driver| &driver.probe,
            ProbeDriver::new,
            ProbeDriver::restore,
        );
        if self.drivers.is_empty() {
            *self = Self::default();
        }
    }

    /// Captures the probes again, so that they show the author's light, which is about to return.
    pub fn restore(&mut self) {
        for driver in self.drivers.iter_mut().filter(|driver| should_follow(&driver.probe)) {
            driver.capture();
        }
        self.retarget(std::iter::empty());
    }

    /// Whether it must be driven again on the very next frame.
    pub fn is_busy(&self) -> bool {
        self.schedule.is_busy()
    }

    /// Whether some probes replace the ambient light, and none of those is marked `interior`.
    pub fn are_outdoors(&self) -> bool {
        let ambient_probes =
            || self.drivers.iter().filter(|it| it.is_followed && it.gives_ambient());
        ambient_probes().next().is_some()
            && !ambient_probes().any(|driver| driver.probe.is_set_as_interior())
    }

    /// Returns whether a probe has been edited.
    pub fn gather(&mut self, cameras: &Cameras) -> bool {
        if self.drivers.is_empty() {
            return false;
        }
        self.frustums.clear();
        self.frustums.extend(cameras.in_use().map(|camera| frustum_of(camera)));
        self.followed.clear();
        let mut is_edited = false;
        for driver in &mut self.drivers {
            driver.is_followed = should_follow(&driver.probe);
            if !driver.is_followed {
                driver.restore();
                continue;
            }
            let probe = &driver.probe;
            is_edited |=
                driver.intensity.notice_edit(probe) | driver.ambient_mode.notice_edit(probe);
            self.followed.push((probe.instance_id(), metres_to(probe, &self.frustums)));
        }
        is_edited
    }

    pub fn apply(&mut self, scenery: &Scenery, game_days: f64, writer: &mut Writer) {
        // A capture would keep the flash.
        if self.drivers.is_empty() || scenery.lighting.is_flashing {
            return;
        }
        let (light, engine) = (ProbeLight::of(scenery), Engine::singleton());
        let followed = self.drivers.iter_mut().filter(|driver| driver.is_followed);
        if !engine.is_editor_hint() {
            let frame = engine.get_frames_drawn().unsigned_abs().into();
            for (driver, order) in
                followed.zip(self.schedule.step(&self.followed, light, frame, game_days))
            {
                driver.apply(order, writer);
            }
        } else if self.previewed.is_none_or(|previewed| light.differs_from(&previewed)) {
            // Nothing may be written in the editor. The engine captures visible probes one by one.
            self.previewed = Some(light);
            for driver in followed.filter(|driver| nodes::is_present(&driver.probe)) {
                driver.capture();
            }
        }
    }
}

impl ProbeDriver {
    fn new(probe: Gd<ReflectionProbe>) -> Self {
        Self {
            intensity: Driven::amount(
                &probe,
                |it| it.get_intensity(),
                |it, to| it.set_intensity(to),
            )
            .noted("intensity", true),
            ambient_mode: Driven::new(
                &probe,
                |it| it.get_ambient_mode(),
                |it, to| it.set_ambient_mode(to),
            )
            .noted("ambient_mode", true),
            is_followed: false,
            probe,
        }
    }

    fn gives_ambient(&self) -> bool {
        self.ambient_mode.authored() == AmbientMode::ENVIRONMENT
    }

    fn apply(&mut self, order: &ProbeOrder, writer: &mut Writer) {
        if !writer.finds(&self.probe) {
            return;
        }
        if order.captures {
            self.capture();
        }
        let intensity = self.intensity.authored() * order.gain as f32;
        let is_muted = order.mutes_ambient && self.gives_ambient();
        let ambient_mode =
            if is_muted { AmbientMode::DISABLED } else { self.ambient_mode.authored() };
        writer.amount(&mut self.intensity, &mut self.probe, intensity);
        writer.set(&mut self.ambient_mode, &mut self.probe, ambient_mode);
    }

    /// Setting the distance marks the probe for a capture, even if the value stays the same.
    fn capture(&mut self) {
        let metres = self.probe.get_max_distance();
        self.probe.set_max_distance(metres);
    }

    fn restore(&mut self) {
        if self.probe.is_instance_valid() {
            self.intensity.restore(&mut self.probe);
            self.ambient_mode.restore(&mut self.probe);
        }
    }
}

fn should_follow(probe: &Gd<ReflectionProbe>) -> bool {
    nodes::is_present(probe)
        && probe.get_update_mode() == UpdateMode::ONCE
        && probe.is_visible_in_tree()
        && !nodes::is_ignored(probe)
}

fn metres_to(probe: &ReflectionProbe, frustums: &[Frustum]) -> Option<f64> {
    plan::probe_metres(affine(&probe.get_global_transform()), vec3(probe.get_size()), frustums)
}

fn frustum_of(camera: &Camera3D) -> Frustum {
    let planes = camera.get_frustum();
    let plain = |plane: Plane| vec3(plane.normal).extend(plane.d);
    let planes = std::array::from_fn(|index| planes.get(index).map(plain).unwrap_or_default());
    Frustum { position: position_of(camera), planes }
}
