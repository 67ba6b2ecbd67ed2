//! The sun, the moon and the nodes that show them.

use cycle::{Cycle, Direction, Phase};
use godot::classes::{DirectionalLight3D, Environment, WorldEnvironment};
use godot::prelude::*;
use scenery::SkyView;

use super::{DayNightCycle, active_nodes, runtime_of_cycle};
use crate::convert::geometry::vector;
use crate::convert::srgb;
use crate::drivers::WorldRole;
use crate::report::answer_or;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Whether it is between sunrise and sunset.
    #[func]
    fn is_day(&self) -> bool {
        self.read_now(|now| now.phase()) == Phase::Day
    }

    /// `PHASE_NIGHT`, `PHASE_DAWN`, `PHASE_DAY` or `PHASE_DUSK`.
    #[func]
    fn get_day_phase(&self) -> i64 {
        self.read_now(|now| now.phase()) as i64
    }

    /// 0 at night and 1 by day. It changes smoothly while the sun is within 6 degrees of the
    /// horizon.
    #[func]
    fn get_daylight(&self) -> f64 {
        sky::daylight(self.get_sun_altitude())
    }

    /// The unit vector toward the sun in the scene, without refraction by the air.
    #[func]
    fn get_sun_direction(&self) -> Vector3 {
        self.read(|cycle| in_scene(cycle, cycle.now().sun()))
    }

    /// What `get_sun_direction` gives at any hour of today, such as 14.5, without changing the
    /// clock. An hour outside the day gives a zero vector.
    #[func]
    fn get_sun_direction_at(&self, hour: f64) -> Vector3 {
        let direction = self.read(|cycle| cycle.now().sun_at(hour).map(|sun| in_scene(cycle, sun)));
        answer_or(Vector3::ZERO, direction)
    }

    /// The unit vector toward the north celestial pole in the scene: the axis about which the sky
    /// turns. South of the equator it points below the horizon.
    #[func]
    fn get_celestial_pole(&self) -> Vector3 {
        self.read(|cycle| in_scene(cycle, cycle.almanac().pole()))
    }

    /// Degrees of the sun's centre above the horizon, without refraction.
    #[func]
    fn get_sun_altitude(&self) -> f64 {
        self.read_now(|now| now.sun()).altitude_degrees()
    }

    /// The sun's compass bearing, in degrees clockwise from north. `north_degrees` has no effect.
    #[func]
    fn get_sun_azimuth(&self) -> f64 {
        self.read_now(|now| now.sun()).azimuth_degrees()
    }

    /// The times of today's sun events, in hours: `sunrise`, `sunset`, `noon`, `civil_dawn`,
    /// `civil_dusk`, `nautical_dawn`, `nautical_dusk`, `astronomical_dawn` and `astronomical_dusk`.
    /// If an event doesn't happen today, its key is missing. The keys `always_up` and `always_down`
    /// are always present.
    #[func]
    fn get_sun_times(&self) -> VarDictionary {
        let times = self.read_now(|now| now.sun_times());
        let mut table =
            vdict! { "always_up" => times.always_up, "always_down" => times.always_down };
        for (event, hours) in times.hours {
            table.set(event.name(), hours);
        }
        table
    }

    /// The length of today: the hours from midnight to midnight in which the sun is up. It is also right
    /// where the sun sets after midnight, or never.
    #[func]
    fn get_daylight_hours(&self) -> f64 {
        self.read_now(|now| now.daylight_hours())
    }

    /// The fraction of the sun's disc that is not hidden by the horizon, the moon or the clouds.
    #[func]
    fn get_sun_visibility(&self) -> f64 {
        self.runtime.read_light(SkyView::sun_visibility)
    }

    /// The light on flat, open ground, in lux: about 125,000 with the sun overhead in a clear sky,
    /// 500 at sunset and 0.3 under a full moon.
    #[func]
    fn get_illuminance(&self) -> f64 {
        self.runtime.read_light(SkyView::illuminance_lux)
    }

    /// The sky's colour in a direction, without the clouds, sun, moon and stars. Below the horizon
    /// it is the colour of the haze.
    #[func]
    fn get_sky_color(&self, direction: Vector3) -> Color {
        let direction = direction.to_array().map(f64::from).into();
        let color = self.runtime.read_light(|view, cycle| view.color(cycle, direction));
        answer_or(Color::BLACK, color.map(srgb))
    }

    /// The unit vector toward the moon in the scene, without refraction by the air.
    #[func]
    fn get_moon_direction(&self) -> Vector3 {
        self.read(|cycle| in_scene(cycle, cycle.now().moon().direction))
    }

    /// Degrees of the moon's centre above the horizon, without refraction.
    #[func]
    fn get_moon_altitude(&self) -> f64 {
        self.read_now(|now| now.moon()).direction.altitude_degrees()
    }

    /// The moon's compass bearing, in degrees clockwise from north.
    #[func]
    fn get_moon_azimuth(&self) -> f64 {
        self.read_now(|now| now.moon()).direction.azimuth_degrees()
    }

    /// The fraction of the moon's disc that is lit, from 0 to 1.
    #[func]
    fn get_moon_illumination(&self) -> f64 {
        self.read_now(|now| now.moon()).illumination
    }

    /// The moon's phase: 0 is new, 0.25 the first quarter, 0.5 full and 0.75 the last quarter.
    #[func]
    fn get_moon_phase(&self) -> f64 {
        self.read_now(|now| now.moon_phase())
    }

    /// Today's `moonrise` and `moonset`, in hours. If one of them doesn't happen today, its key is
    /// missing. The keys `always_up` and `always_down` are always present.
    #[func]
    fn get_moon_times(&self) -> VarDictionary {
        let times = self.read_now(|now| now.moon_times());
        let mut table =
            vdict! { "always_up" => times.always_up, "always_down" => times.always_down };
        for (key, hours) in [("moonrise", times.rise), ("moonset", times.set)] {
            if let Some(hours) = hours {
                table.set(key, hours);
            }
        }
        table
    }

    /// A dictionary for each of the calendar's `moons`, or for the only moon: its `name`, and the `phase`,
    /// `illumination` and `direction` that the other methods give for the first.
    #[func]
    fn get_moons(&self) -> Array<VarDictionary> {
        self.read(|cycle| {
            let (almanac, listed) = (cycle.almanac(), cycle.calendar().moons());
            let view = almanac.view(cycle.instant());
            let describe = |index: usize| {
                let moon = almanac.moon_in(&view, index);
                vdict! {
                    "name" => listed.get(index).map_or("Moon", |it| it.name.as_str()),
                    "phase" => almanac.moon_phase(index, cycle.instant()),
                    "illumination" => moon.illumination,
                    "direction" => in_scene(cycle, moon.direction),
                }
            };
            (0..listed.len().max(1)).map(describe).collect()
        })
    }

    /// The light in use as the sun: the one that you assigned, or one that the node found or
    /// created. Null outside the tree, or if `scene_mode` is not `SCENE_3D`.
    #[func(gd_self)]
    fn get_active_sun_light(this: Gd<Self>) -> Option<Gd<DirectionalLight3D>> {
        active_nodes(&this).in_world(WorldRole::Sun)
    }

    /// The light in use as the moon. Null outside the tree, or if `scene_mode` is not `SCENE_3D`.
    #[func(gd_self)]
    fn get_active_moon_light(this: Gd<Self>) -> Option<Gd<DirectionalLight3D>> {
        active_nodes(&this).in_world(WorldRole::Moon)
    }

    /// The `WorldEnvironment` in use. Null outside the tree, or if `scene_mode` is not `SCENE_3D`.
    #[func(gd_self)]
    fn get_active_world_environment(this: Gd<Self>) -> Option<Gd<WorldEnvironment>> {
        active_nodes(&this).in_world(WorldRole::Environment)
    }

    /// The `Environment` being shown. In the editor, and when several cycles share one environment,
    /// this is a private copy. Edits to the copy are lost, so edit the original. Null outside the
    /// tree, or if `scene_mode` is not `SCENE_3D`.
    #[func(gd_self)]
    fn get_active_environment(this: Gd<Self>) -> Option<Gd<Environment>> {
        let runtime = runtime_of_cycle(&this);
        runtime.scene.active_environment(&runtime.clock)
    }
}

fn in_scene(cycle: &Cycle, direction: Direction) -> Vector3 {
    vector(cycle.place().to_scene() * direction.0)
}
