//! Reads the cycle once a frame, and hands the work to the lightning, a picture and the sounds.

use std::sync::{Arc, Weak};

use cycle::weather::Region;
use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use scenery::weather_display::{Lightning, ShownWeather, WeatherWatch};

use super::frame::{DisplayFrame, FrameCount};
use super::observer::Observer;
use super::picture_2d::Picture2d;
use super::picture_3d::Picture3d;
use super::settings::{PictureSettings, SoundSettings};
use super::sounds::Sounds;
use crate::classes::internal_nodes::runtime_of;
use crate::drivers::{SceneMode, volume_registry};
use crate::runtime::Runtime;

/// The weather ahead is looked at on one frame in this many.
const FORECAST_FRAMES: u32 = 64;

/// The signals that a frame has to emit.
pub struct Events {
    pub strike: Option<Vec3>,
    /// Each one's strength.
    pub thunders: Vec<f32>,
}

pub struct Presenter {
    node: Gd<Node>,
    runtime: Weak<Runtime>,
    engine: Gd<Engine>,
    settings: PictureSettings,
    count: FrameCount,
    /// `None` before the first frame.
    shown: Option<ShownSpace>,
    regions: Vec<Region>,
    watch: WeatherWatch,
    expects_drops: bool,
    lightning: Lightning,
    /// Those that a script has asked for since the last frame.
    new_strikes: Vec<Vec3>,
    flash: Vec3,
    /// `None` in the editor, which stays quiet.
    sounds: Option<Sounds>,
}

/// All that belongs to one world or canvas.
struct ShownSpace {
    mode: SceneMode,
    /// `None` in `SCENE_NONE`, and if an export has left the materials out.
    picture: Option<Picture>,
    observer: Observer,
    /// Whether the picture has drawn all its materials once, which needs a camera.
    is_warm: bool,
    /// Whether the last frame had a storm. A new space assumes so.
    was_storm: bool,
}

enum Picture {
    World(Box<Picture3d>),
    Canvas(Box<Picture2d>),
}

impl Presenter {
    /// `node` is the display, whose parent is the weather. `None` if that is no cycle's child.
    pub fn new(node: Gd<Node>) -> Option<Self> {
        let engine = Engine::singleton();
        Some(Self {
            runtime: Arc::downgrade(&runtime_of(&*node.get_parent()?)?),
            sounds: (!engine.is_editor_hint()).then(|| Sounds::new(node.clone())),
            node,
            engine,
            settings: PictureSettings::default(),
            count: FrameCount::default(),
            shown: None,
            regions: Vec::new(),
            watch: WeatherWatch::default(),
            expects_drops: false,
            lightning: Lightning::default(),
            new_strikes: Vec::new(),
            flash: Vec3::ZERO,
        })
    }

    pub fn configure(
        &mut self,
        picture: PictureSettings,
        sound: SoundSettings,
        strikes: Vec<Vec3>,
    ) {
        self.settings = picture;
        self.new_strikes.extend(strikes);
        if let Some(sounds) = &mut self.sounds {
            sounds.configure(sound);
        }
    }

    #[inline]
    pub fn muffling(&self) -> f32 {
        self.sounds.as_ref().map_or(0.0, Sounds::muffling)
    }

    pub fn refresh_roofs(&mut self) {
        if let Some(ShownSpace { picture: Some(Picture::World(picture)), .. }) = &mut self.shown {
            picture.refresh_roofs();
        }
    }

    /// Whether a side view's drops stop above a point.
    pub fn has_roof_over_2d(&self, point: Vec3) -> bool {
        matches!(&self.shown, Some(ShownSpace { picture: Some(Picture::Canvas(it)), .. }) if it.has_roof_over(point))
    }

    /// Returns whether it needs the next physics step too.
    pub fn step_physics(&mut self) -> bool {
        match &mut self.shown {
            Some(ShownSpace { picture: Some(Picture::Canvas(picture)), observer, .. }) => {
                picture.step_physics(observer)
            }
            _ => false,
        }
    }

    #[inline]
    pub fn show_frame(&mut self, delta_seconds: f32) -> Option<Events> {
        let runtime = self.runtime.upgrade()?;
        self.follow_space(&runtime);
        let count = self.count.next();
        self.follow_observer(&runtime, count);
        if !self.lightning.is_at_rest() {
            self.lightning.pass_time(real_seconds(&self.engine, delta_seconds));
        }
        let (weather, strike) = self.read_cycle(&runtime, count)?;
        let thunders: Vec<f32> = std::iter::from_fn(|| self.lightning.take_thunder()).collect();
        self.draw_and_play(&runtime, (count, delta_seconds), weather, &thunders);
        // At a time scale of 0, a flash would never end.
        let flashes = self.settings.flashes && delta_seconds > 0.0;
        let picture = self.shown.as_ref().and_then(|it| it.picture.as_ref());
        let strength = if flashes { picture.map_or(1.0, Picture::exposure) } else { 0.0 };
        let flash = self.lightning.flash() * strength;
        self.show_flash(flash, &runtime);
        (strike.is_some() || !thunders.is_empty()).then_some(Events { strike, thunders })
    }

