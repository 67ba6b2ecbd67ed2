//! The node, which passes its work to its [`Runtime`]. This file declares its properties.

mod inspector;
mod interface;
mod methods;
mod replication;
mod setters;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cycle::{Cycle, Reading};
use godot::classes::{DirectionalLight3D, ShaderMaterial, WorldEnvironment};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sky::ViewSettings;

use crate::classes::calendar::GameCalendar;
use crate::classes::internal_nodes::{EditorWatch, Ticker};
use crate::classes::style::SkyStyle;
use crate::convert::any_list::AnyList;
use crate::drivers::WorldRole;
use crate::lock::Lock;
use crate::runtime::{HasRuntime, Runtime};

/// A game's clock and calendar, with a sun, a moon and a sky that follow them.
///
/// Add it to a scene and connect its signals. It updates its clock once in each physics step, which
/// is called a tick. It obeys the tree's pause, `process_mode`, `Engine.time_scale` and
/// `set_physics_process`.
///
/// When time passes, every signal and alarm between the old time and the new time fires. When you
/// set the time, the clock jumps, and skips the events in between. Use the display signals, such as
/// `minute_changed` and `date_changed`, to keep a label up to date: they are also emitted after a
/// jump, and on the first tick. The passage signals (`day_started`, `sun_rose`, `sun_set`,
/// `festival_started` and `alarm_fired`) are emitted exactly once each time that time passes forward
/// through their moment, and never for a jump. Inside a signal handler, every property has its value
/// for the moment of that event. A handler may call anything, but to free this node or its parents it
/// must use `queue_free()`, not `free()`.
///
/// Angles are in degrees. North is -Z and east is +X. A bad value logs one error and changes
/// nothing.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct DayNightCycle {
    // Tells which defaults a scene relies on: see `runtime/stored_format.rs`.
    #[var(get = _get_format_version, set = _set_format_version, usage_flags = [STORAGE])]
    _format_version: PhantomVar<i64>,

    // Scenes store properties in this order, and the calendar decides which dates exist.
    /// An invented calendar. If empty, the node uses the Gregorian calendar and Earth's real sky.
    #[export_group(name = "Date")]
    #[var(get, set)]
    #[export]
    calendar: PhantomVar<Option<Gd<GameCalendar>>>,
    /// The year, from -9998 to 9998.
    #[var(get, set)]
    #[export(range = (-9998.0, 9998.0, 1.0))]
    year: PhantomVar<i64>,
    /// The month, from 1. If the new month is too short for `day`, `day` becomes the month's last
    /// day.
    #[var(get, set)]
    #[export(range = (1.0, 12.0, 1.0))]
    month: PhantomVar<i64>,
    /// The day of the month, from 1.
    #[var(get, set)]
    #[export(range = (1.0, 31.0, 1.0))]
    day: PhantomVar<i64>,
    /// Hours since midnight: 14.5 is 14:30, and 24 is the day's last instant. Setting it makes the
    /// clock jump, so no alarm fires. Use `advance`, `advance_to` or `timeline_hours` to let time
    /// pass.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    time_of_day: PhantomVar<f64>,
    /// The hour at which `day_started` is emitted and `day_number` goes up by one. The date always
    /// changes at midnight.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    day_start_hour: PhantomVar<f64>,

    /// Real minutes in one game day. 48 is 30 times real time, and 1440 is real time.
    #[export_group(name = "Flow")]
    #[var(get, set)]
    #[export(range = (0.1, 1440.0, 0.1, or_greater, exp, suffix = "min"))]
    day_length_minutes: PhantomVar<f64>,
    /// Multiplies the speed of time. Below 0, time runs backwards. Combined with
    /// `day_length_minutes` and the other speeds, the limit is 1,000 game days per real second.
    #[var(get, set)]
    #[export(range = (-10.0, 10.0, 0.01, or_greater, or_less, suffix = "×"))]
    speed: PhantomVar<f64>,
    /// A second speed multiplier, which applies from sunset to sunrise. 3 makes nights a third as
    /// long.
    #[var(get, set)]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "×"))]
    night_speed: PhantomVar<f64>,
    /// A third speed multiplier, which applies while the sun is within 6 degrees of the horizon: in the
    /// golden hour, at dawn and at dusk. 0.25 makes those last four times as long.
    #[var(get, set)]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "×"))]
    twilight_speed: PhantomVar<f64>,
    /// Stops the clock from running by itself. `advance` and setting the time still work, which
    /// suits a turn-based game.
    #[var(get, set)]
    #[export]
    paused: PhantomVar<bool>,
    /// Animate this with an `AnimationPlayer` or a `Tween` to pass time. Raising it passes that
    /// many hours, with every signal. Lowering it doesn't move the clock, so an animation can play
    /// again. In the editor it previews the time that you set plus this many hours. It is never
    /// saved.
    #[var(get, set, hint = RANGE, hint_string = "0,24,0.01,or_greater,suffix:h", usage_flags = [EDITOR])]
    timeline_hours: PhantomVar<f64>,
    /// While the game runs, follows the machine's clock. It shows the machine's local time, with a
    /// sun to match, unless you set `time_zone` or `utc_offset`. For UTC, set `time_zone` to `UTC`. If the
    /// machine's clock gets up to 366 days ahead, as after a laptop's sleep, the missed events fire
    /// in order, over several frames if there are many. If it is set back by up to a minute, the
    /// node waits for it to catch up. Any larger change is a jump.
    #[var(get, set)]
    #[export]
    follow_system_clock: PhantomVar<bool>,
    /// Lets the clock run in the editor. When you save the scene or turn this off, the clock
    /// returns to the time that you last set.
    #[var(get, set)]
    #[export]
    run_in_editor: PhantomVar<bool>,
    /// Keeps every peer's clock in sync with the multiplayer authority's clock. Turn it on for all
    /// peers. Only the authority can then change the time, the pause, the speeds, the wind and the
    /// place.
    #[var(get, set)]
    #[export]
    multiplayer_sync: PhantomVar<bool>,
    /// Gives every client a copy of the server's alarms. If the server goes away, they become the
    /// client's own, so that it can be the new host. Turn it off on the server if they are secret.
    #[var(get, set)]
    #[export]
    sync_alarms: PhantomVar<bool>,
    /// The size of the largest message that a server sends, from 512 to 32,768. More events than
    /// that are sent as several messages.
    #[var(get, set)]
    #[export(range = (512.0, 32768.0, 1.0, suffix = "B"))]
    sync_message_bytes: PhantomVar<i64>,

    /// Degrees north of the equator. Negative is south.
    #[export_group(name = "Place")]
    #[var(get, set)]
    #[export(range = (-90.0, 90.0, 0.0001, degrees))]
    latitude: PhantomVar<f64>,
    /// Degrees east of Greenwich. Negative is west. Set `utc_offset` or `time_zone` to match, or
    /// the sun will be highest at the wrong hour.
    #[var(get, set)]
    #[export(range = (-180.0, 180.0, 0.0001, degrees))]
    longitude: PhantomVar<f64>,
    /// Hours that the clock is ahead of UTC. If you change it, the clock still shows the same time,
    /// and the sun moves instead.
    #[var(get, set)]
    #[export(range = (-12.0, 14.0, 0.25, suffix = "h"))]
    utc_offset: PhantomVar<f64>,
    /// An IANA time zone name such as `Europe/Berlin`. It overrides `utc_offset` and adds daylight
    /// saving time.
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
    /// The hour of sunrise while `fixed_daylight` is on.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    fixed_sunrise_hour: PhantomVar<f64>,
    /// The hour of sunset while `fixed_daylight` is on. Sunset may be after midnight.
    #[var(get, set)]
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    fixed_sunset_hour: PhantomVar<f64>,

    /// What the node controls: `SCENE_3D`, `SCENE_2D`, or `SCENE_NONE` for only the clock.
    #[export_group(name = "Scene")]
    #[var(get, set, hint = ENUM, hint_string = "3D,2D,None", usage_flags = [DEFAULT])]
    scene_mode: PhantomVar<i64>,
    /// Shows the addon's sky in place of the environment's own sky or background colour. Your own
    /// sky stays in the scene unchanged.
    #[var(get, set)]
    #[export]
    replace_sky: PhantomVar<bool>,
    /// Makes each `LightmapGI` dim and brighten with the daylight, including its baked lamps.
    #[var(get, set)]
    #[export]
    dim_baked_light: PhantomVar<bool>,
    /// Captures reflection probes again when the light has visibly changed. It applies to each
    /// `ReflectionProbe` whose update mode is Once.
    #[var(get, set)]
    #[export]
    refresh_probes: PhantomVar<bool>,
    /// In 2D, also tints the canvas layers behind the world, such as a `ParallaxBackground`, and
    /// the window's clear colour.
    #[var(get, set)]
    #[export]
    tint_backdrops: PhantomVar<bool>,
    /// The light to use as the sun. If empty, the node finds a light in the scene, or creates one
    /// that is never saved. Give the light the energy and colour that you want when the sun is
    /// overhead.
    #[var(get, set)]
    #[export]
    sun_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The light to use as the moon. If empty, the node finds a light with "moon" in its name, or
    /// creates one that is never saved. The light's energy multiplies the brightness of the
    /// moonlight.
    #[var(get, set)]
    #[export]
    moon_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The `WorldEnvironment` whose sky, ambient light and fog the node controls. If empty, the
    /// node finds one in the scene, or creates one that is never saved.
    #[var(get, set)]
    #[export]
    world_environment: PhantomVar<Option<Gd<WorldEnvironment>>>,
    /// Above 0, the lights turn in steps of this size, so that shadow edges don't move between
    /// steps.
    #[var(get, set)]
    #[export(range = (0.0, 5.0, 0.01, or_greater, degrees))]
    light_step_degrees: PhantomVar<f64>,

    /// How cloudy it is: 0 is a clear sky, and 1 is a grey sky that is fully covered. Changing it
    /// is fast, so you can tween it.
    #[export_group(name = "Sky")]
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_cover: PhantomVar<f64>,
    /// The random seed for the clouds. The same seed, wind and time always give the same sky.
    #[var(get, set)]
    #[export]
    cloud_seed: PhantomVar<i64>,
    /// Makes `cloud_cover` and `cloud_seed` part of a saved state, and sends them to clients. Only
    /// the authority can then change those two. Turn it off for a peer that should keep its own.
    #[var(get, set)]
    #[export]
    save_and_sync_clouds: PhantomVar<bool>,
    /// In 3D, the shadows of the clouds travel over the level's own materials, in place of
    /// `cloud_dimming`.
    #[var(get, set)]
    #[export]
    cloud_shadows: PhantomVar<bool>,
    /// The size of those shadows, from 0.001 to 10. 1 is true to scale, where one is about a kilometre
    /// wide. Smaller ones move more slowly.
    #[var(get, set)]
    #[export(range = (0.001, 10.0, 0.001, exp, suffix = "×"))]
    cloud_shadow_scale: PhantomVar<f64>,
    /// How much all the light dims while a single cloud crosses the sun, unless `cloud_shadows` is on.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_dimming: PhantomVar<f64>,
    /// How far the clouds shift as the 3D camera travels, up to 100. At 0 they keep their place in
    /// the sky. 1 is true to scale, for clouds 1.5 km up. More suits a small world.
    #[var(get, set)]
    #[export(range = (0.0, 100.0, 0.1, suffix = "×"))]
    cloud_parallax: PhantomVar<f64>,
    /// The clouds' speed along X and Z, in kilometres per game hour, up to 1,000. It is saved and
    /// synced with the clock. Changing it in a running game doesn't make the clouds jump.
    #[var(get, set)]
    #[export]
    wind: PhantomVar<Vector2>,
    /// The minimum brightness at night: 0 is nearly black, and 1 is like a bright dusk.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    night_brightness: PhantomVar<f64>,
    /// Replaces the realistic moon with a full moon that rises at every sunset.
    #[var(get, set)]
    #[export]
    moon_every_night: PhantomVar<bool>,
    /// At 1, sunlight, moonlight and haze are off, and the ambient light is the style's
    /// `indoor_color` at any hour. Tween it when the player enters a house or a cave.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    indoor_blend: PhantomVar<f64>,
    /// The look of the sky. If empty, the sky looks like Earth's. Use `blend_to_style` to change it
    /// gradually.
    #[var(get, set)]
    #[export]
    sky_style: PhantomVar<Option<Gd<SkyStyle>>>,
    /// `QUALITY_HIGH`, or `QUALITY_LOW` for a weak graphics card. It changes only the picture.
    #[var(get, set, hint = ENUM, hint_string = "Low,High", usage_flags = [DEFAULT])]
    sky_quality: PhantomVar<i64>,
    /// More materials to give the sky's data to. The node finds those on the scene's own nodes by
    /// itself, so list only a material that you draw with in another way, such as through the
    /// `RenderingServer`.
    #[var(get, set)]
    #[export]
    sky_materials: PhantomVar<AnyList<ShaderMaterial>>,
    /// Updates the global shader uniforms `day_night_sun_direction`, `day_night_daylight`,
    /// `day_night_season` and `day_night_season_progress`. In the editor, turning it on adds them
    /// to the project's settings.
    #[var(get, set)]
    #[export]
    shader_globals: PhantomVar<bool>,

    /// The time as a Unix timestamp. With a `calendar`, it is the seconds since year 1 began.
    /// Setting it makes the clock jump.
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
    /// The day of the week, from 0. In the Gregorian calendar, 0 is Sunday. It is -1 on a festival that is
    /// outside the week. Read only.
    #[var(get, no_set)]
    weekday: PhantomVar<i64>,
    /// The day of the year, from 1. Read only.
    #[var(get, no_set)]
    day_of_year: PhantomVar<i64>,
    /// Goes up by one at `day_start_hour`. With a `calendar`, day 1 is the first day of year 1.
    /// Without one, it is 1970-01-01. Read only.
    #[var(get, no_set)]
    day_number: PhantomVar<i64>,
    /// The season, from 0. In the Gregorian calendar the month decides it: March to May is
    /// `SEASON_SPRING` north of the equator and `SEASON_AUTUMN` south of it. Read only.
    #[var(get, no_set)]
    season: PhantomVar<i64>,
    /// How much of the season has passed, from 0 to just under 1. Read only.
    #[var(get, no_set)]
    season_progress: PhantomVar<f64>,

    // Only the Create New Node dialog sets a property with this usage flag. That is how the node
    // learns that it was added in the editor, and should pick its `scene_mode`.
    #[var(get = _get_editor_creation, set = _set_editor_creation, hint = RESOURCE_TYPE, hint_string = "RefCounted", usage_flags = [EDITOR_INSTANTIATE_OBJECT])]
    _editor_creation: PhantomVar<Option<Gd<RefCounted>>>,

    #[init(val = set_up(base.to_init_gd()))]
    runtime: Arc<Runtime>,
    is_syncing: AtomicBool,
    clashes: Lock<replication::Clashes>,
    base: Base<Node>,
}

fn set_up(mut node: Gd<Node>) -> Arc<Runtime> {
    let runtime = Arc::new(Runtime::new(&node));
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
    /// Needed only in a hot reload. Otherwise the node did this when it left the tree.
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

    fn assigned<T: GodotClass>(&self, role: WorldRole) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.runtime.scene.settings().assigned[role as usize]?).ok()
    }

    fn view_settings(&self) -> ViewSettings {
        self.runtime.scene.view_settings()
    }
}

pub fn runtime_of_cycle(cycle: &Gd<DayNightCycle>) -> Arc<Runtime> {
    cycle.bind().runtime.clone()
}
