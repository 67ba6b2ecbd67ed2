//! The node: a facade over its [`Runtime`]. This file declares its properties.

mod inspector;
mod interface;
mod methods;
mod setters;

use std::sync::Arc;

use cycle::{Cycle, Reading};
use godot::classes::{DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sky::ViewSettings;

use crate::classes::calendar::GameCalendar;
use crate::classes::internal_nodes::{EditorWatch, Ticker};
use crate::classes::style::SkyStyle;
use crate::convert::materials::Materials;
use crate::runtime::{HasRuntime, Runtime};

/// A game's clock and calendar, with a sun, a moon and a sky that follow them.
///
/// Add it to a scene and connect its signals. It ticks in the physics step, and obeys the tree's
/// pause, `process_mode`, `Engine.time_scale` and `set_physics_process`.
///
/// Display signals, the ones named `*_changed`, keep a label right: they also come when the time
/// is set, and on the first tick. Passage signals (`day_started`, `sun_rose`, `sun_set` and
/// `alarm_fired`) come exactly once each time that time passes forward through them, and never
/// for a jump. Inside a handler every property shows that event's own moment. A handler may call
/// anything, but must free this node or its parents with `queue_free()`, not `free()`.
///
/// Angles are degrees. North is -Z and east is +X. A bad value logs one error and changes nothing.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct DayNightCycle {
    // Scenes store properties in this order, and the calendar decides which dates exist.
    /// An invented calendar. Left empty, the calendar is the Gregorian one, under the real sky.
    #[export_group(name = "Date")]
    #[var(get, set)]
    #[export]
    calendar: PhantomVar<Option<Gd<GameCalendar>>>,
    /// The year, from -9998 to 9998.
    #[var(get, set)]
    #[export(range = (-9998.0, 9998.0, 1.0))]
    year: PhantomVar<i64>,
    /// The month, from 1. A month too short for the day takes its last day.
    #[var(get, set)]
    #[export(range = (1.0, 12.0, 1.0))]
    month: PhantomVar<i64>,
    /// The day of the month, from 1.
    #[var(get, set)]
    #[export(range = (1.0, 31.0, 1.0))]
    day: PhantomVar<i64>,
    /// Hours since midnight: 14.5 is 14:30, and 24 is the day's last instant. Setting it is a
    /// jump, in which no alarm fires. Use `advance`, `advance_to` or `timeline_hours` to let time
    /// pass.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    time_of_day: PhantomVar<f64>,
    /// When `day_started` fires and `day_number` counts up. The date itself turns at midnight.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    day_start_hour: PhantomVar<f64>,

    /// Real minutes in one game day. 48 is 30 times real time, and 1440 is real time.
    #[export_group(name = "Flow")]
    #[var(get, set)]
    #[export(range = (0.1, 1440.0, 0.1, or_greater, exp, suffix = "min"))]
    day_length_minutes: PhantomVar<f64>,
    /// Multiplies the flow of time. Below 0, time runs backwards. With `day_length_minutes` and
    /// `night_speed`, it may come to at most 1,000 game days a real second.
    #[var(get, set)]
    #[export(range = (-10.0, 10.0, 0.01, or_greater, or_less, suffix = "×"))]
    speed: PhantomVar<f64>,
    /// A further multiplier from sunset to sunrise. 3 makes nights a third as long.
    #[var(get, set)]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "×"))]
    night_speed: PhantomVar<f64>,
    /// Stops the automatic flow. `advance` and setting the time still work, which suits a
    /// turn-based game.
    #[var(get, set)]
    #[export]
    paused: PhantomVar<bool>,
    /// For an `AnimationPlayer` or a `Tween`. Raising it passes that many hours, with every signal.
    /// Lowering it moves nothing, so an animation can play again. In the editor it previews the
    /// time so many hours ahead. It is never saved.
    #[var(get, set, hint = RANGE, hint_string = "0,24,0.01,or_greater,suffix:h", usage_flags = [EDITOR])]
    timeline_hours: PhantomVar<f64>,
    /// Shows the machine's time, in this node's zone, while the game runs. After a sleep of up to
    /// 366 days, the missed events fire in order. A clock set back by up to a minute is waited
    /// for. Any other change is a jump.
    #[var(get, set)]
    #[export]
    follow_system_clock: PhantomVar<bool>,
    /// Lets time flow in the editor. Saving, or turning this off, goes back to the time last set.
    #[var(get, set)]
    #[export]
    run_in_editor: PhantomVar<bool>,
    /// Keeps every peer's clock with the multiplayer authority's. Turn it on for all of them.
    /// Only the authority can then change the time, the flow and the place.
    #[var(set)]
    #[export]
    multiplayer_sync: bool,

    /// North of the equator. Negative is south.
    #[export_group(name = "Place")]
    #[var(get, set)]
    #[export(range = (-90.0, 90.0, 0.0001, degrees))]
    latitude: PhantomVar<f64>,
    /// East of Greenwich. Negative is west. Set the zone to match, or noon falls at an odd hour.
    #[var(get, set)]
    #[export(range = (-180.0, 180.0, 0.0001, degrees))]
    longitude: PhantomVar<f64>,
    /// Hours that the clock is ahead of UTC. Changing it keeps the clock's reading.
    #[var(get, set)]
    #[export(range = (-12.0, 14.0, 0.25, suffix = "h"))]
    utc_offset: PhantomVar<f64>,
    /// An IANA name such as `Europe/Berlin`. It overrides `utc_offset` and brings daylight saving.
    #[var(get, set)]
    #[export]
    time_zone: PhantomVar<GString>,
    /// Turns north clockwise in the scene, seen from above. At 0, north is -Z.
    #[var(get, set)]
    #[export(range = (-180.0, 180.0, 0.1, or_greater, or_less, degrees))]
    north_degrees: PhantomVar<f64>,
    /// Makes the sun rise and set at `fixed_sunrise_hour` and `fixed_sunset_hour`, all year.
    #[var(get, set)]
    #[export]
    fixed_daylight: PhantomVar<bool>,
    /// When the sun rises under `fixed_daylight`.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    fixed_sunrise_hour: PhantomVar<f64>,
    /// When the sun sets under `fixed_daylight`. It may be past midnight.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    fixed_sunset_hour: PhantomVar<f64>,

    /// What the node drives: `SCENE_3D`, `SCENE_2D`, or `SCENE_NONE` for a clock alone.
    #[export_group(name = "Scene")]
    #[var(get, set, hint = ENUM, hint_string = "3D,2D,None", usage_flags = [DEFAULT])]
    scene_mode: PhantomVar<i64>,
    /// Shows the addon's sky in place of the environment's own sky or colour, which stays in the
    /// scene untouched. It also reaches cameras that have an environment of their own. A node
    /// added in the editor starts with it on.
    #[var(get, set)]
    #[export]
    replace_sky: PhantomVar<bool>,
    /// Makes each `LightmapGI` dim and brighten with the daylight, baked lamps included. A node
    /// added in the editor starts with it on.
    #[var(get, set)]
    #[export]
    dim_baked_light: PhantomVar<bool>,
    /// Captures each `ReflectionProbe` that updates once again, when the light has visibly changed.
    #[var(get, set)]
    #[export]
    refresh_probes: PhantomVar<bool>,
    /// In 2D, also tints the canvas layers behind the world, such as a `ParallaxBackground`, and
    /// the window's clear colour. A node added in the editor starts with it on.
    #[var(get, set)]
    #[export]
    tint_backdrops: PhantomVar<bool>,
    /// The light to turn into the sun. Left empty, the node takes the scene's own, or makes an
    /// unsaved one. The light's energy and colour count as those of a sun overhead.
    #[var(get, set)]
    #[export]
    sun_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The light to turn into the moon. Left empty, the node takes one with "moon" in its name,
    /// or makes an unsaved one. The light's energy multiplies the moon's.
    #[var(get, set)]
    #[export]
    moon_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The environment to give a sky, ambient light and fog. Left empty, the node takes the
    /// scene's own, or makes an unsaved one.
    #[var(get, set)]
    #[export]
    world_environment: PhantomVar<Option<Gd<WorldEnvironment>>>,
    /// Above 0, the lights turn in steps of this size, so that shadow edges hold still between.
    #[var(get, set)]
    #[export(range = (0.0, 5.0, 0.01, or_greater, degrees))]
    light_step_degrees: PhantomVar<f64>,

    /// From a clear sky, at 0, to a closed grey one, at 1. It is cheap enough to tween.
    #[export_group(name = "Sky")]
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_cover: PhantomVar<f64>,
    /// Picks the clouds. The same seed, wind and time always give the same sky.
    #[var(get, set)]
    #[export]
    cloud_seed: PhantomVar<i64>,
    /// How far the light dims while a single cloud crosses the sun. Set it to 0 if your ground
    /// draws cloud shadows itself.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_dimming: PhantomVar<f64>,
    /// How the clouds move along X and Z, in kilometres a game hour, up to 1,000. It is saved and
    /// synced with the clock, and the clouds don't jump when a running game changes it.
    #[var(get, set)]
    #[export]
    wind: PhantomVar<Vector2>,
    /// The least light at night, from nearly black, at 0, to a bright dusk, at 1.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    night_brightness: PhantomVar<f64>,
    /// Replaces the true moon with a full one that rises at every sunset.
    #[var(get, set)]
    #[export]
    moon_every_night: PhantomVar<bool>,
    /// At 1, the sun, the moon and the fog are gone, and the ambient light is the style's
    /// `indoor_color` at any hour. Tween it on the way into a house or a cave.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    indoor_blend: PhantomVar<f64>,
    /// The look of the sky. Left empty, it is Earth's. `blend_to_style` changes it slowly.
    #[var(get, set)]
    #[export]
    sky_style: PhantomVar<Option<Gd<SkyStyle>>>,
    /// Materials to feed with the sky's data: the addon's water, and any shader of yours that
    /// includes one of its files or declares a `day_night_*` uniform.
    #[var(get, set)]
    #[export]
    sky_materials: PhantomVar<Materials>,
    /// Keeps the global shader uniforms `day_night_sun_direction`, `day_night_daylight`,
    /// `day_night_season` and `day_night_season_progress` current. In the editor, turning it on
    /// adds them to the project's settings.
    #[var(get, set)]
    #[export]
    shader_globals: PhantomVar<bool>,

    /// Unix time. With a `calendar`, the seconds since year 1 began. Setting it is a jump.
    #[var(get, set)]
    total_seconds: PhantomVar<f64>,
    /// The hour, from 0. Read only.
    #[var(get, no_set)]
    hour: PhantomVar<i64>,
    /// The minute, from 0. Read only.
    #[var(get, no_set)]
    minute: PhantomVar<i64>,
    /// The second, from 0. Read only.
    #[var(get, no_set)]
    second: PhantomVar<i64>,
    /// The day of the week, from 0, which is Sunday in the Gregorian calendar. Read only.
    #[var(get, no_set)]
    weekday: PhantomVar<i64>,
    /// The day of the year, from 1. Read only.
    #[var(get, no_set)]
    day_of_year: PhantomVar<i64>,
    /// Counts up by one at `day_start_hour`. Day 1 is the first of year 1 in a `calendar`, and
    /// 1970-01-01 without one. Read only.
    #[var(get, no_set)]
    day_number: PhantomVar<i64>,
    /// The season, from 0. Gregorian seasons go by month: March to May is `SEASON_SPRING` north of
    /// the equator and `SEASON_AUTUMN` south of it. Read only.
    #[var(get, no_set)]
    season: PhantomVar<i64>,
    /// How much of the season has gone, from 0 to just under 1. Read only.
    #[var(get, no_set)]
    season_progress: PhantomVar<f64>,

    // The Create New Node dialog gives such a property a new object. Nothing else sets it.
    #[var(get = _get_editor_creation, set = _set_editor_creation, hint = RESOURCE_TYPE, hint_string = "RefCounted", usage_flags = [EDITOR_INSTANTIATE_OBJECT])]
    _editor_creation: PhantomVar<Option<Gd<RefCounted>>>,

    #[init(val = set_up(base.to_init_gd()))]
    runtime: Arc<Runtime>,
    base: Base<Node>,
}