    /// Finds the climates at the observer, and how far off a script's new strikes are.
    #[inline]
    fn follow_observer(&mut self, runtime: &Runtime, count: FrameCount) {
        let Some(ShownSpace { observer, was_storm, .. }) = &mut self.shown else { return };
        observer.begin_frame(&self.settings, count);
        // Calm weather in a level without volumes needs no position, and so no call to the engine.
        let has_volumes = volume_registry::with(observer.space, |_| ()).is_some();
        let has_lightning = !self.lightning.is_at_rest() || !self.new_strikes.is_empty();
        if has_volumes || has_lightning || *was_storm {
            observer.locate(runtime);
        }
        self.regions.clear();
        if has_volumes {
            let position = observer.position;
            volume_registry::with(observer.space, |it| it.regions_at(position, &mut self.regions));
        }
        for position in self.new_strikes.drain(..) {
            self.lightning.strike(position, observer.land(), observer.position);
        }
    }

    /// The weather at the observer, and where the storm has struck since the last frame.
    #[inline]
    fn read_cycle(
        &mut self,
        runtime: &Runtime,
        count: FrameCount,
    ) -> Option<(ShownWeather, Option<Vec3>)> {
        let ShownSpace { picture, observer, was_storm, .. } = self.shown.as_mut()?;
        let has_roofs = matches!(picture, Some(Picture::World(it)) if it.has_roofs());
        runtime.read(|cycle| {
            let weather = self.watch.follow(cycle, &self.regions);
            if weather.density > 0.0 {
                self.expects_drops = false;
            } else if has_roofs && count.is_every(FORECAST_FRAMES) {
                self.expects_drops = self.watch.expects_drops(cycle);
            }
            let had_storm = std::mem::replace(was_storm, weather.is_storm);
            let place = (observer.land(), observer.position);
            Some((weather, self.lightning.follow_storm(cycle, &self.regions, had_storm, place)))
        })
    }

    #[inline]
    fn draw_and_play(
        &mut self,
        runtime: &Runtime,
        (count, delta_seconds): (FrameCount, f32),
        weather: ShownWeather,
        thunders: &[f32],
    ) {
        let Some(ShownSpace { picture: Some(picture), observer, is_warm, .. }) = &mut self.shown
        else {
            return;
        };
        let sky = runtime.scene.view_settings();
        let frame = DisplayFrame {
            count,
            delta_seconds,
            weather,
            expects_drops: self.expects_drops,
            bolt: self.lightning.shining_bolt(),
            flashes: self.settings.flashes,
            drop_amount: self.settings.drop_amount,
            covers_surfaces: self.settings.covers_surfaces,
            indoor_share: sky.indoor_blend,
            is_low_quality: sky.is_low_quality,
            is_heard: self.sounds.as_mut().is_some_and(|it| it.aim_at(&weather, thunders)),
            is_warming_up: !*is_warm && count.is_poll() && observer.is_drawn(runtime),
        };
        *is_warm |= frame.is_warming_up;
        match picture {
            Picture::World(picture) => picture.show(&frame, observer, runtime),
            Picture::Canvas(picture) => picture.show(&frame, observer, runtime),
        }
        if let Some(sounds) = &mut self.sounds {
            let real_seconds = || real_seconds(&self.engine, delta_seconds);
            sounds.play(&frame, real_seconds, || picture.covers(observer), picture.exposure());
        }
    }

    pub fn end_flash(&mut self) {
        if let Some(runtime) = self.runtime.upgrade() {
            self.show_flash(Vec3::ZERO, &runtime);
        }
    }

    #[inline]
    fn show_flash(&mut self, flash: Vec3, runtime: &Runtime) {
        if std::mem::replace(&mut self.flash, flash) != flash {
            runtime.scene.show_flash(flash);
        }
    }

    /// Starts again if the cycle's mode, or the world or the canvas, has changed.
    #[inline]
    fn follow_space(&mut self, runtime: &Arc<Runtime>) {
        let mode = runtime.scene.settings().mode;
        let is_current = |shown: &ShownSpace| {
            shown.mode == mode
                && (!self.count.is_poll() || shown.observer.has_same_space(&self.node))
        };
        if !self.shown.as_ref().is_some_and(is_current) {
            self.start_showing(runtime, mode);
        }
    }

    #[cold]
    fn start_showing(&mut self, runtime: &Arc<Runtime>, mode: SceneMode) {
        (self.shown, self.count) = (None, FrameCount::default());
        if let Some(sounds) = &mut self.sounds {
            sounds.stop();
        }
        self.shown = Observer::new(&self.node, mode == SceneMode::Canvas).map(|observer| {
            let picture = match mode {
                _ if observer.space.is_invalid() => None,
                SceneMode::Spatial => Picture3d::new(&self.node, &observer, runtime)
                    .map(|it| Picture::World(it.into())),
                SceneMode::Canvas => Picture2d::new(&self.node, &observer, runtime)
                    .map(|it| Picture::Canvas(it.into())),
                SceneMode::None => None,
            };
            ShownSpace { mode, picture, observer, is_warm: false, was_storm: true }
        });
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        self.end_flash();
    }
}

impl Picture {
    /// How much of the weather reaches the observer, who may be deep underground.
    #[inline]
    fn exposure(&self) -> f32 {
        if let Self::World(picture) = self { picture.exposure() } else { 1.0 }
    }

    /// Whether a roof or a shelter is over the observer.
    fn covers(&self, observer: &Observer) -> bool {
        let is_under_roof = match self {
            Self::World(picture) => picture.is_observer_under_roof(),
            Self::Canvas(picture) => picture.has_roof_over(observer.position),
        };
        is_under_roof
            || volume_registry::with(observer.space, |it| it.is_sheltered(observer.position))
                == Some(true)
    }
}

/// The length of a frame without the engine's time scale.
fn real_seconds(engine: &Engine, delta_seconds: f32) -> f32 {
    delta_seconds / (engine.get_time_scale() as f32).max(1e-6)
}
