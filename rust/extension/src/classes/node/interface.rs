//! The node's constants, signals and property accessors, which `godot` requires in one block.

use std::sync::atomic::Ordering;

use cycle::{Cycle, Phase};
use godot::classes::{DirectionalLight3D, ShaderMaterial, WorldEnvironment};
use godot::prelude::*;

use super::setters::{self, set};
use super::{__godot_DayNightCycle_Funcs, DayNightCycle};
use crate::classes::calendar::GameCalendar;
use crate::classes::receiver::Receiver;
use crate::classes::style::SkyStyle;
use crate::convert::any_list::AnyList;
use crate::convert::decimal;
use crate::drivers::{SceneMode, WorldRole};
use crate::runtime::MigratedFlag;

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl DayNightCycle {
    /// A `scene_mode`: the node controls the sun, the moon and the environment of a 3D world.
    #[constant] const SCENE_3D: i64 = SceneMode::Spatial as i64;
    /// A `scene_mode` for a 2D game: the node controls a `CanvasModulate` and a
    /// `DirectionalLight2D`.
    #[constant] const SCENE_2D: i64 = SceneMode::Canvas as i64;
    /// A `scene_mode`: the node is only a clock, and controls no lights. You can still ask it about
    /// the sun, the moon and the sky.
    #[constant] const SCENE_NONE: i64 = SceneMode::None as i64;

    /// A `sky_quality`: plainer clouds and hills, for phones and browsers.
    #[constant] pub(super) const QUALITY_LOW: i64 = 0;
    /// A `sky_quality`: all detail.
    #[constant] pub(super) const QUALITY_HIGH: i64 = 1;

    /// A day phase: the sun is more than 6 degrees below the horizon.
    #[constant] const PHASE_NIGHT: i64 = Phase::Night as i64;
    /// A day phase: twilight before sunrise.
    #[constant] const PHASE_DAWN: i64 = Phase::Dawn as i64;
    /// A day phase: from sunrise to sunset.
    #[constant] const PHASE_DAY: i64 = Phase::Day as i64;
    /// A day phase: twilight after sunset.
    #[constant] const PHASE_DUSK: i64 = Phase::Dusk as i64;

    /// The first `season` of the Gregorian calendar and of the presets.
    #[constant] const SEASON_SPRING: i64 = 0;
    /// The second `season` of the Gregorian calendar and of the presets.
    #[constant] const SEASON_SUMMER: i64 = 1;
    /// The third `season` of the Gregorian calendar and of the presets.
    #[constant] const SEASON_AUTUMN: i64 = 2;
    /// The fourth `season` of the Gregorian calendar and of the presets.
    #[constant] const SEASON_WINTER: i64 = 3;

    /// The clock shows a new minute. Also emitted for a jump to another minute, hour or date, and
    /// on the first tick.
    #[signal] fn minute_changed(hour: i64, minute: i64);
    /// The clock shows a new hour. Also emitted for a jump to another hour or date, and on the
    /// first tick.
    #[signal] fn hour_changed(hour: i64);
    /// The date has changed. Also emitted for a jump to another date, and on the first tick. For
    /// something that must happen once a day, use `day_started`.
    #[signal] fn date_changed(year: i64, month: i64, day: i64);
    /// The season has changed. Also emitted for a jump to another season, and on the first tick.
    #[signal] fn season_changed(season: i64);
    /// The year has changed. Also emitted for a jump to another year, and on the first tick.
    #[signal] fn year_changed(year: i64);
    /// The day phase has changed. Also emitted for a jump to another phase, and on the first tick.
    #[signal] fn day_phase_changed(phase: i64);
    /// Time has passed forward through `day_start_hour`. Never emitted for a jump or a load.
    #[signal] fn day_started(day_number: i64);
    /// Time has passed forward into the first day of a festival, at midnight. Never emitted for a jump or
    /// a load.
    #[signal] fn festival_started(name: GString);
    /// Time has passed forward through sunrise. Never emitted for a jump or a load.
    #[signal] fn sun_rose();
    /// Time has passed forward through sunset. Never emitted for a jump or a load.
    #[signal] fn sun_set();
    /// Time has passed forward through an alarm's time. Never emitted for a jump or a load.
    #[signal] fn alarm_fired(id: GString);
    /// The time was set or loaded. The arguments are the values of `total_seconds` before and
    /// after.
    #[signal] fn time_jumped(from_seconds: f64, to_seconds: f64);
    /// A fast-forward has ended. `reached_target` is `false` if `interrupt`, a jump or another
    /// fast-forward ended it early.
    #[signal] fn fast_forward_finished(reached_target: bool);
    /// A setting has changed, on this node or on the server: the calendar, the pause, a speed, a
    /// Place property, `day_start_hour`, `wind` or `moon_every_night`. Also emitted when the node
    /// starts or stops following the system clock or a server. It is emitted only while the node is
    /// in the tree, and not for a change that a handler of this signal makes.
    #[signal] fn settings_changed();
    /// The weather has become another kind, such as `DayNightWeather.RAIN`, or `NONE` if that node
    /// was removed. It comes after the other signals of its moment, and never without that node.
    #[signal] fn weather_changed(kind: i64);

    #[func] pub(super) fn get_calendar(&self) -> Option<Gd<GameCalendar>> { GameCalendar::of(&self.runtime) }
    #[func(gd_self)] pub(super) fn set_calendar(this: impl Receiver<Self>, calendar: Option<Gd<GameCalendar>>) { set(this, "calendar").swap_calendar(calendar) }
    #[func] pub(super) fn get_year(&self) -> i64 { self.read(Cycle::stored_date).year }
    #[func(gd_self)] pub(super) fn set_year(this: impl Receiver<Self>, year: i64) { set(this, "year").change(|it| it.set_year(year)) }
    #[func] pub(super) fn get_month(&self) -> i64 { self.read(Cycle::stored_date).month }
    #[func(gd_self)] pub(super) fn set_month(this: impl Receiver<Self>, month: i64) { set(this, "month").change(|it| it.set_month(month)) }
    #[func] pub(super) fn get_day(&self) -> i64 { self.read(Cycle::stored_date).day }
    #[func(gd_self)] pub(super) fn set_day(this: impl Receiver<Self>, day: i64) { set(this, "day").change(|it| it.set_day(day)) }
    #[func] pub(super) fn get_time_of_day(&self) -> f64 { self.read(Cycle::stored_time_of_day) }
    #[func(gd_self)] pub(super) fn set_time_of_day(this: impl Receiver<Self>, hours: f64) { set(this, "time_of_day").change(|it| it.set_time_of_day(hours)) }
    #[func] pub(super) fn get_day_start_hour(&self) -> f64 { self.read(|it| it.place().day_start_hour) }
    #[func(gd_self)] pub(super) fn set_day_start_hour(this: impl Receiver<Self>, hour: f64) { set(this, "day_start_hour").change_place(|it| it.day_start_hour = hour) }
    #[func] pub(super) fn get_total_seconds(&self) -> f64 { self.read(Cycle::instant).seconds() }
    #[func(gd_self)] pub(super) fn set_total_seconds(this: impl Receiver<Self>, seconds: f64) { set(this, "total_seconds").change(|it| it.set_total_seconds(seconds)) }
    #[func] pub(super) fn get_hour(&self) -> i64 { self.read_now(|it| it.time()).hour }
    #[func] pub(super) fn get_minute(&self) -> i64 { self.read_now(|it| it.time()).minute }
    #[func] pub(super) fn get_second(&self) -> i64 { self.read_now(|it| it.time()).second }
    #[func] pub(super) fn get_weekday(&self) -> i64 { self.read_now(|it| it.weekday()) }
    #[func] pub(super) fn get_day_of_year(&self) -> i64 { self.read_now(|it| it.day_of_year()) }
    #[func] pub(super) fn get_day_number(&self) -> i64 { self.read_now(|it| it.day_number()) }
    #[func] pub(super) fn get_season(&self) -> i64 { self.read_now(|it| it.season()) }
    #[func] pub(super) fn get_season_progress(&self) -> f64 { self.read_now(|it| it.season_progress()) }

    #[func] pub(super) fn get_day_length_minutes(&self) -> f64 { self.read(Cycle::flow).day_length_minutes }
    #[func(gd_self)] pub(super) fn set_day_length_minutes(this: impl Receiver<Self>, minutes: f64) { set(this, "day_length_minutes").change_flow(|it| it.day_length_minutes = minutes) }
    #[func] pub(super) fn get_speed(&self) -> f64 { self.read(Cycle::flow).speed }
    #[func(gd_self)] pub(super) fn set_speed(this: impl Receiver<Self>, speed: f64) { set(this, "speed").change_flow(|it| it.speed = speed) }
    #[func] pub(super) fn get_night_speed(&self) -> f64 { self.read(Cycle::flow).night_speed }
    #[func(gd_self)] pub(super) fn set_night_speed(this: impl Receiver<Self>, speed: f64) { set(this, "night_speed").change_flow(|it| it.night_speed = speed) }
    #[func] pub(super) fn get_twilight_speed(&self) -> f64 { self.read(Cycle::flow).twilight_speed }
    #[func(gd_self)] pub(super) fn set_twilight_speed(this: impl Receiver<Self>, speed: f64) { set(this, "twilight_speed").change_flow(|it| it.twilight_speed = speed) }
    #[func] pub(super) fn get_paused(&self) -> bool { self.read(Cycle::flow).paused }
    #[func(gd_self)] pub(super) fn set_paused(this: impl Receiver<Self>, paused: bool) { set(this, "paused").change_flow(|it| it.paused = paused) }
    #[func] pub(super) fn get_timeline_hours(&self) -> f64 { self.read(Cycle::timeline_hours) }
    #[func(gd_self)] pub(super) fn set_timeline_hours(this: impl Receiver<Self>, hours: f64) { set(this, "timeline_hours").change(|it| it.set_timeline_hours(hours)) }
    #[func] pub(super) fn get_follow_system_clock(&self) -> bool { self.read(Cycle::follows_system_clock) }
    #[func(gd_self)] pub(super) fn set_follow_system_clock(this: impl Receiver<Self>, follows: bool) { set(this, "follow_system_clock").change_follow_system_clock(follows) }
    #[func] pub(super) fn get_run_in_editor(&self) -> bool { self.runtime.clock.with(|it| it.run_in_editor) }
    #[func(gd_self)] pub(super) fn set_run_in_editor(this: impl Receiver<Self>, runs: bool) { set(this, "run_in_editor").change_run_in_editor(runs) }
    #[func] pub(super) fn get_multiplayer_sync(&self) -> bool { self.is_syncing.load(Ordering::Relaxed) }
    #[func(gd_self)] pub(super) fn set_multiplayer_sync(this: impl Receiver<Self>, syncs: bool) { set(this, "multiplayer_sync").change_multiplayer_sync(syncs) }
    #[func] pub(super) fn get_sync_alarms(&self) -> bool { self.runtime.with_peer(|peer, _| peer.options()).shares_alarms }
    #[func(gd_self)] pub(super) fn set_sync_alarms(this: impl Receiver<Self>, is_on: bool) { set(this, "sync_alarms").change_sync_options(|it| it.shares_alarms = is_on) }
    #[func] pub(super) fn get_sync_message_bytes(&self) -> i64 { self.runtime.with_peer(|peer, _| peer.options()).message_bytes }
    #[func(gd_self)] pub(super) fn set_sync_message_bytes(this: impl Receiver<Self>, bytes: i64) { set(this, "sync_message_bytes").change_sync_options(|it| it.message_bytes = bytes) }

    #[func] pub(super) fn get_latitude(&self) -> f64 { self.read(|it| it.place().latitude) }
    #[func(gd_self)] pub(super) fn set_latitude(this: impl Receiver<Self>, degrees: f64) { set(this, "latitude").change_place(|it| it.latitude = degrees) }
    #[func] pub(super) fn get_longitude(&self) -> f64 { self.read(|it| it.place().longitude) }
    #[func(gd_self)] pub(super) fn set_longitude(this: impl Receiver<Self>, degrees: f64) { set(this, "longitude").change_place(|it| it.longitude = degrees) }
    #[func] pub(super) fn get_utc_offset(&self) -> f64 { self.read(|it| it.place().utc_offset) }
    #[func(gd_self)] pub(super) fn set_utc_offset(this: impl Receiver<Self>, hours: f64) { set(this, "utc_offset").change_place(|it| it.utc_offset = hours) }
    #[func] pub(super) fn get_time_zone(&self) -> GString { self.read(|it| GString::from(&it.place().time_zone)) }
    #[func(gd_self)] pub(super) fn set_time_zone(this: impl Receiver<Self>, name: GString) { set(this, "time_zone").change_place(|it| it.time_zone = name.into()) }
    #[func] pub(super) fn get_north_degrees(&self) -> f64 { self.read(|it| it.place().north_degrees) }
    #[func(gd_self)] pub(super) fn set_north_degrees(this: impl Receiver<Self>, degrees: f64) { set(this, "north_degrees").change_place(|it| it.north_degrees = degrees) }
    #[func] pub(super) fn get_fixed_daylight(&self) -> bool { self.read(|it| it.place().fixed_daylight) }
    #[func(gd_self)] pub(super) fn set_fixed_daylight(this: impl Receiver<Self>, fixed: bool) { set(this, "fixed_daylight").change_place(|it| it.fixed_daylight = fixed) }
    #[func] pub(super) fn get_fixed_sunrise_hour(&self) -> f64 { self.read(|it| it.place().fixed_sunrise_hour) }
    #[func(gd_self)] pub(super) fn set_fixed_sunrise_hour(this: impl Receiver<Self>, hour: f64) { set(this, "fixed_sunrise_hour").change_place(|it| it.fixed_sunrise_hour = hour) }
    #[func] pub(super) fn get_fixed_sunset_hour(&self) -> f64 { self.read(|it| it.place().fixed_sunset_hour) }
    #[func(gd_self)] pub(super) fn set_fixed_sunset_hour(this: impl Receiver<Self>, hour: f64) { set(this, "fixed_sunset_hour").change_place(|it| it.fixed_sunset_hour = hour) }

    #[func] pub(super) fn get_scene_mode(&self) -> i64 { self.runtime.scene.settings().mode as i64 }
    #[func(gd_self)] pub(super) fn set_scene_mode(this: impl Receiver<Self>, mode: i64) { set(this, "scene_mode").change_scene(|it| it.set_mode(mode)) }
    #[func] pub(super) fn get_replace_sky(&self) -> bool { self.runtime.migrated_flag(MigratedFlag::ReplaceSky) }
    #[func(gd_self)] pub(super) fn set_replace_sky(this: impl Receiver<Self>, is_on: bool) { set(this, "replace_sky").runtime.set_migrated_flag(MigratedFlag::ReplaceSky, is_on) }
    #[func] pub(super) fn get_dim_baked_light(&self) -> bool { self.runtime.migrated_flag(MigratedFlag::DimBakedLight) }
    #[func(gd_self)] pub(super) fn set_dim_baked_light(this: impl Receiver<Self>, is_on: bool) { set(this, "dim_baked_light").runtime.set_migrated_flag(MigratedFlag::DimBakedLight, is_on) }
    #[func] pub(super) fn get_refresh_probes(&self) -> bool { self.runtime.scene.settings().refresh_probes }
    #[func(gd_self)] pub(super) fn set_refresh_probes(this: impl Receiver<Self>, is_on: bool) { set(this, "refresh_probes").edit_scene(|it| it.refresh_probes = is_on) }
    #[func] pub(super) fn get_tint_backdrops(&self) -> bool { self.runtime.migrated_flag(MigratedFlag::TintBackdrops) }
    #[func(gd_self)] pub(super) fn set_tint_backdrops(this: impl Receiver<Self>, is_on: bool) { set(this, "tint_backdrops").runtime.set_migrated_flag(MigratedFlag::TintBackdrops, is_on) }
    #[func] pub(super) fn get_sun_light(&self) -> Option<Gd<DirectionalLight3D>> { self.assigned(WorldRole::Sun) }
    #[func(gd_self)] pub(super) fn set_sun_light(this: impl Receiver<Self>, light: Option<Gd<DirectionalLight3D>>) { set(this, "sun_light").assign(WorldRole::Sun, light) }
    #[func] pub(super) fn get_moon_light(&self) -> Option<Gd<DirectionalLight3D>> { self.assigned(WorldRole::Moon) }
    #[func(gd_self)] pub(super) fn set_moon_light(this: impl Receiver<Self>, light: Option<Gd<DirectionalLight3D>>) { set(this, "moon_light").assign(WorldRole::Moon, light) }
    #[func] pub(super) fn get_world_environment(&self) -> Option<Gd<WorldEnvironment>> { self.assigned(WorldRole::Environment) }
    #[func(gd_self)] pub(super) fn set_world_environment(this: impl Receiver<Self>, node: Option<Gd<WorldEnvironment>>) { set(this, "world_environment").assign(WorldRole::Environment, node) }
    #[func] pub(super) fn get_light_step_degrees(&self) -> f64 { self.runtime.scene.settings().light_step_degrees }
    #[func(gd_self)] pub(super) fn set_light_step_degrees(this: impl Receiver<Self>, degrees: f64) { set(this, "light_step_degrees").change_scene(|it| it.set_light_step(degrees)) }

    #[func] pub(super) fn get_cloud_cover(&self) -> f64 { decimal(self.read(Cycle::cloud_settings).cloud_cover) }
    #[func(gd_self)] pub(super) fn set_cloud_cover(this: impl Receiver<Self>, share: f64) { set(this, "cloud_cover").change_clouds(|it| it.cloud_cover = share as f32) }
    #[func] pub(super) fn get_night_brightness(&self) -> f64 { decimal(self.view_settings().night_brightness) }
    #[func(gd_self)] pub(super) fn set_night_brightness(this: impl Receiver<Self>, share: f64) { set(this, "night_brightness").change_view(|it| it.night_brightness = share as f32) }
    #[func] pub(super) fn get_indoor_blend(&self) -> f64 { decimal(self.view_settings().indoor_blend) }
    #[func(gd_self)] pub(super) fn set_indoor_blend(this: impl Receiver<Self>, share: f64) { set(this, "indoor_blend").change_view(|it| it.indoor_blend = share as f32) }
    #[func] pub(super) fn get_cloud_seed(&self) -> i64 { self.read(Cycle::cloud_settings).cloud_seed }
    #[func(gd_self)] pub(super) fn set_cloud_seed(this: impl Receiver<Self>, seed: i64) { set(this, "cloud_seed").change_clouds(|it| it.cloud_seed = seed) }
    #[func] pub(super) fn get_save_and_sync_clouds(&self) -> bool { self.runtime.migrated_flag(MigratedFlag::SaveAndSyncClouds) }
    #[func(gd_self)] pub(super) fn set_save_and_sync_clouds(this: impl Receiver<Self>, is_on: bool) { set(this, "save_and_sync_clouds").runtime.set_migrated_flag(MigratedFlag::SaveAndSyncClouds, is_on) }
    #[func] pub(super) fn get_sky_quality(&self) -> i64 { if self.view_settings().is_low_quality { Self::QUALITY_LOW } else { Self::QUALITY_HIGH } }
    #[func(gd_self)] pub(super) fn set_sky_quality(this: impl Receiver<Self>, quality: i64) { set(this, "sky_quality").change_sky_quality(quality) }
    #[func] pub(super) fn get_cloud_parallax(&self) -> f64 { decimal(self.view_settings().cloud_parallax) }
    #[func(gd_self)] pub(super) fn set_cloud_parallax(this: impl Receiver<Self>, factor: f64) { set(this, "cloud_parallax").change_view(|it| it.cloud_parallax = factor as f32) }
    #[func] pub(super) fn get_cloud_shadows(&self) -> bool { self.runtime.scene.settings().cloud_shadows }
    #[func(gd_self)] pub(super) fn set_cloud_shadows(this: impl Receiver<Self>, is_on: bool) { set(this, "cloud_shadows").edit_scene(|it| it.cloud_shadows = is_on) }
    #[func] pub(super) fn get_cloud_shadow_scale(&self) -> f64 { decimal(self.view_settings().cloud_shadow_scale) }
    #[func(gd_self)] pub(super) fn set_cloud_shadow_scale(this: impl Receiver<Self>, scale: f64) { set(this, "cloud_shadow_scale").change_view(|it| it.cloud_shadow_scale = scale as f32) }
    #[func] pub(super) fn get_cloud_dimming(&self) -> f64 { decimal(self.view_settings().cloud_dimming) }
    #[func(gd_self)] pub(super) fn set_cloud_dimming(this: impl Receiver<Self>, share: f64) { set(this, "cloud_dimming").change_view(|it| it.cloud_dimming = share as f32) }
    #[func] pub(super) fn get_wind(&self) -> Vector2 { Vector2::from_array(self.read(Cycle::cloud_settings).wind.velocity.as_vec2().into()) }
    #[func(gd_self)] pub(super) fn set_wind(this: impl Receiver<Self>, velocity: Vector2) { set(this, "wind").adjust(|it| it.set_wind(velocity.to_array().map(f64::from).into())) }
    #[func] pub(super) fn get_moon_every_night(&self) -> bool { self.read(|it| it.almanac().moon_settings().is_full_every_night) }
    #[func(gd_self)] pub(super) fn set_moon_every_night(this: impl Receiver<Self>, is_on: bool) { set(this, "moon_every_night").change(|it| it.change_moon(|moon| moon.is_full_every_night = is_on)) }
    #[func] pub(super) fn get_sky_style(&self) -> Option<Gd<SkyStyle>> { self.runtime.scene.style()?.try_cast().ok() }
    #[func(gd_self)] pub(super) fn set_sky_style(this: impl Receiver<Self>, style: Option<Gd<SkyStyle>>) { setters::blend_to_style(&set(this, "sky_style").runtime, style, 0.0); }
    #[func] pub(super) fn get_sky_materials(&self) -> AnyList<ShaderMaterial> { self.runtime.scene.sky_materials().into() }
    #[func(gd_self)] pub(super) fn set_sky_materials(this: impl Receiver<Self>, materials: AnyList<ShaderMaterial>) { set(this, "sky_materials").change_sky_materials(&materials) }
    #[func] pub(super) fn get_shader_globals(&self) -> bool { self.runtime.scene.settings().shader_globals }
    #[func(gd_self)] pub(super) fn set_shader_globals(this: impl Receiver<Self>, is_on: bool) { set(this, "shader_globals").edit_scene(|it| it.shader_globals = is_on) }

    #[func] pub(super) fn _get_format_version(&self) -> i64 { self.runtime.format_version() }
    #[func(gd_self)] pub(super) fn _set_format_version(this: impl Receiver<Self>, version: i64) { set(this, "_format_version").runtime.set_format_version(version) }
    #[func] pub(super) fn _get_editor_creation(&self) -> Option<Gd<RefCounted>> { None }
    #[func(gd_self)] pub(super) fn _set_editor_creation(this: impl Receiver<Self>, _token: Option<Gd<RefCounted>>) { this.into_gd().bind().runtime.scene.pick_scene_mode_on_entry() }
}
