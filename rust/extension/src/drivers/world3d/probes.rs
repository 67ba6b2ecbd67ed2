//! Captures reflection probes again as the light changes.

use godot::classes::reflection_probe::{AmbientMode, UpdateMode};
use godot::classes::{Camera3D, Engine, ReflectionProbe};
use godot::prelude::*;
use scenery::Scenery;
use scenery::{ProbeLight, ProbeOrder, ProbeSchedule};

use super::cameras::Cameras;
use crate::drivers::driven::Driven;
use crate::drivers::nodes;

#[derive(Default)]
pub struct Probes {
    drivers: Vec<ProbeDriver>,
    schedule: ProbeSchedule<InstanceId>,
    /// In the editor, the light in which all probes were last captured.
    previewed: Option<ProbeLight>,
}

struct ProbeDriver {
    probe: Gd<ReflectionProbe>,
    intensity: Driven<ReflectionProbe, f32>,
    ambient_mode: Driven<ReflectionProbe, AmbientMode>,
    gives_ambient_light: bool,
}

/// A camera's position and its frustum planes, which face outward.
struct View {
    position: Vector3,
    planes: Vec<Plane>,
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
        self.drivers
            .iter_mut()
            .filter(|driver| driver.is_followed())
            .for_each(ProbeDriver::capture);
        self.retarget(std::iter::empty());
    }

    pub fn notice_edits(&mut self) -> bool {
        let present = self.drivers.iter_mut().filter(|it| it.probe.is_instance_valid());
        present.fold(false, |seen, it| {
            seen | it.intensity.notice_edit(&it.probe) | it.ambient_mode.notice_edit(&it.probe)
        })
    }

    /// Whether it must be driven again on the very next frame.
    pub fn is_busy(&self) -> bool {
        self.schedule.is_busy()
    }

    /// Whether some probes replace the ambient light, and none of those is marked `interior`.
    pub fn want_fill_light(&self) -> bool {
        let ambient_probes = || self.drivers.iter().filter(|driver| driver.gives_ambient_light);
        ambient_probes().next().is_some()
            && !ambient_probes().any(|driver| driver.probe.is_set_as_interior())
    }

    pub fn drive(&mut self, scenery: &Scenery, cameras: &Cameras, game_days: f64) {
        if self.drivers.is_empty() {
            return;
        }
        let light = ProbeLight::of(scenery);
        let mut followed = Vec::new();
        for driver in &mut self.drivers {
            if driver.is_followed() { followed.push(driver) } else { driver.restore() }
        }
        let engine = Engine::singleton();
        if engine.is_editor_hint() {
            // Nothing may be written in the editor. The engine captures visible probes one by one.
            let has_changed = self.previewed.is_none_or(|previewed| light.differs_from(&previewed));
            self.previewed = if has_changed { Some(light) } else { self.previewed };
            for driver in followed {
                driver.gives_ambient_light =
                    driver.probe.get_ambient_mode() == AmbientMode::ENVIRONMENT;
                if has_changed {
                    driver.capture();
                }
            }
            return;
        }
        let views: Vec<_> = cameras.in_use().map(|camera| View::of(camera)).collect();
        let visibility: Vec<_> = followed
            .iter()
            .map(|driver| (driver.probe.instance_id(), driver.metres_from(&views)))
            .collect();
        let frame = engine.get_frames_drawn().unsigned_abs().into();
        let orders = self.schedule.step(&visibility, light, frame, game_days);
        followed.into_iter().zip(orders).for_each(|(driver, order)| driver.apply(order));
    }
}

impl ProbeDriver {
    fn new(probe: Gd<ReflectionProbe>) -> Self {
        Self {
            gives_ambient_light: false,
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
            probe,
        }
    }

    fn is_followed(&self) -> bool {
        nodes::is_present(&self.probe)
            && self.probe.get_update_mode() == UpdateMode::ONCE
            && self.probe.is_visible_in_tree()
            && !nodes::is_ignored(&self.probe)
    }

    /// The distance to the nearest view that sees the probe's box. The engine tests the same box.
    fn metres_from(&self, views: &[View]) -> Option<f64> {
        let size = self.probe.get_size();
        let bounds = self.probe.get_global_transform() * Aabb::new(size * -0.5, size);
        let is_outside = |plane: &Plane| plane.is_point_over(bounds.get_support(-plane.normal));
        let seeing = views.iter().filter(|view| !view.planes.iter().any(is_outside));
        // The distance to the centre counts a little, for a camera that is inside several boxes.
        let metres = seeing.map(|View { position, .. }| {
            let nearest = position.coord_max(bounds.position).coord_min(bounds.end());
            0.9 * position.distance_to(nearest) + 0.1 * position.distance_to(bounds.center())
        });
        metres.filter(|metres| metres.is_finite()).reduce(real::min).map(f64::from)
    }

    fn apply(&mut self, order: ProbeOrder) {
        if order.captures {
            self.capture();
        }
        self.intensity.drive(&mut self.probe, |authored| authored * order.gain as f32);
        self.ambient_mode.drive(&mut self.probe, |authored| {
            self.gives_ambient_light = authored == AmbientMode::ENVIRONMENT;
            if self.gives_ambient_light && order.mutes_ambient {
                AmbientMode::DISABLED
            } else {
                authored
            }
        });
    }

    /// Setting the distance marks the probe for a capture, even if the value stays the same.
    fn capture(&mut self) {
        let metres = self.probe.get_max_distance();
        self.probe.set_max_distance(metres);
    }

    fn restore(&mut self) {
        self.gives_ambient_light = false;
        if self.probe.is_instance_valid() {
            self.intensity.restore(&mut self.probe);
            self.ambient_mode.restore(&mut self.probe);
        }
    }
}

impl View {
    fn of(camera: &Camera3D) -> Self {
        let planes = camera.get_frustum().iter_shared().collect();
        Self { position: camera.get_global_position(), planes }
    }
}