fn set_up(mut node: Gd<Node>) -> Arc<Runtime> {
    let runtime = Arc::new(Runtime::new(node.instance_id()));
    node.set_physics_process(true);
    Ticker::attach(&mut node);
    if runtime.owner.in_editor() {
        EditorWatch::attach(&mut node);
    }
    runtime
}

#[godot_api]
impl INode for DayNightCycle {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        inspector::warnings(&self.runtime).iter().map(GString::from).collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspector::fit_hint(&self.runtime, property);
    }
}

impl Drop for DayNightCycle {
    /// Leaving the tree has done this already, except in a hot reload.
    fn drop(&mut self) {
        self.runtime.exit_tree();
    }
}

#[godot_dyn]
impl HasRuntime for DayNightCycle {
    fn runtime(&self) -> Arc<Runtime> {
        self.runtime.clone()
    }
}

impl DayNightCycle {
    fn read<T>(&self, query: impl FnOnce(&Cycle) -> T) -> T {
        self.runtime.read(query)
    }

    fn read_now<T>(&self, query: impl FnOnce(Reading) -> T) -> T {
        self.read(|cycle| query(cycle.now()))
    }

    fn view_settings(&self) -> ViewSettings {
        self.runtime.scene.with_view(|view| view.settings())
    }
}
