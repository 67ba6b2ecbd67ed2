//! Draws and plays the weather: drops, roofs, lightning and sound.
//!
//! The sky and the light are the cycle's work. What to show is decided in
//! `scenery::weather_display`. This runs on every frame, so it keeps what it has looked up, writes
//! only what has changed, and looks at what seldom changes only on every few frames.

mod clips;
mod frame;
mod ground_2d;
mod mixer_wait;
mod observer;
mod passes_3d;
mod picture_2d;
mod picture_3d;
mod presenter;
mod rendering;
mod roofs_2d;
mod roofs_3d;
mod settings;
mod sky_feed;
mod sounds;

use std::mem::take;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, MutexGuard};

use glam::Vec3;
use godot::classes::AudioStream;
use godot::classes::node::ProcessThreadGroup;
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::classes::shared_cache::SharedCache;
use crate::convert::geometry::vector3;
use crate::convert::weather::Position;
use crate::drivers::nodes::LATE_PRIORITY;
use crate::drivers::{renderer, space};
use crate::lock::Lock;
use presenter::{Events, Presenter};
use roofs_3d::Overhead;
use settings::{PictureSettings, SoundSettings};

thread_local! {
    static SHARED: SharedCache<Shared> = const { SharedCache::new() };
}

/// The hidden child that draws and plays a `DayNightWeather`, which is not for games.
#[derive(GodotClass)]
#[class(base = Node, tool, rename = DayNightWeatherDisplay)]
pub struct WeatherDisplay {
    shared: Arc<Shared>,
    base: Base<Node>,
}

#[derive(Default)]
struct Shared {
    /// Any thread may write to it.
    requests: Lock<Requests>,
    has_new_requests: AtomicBool,
    /// The bits of an `f32`.
    muffling: AtomicU32,
    /// It exists while the node is in the tree and its weather is the cycle's. It is held during
    /// calls that can run a script, so it is only taken with `try_lock`.
    presenter: Lock<Option<Box<Presenter>>>,
    /// It is made for a game's first question about roofs.
    overhead: Lock<Option<Overhead>>,
    /// The node has left the tree while the presenter was in use.
    has_left: AtomicBool,
}

/// What the weather's script has said. A hot reload empties it.
#[derive(Clone, Default)]
struct Requests {
    has_cycle: bool,
    picture: Option<PictureSettings>,
    sound: Option<SoundSettings>,
    strikes: Vec<Vec3>,
}

#[godot_api]
impl INode for WeatherDisplay {
    fn init(base: Base<Node>) -> Self {
        let mut node = base.to_init_gd();
        // It must see where a game's scripts have moved the camera in this frame.
        node.set_process_priority(LATE_PRIORITY);
        node.set_process_thread_group(ProcessThreadGroup::MAIN_THREAD);
        node.set_process_thread_group_order(1);
        Self { shared: Arc::default(), base }
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        let shared = Self::shared(&this);
        shared.write(|requests| requests.strikes.clear());
        shared.drop_presenter();
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        let shared = Self::shared_on_main_thread(&this);
        let events = shared.show_frame(this.instance_id_unchecked(), delta as f32);
        if shared.has_left.load(Relaxed) {
            shared.drop_presenter();
        } else if let Some(events) = events {
            Self::announce(this.upcast(), events);
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        let shared = Self::shared_on_main_thread(&this);
        if !shared.presenter().is_some_and(|mut it| it.as_mut().is_some_and(|it| it.step_physics()))
        {
            this.upcast::<Node>().set_physics_process(false);
        }
    }
}

#[godot_api(no_typed_signals)]
impl WeatherDisplay {
    /// The storm has struck, which the weather passes on.
    #[signal]
    fn lightning_struck(position: Vector3);

    /// A thunder has arrived, which the weather passes on.
    #[signal]
    fn thunder_heard(strength: f64);

    /// Whether its parent's weather is the one that a cycle has.
    #[func(gd_self)]
    fn set_has_cycle(this: Gd<Self>, has_cycle: bool) {
        Self::shared(&this).write(|requests| requests.has_cycle = has_cycle);
    }

    /// Takes the weather's Picture properties.
    #[func(gd_self)]
    fn set_picture(
        this: Gd<Self>,
        flashes: bool,
        drop_amount: f32,
        covers_surfaces: bool,
        observer: Option<Gd<Node>>,
        side_view: bool,
        pixels_per_metre: f32,
    ) {
        let observer = observer.map(|it| it.instance_id());
        let picture = PictureSettings {
            flashes,
            drop_amount,
            covers_surfaces,
            observer,
            side_view,
            pixels_per_metre,
        };
        Self::shared(&this).write(|requests| requests.picture = Some(picture));
    }

    /// Takes the weather's Sound properties.
    #[func(gd_self)]
    fn set_sound(
        this: Gd<Self>,
        bus: StringName,
        volume_db: f32,
        rain_stream: Option<Gd<AudioStream>>,
        wind_stream: Option<Gd<AudioStream>>,
        thunder_stream: Option<Gd<AudioStream>>,
    ) {
        let sound = SoundSettings { bus, volume_db, rain_stream, wind_stream, thunder_stream };
        // Freeing a stream can run its script, so that waits until the lock is free.
        let _former = Self::shared(&this).write(|requests| requests.sound.replace(sound));
    }

    /// Makes lightning strike a position that the weather has accepted. Returns it as the weather's
    /// signal gives it, since this node can't emit on the thread of the weather's process group.
    #[func(gd_self)]
    fn strike(this: Gd<Self>, position: Variant) -> Vector3 {
        let point = Position::read(&position).map(|it| it.point).ok();
        Self::shared(&this).write(|requests| requests.strikes.extend(point));
        vector3(point.unwrap_or_default())
    }

    /// Whether a roof is over a position. Only the main thread of a game with a window can tell.
    #[func(gd_self)]
    fn is_under_roof(this: Gd<Self>, position: Variant) -> bool {
        let Ok(Position { point, is_2d }) = Position::read(&position) else { return false };
        if !is_main_thread() || !is_2d && renderer::is_headless() {
            return false;
        }
        let (shared, node) = (Self::shared(&this), this.upcast::<Node>());
        if is_2d {
            return shared
                .presenter()
                .is_some_and(|it| it.as_ref().is_some_and(|it| it.has_roof_over_2d(point)));
        }
        match (
            space::space_of(&node, false).zip(node.get_tree_or_null()),
            shared.overhead.try_lock(),
        ) {
            (Some((scenario, tree)), Some(mut overhead)) => {
                overhead.get_or_insert_default().covers(point, &tree, scenario)
            }
            _ => false,
        }
    }

    /// Forgets what it knows of the roofs' shapes.
    #[func(gd_self)]
    fn refresh_roofs(this: Gd<Self>) {
        if !is_main_thread() {
            this.upcast::<Node>().call_deferred("refresh_roofs", &[]);
            return;
        }
        let shared = Self::shared(&this);
        if let Some(Some(overhead)) = shared.overhead.try_lock().as_deref_mut() {
            overhead.refresh();
        }
        if let Some(Some(presenter)) = shared.presenter().as_deref_mut() {
            presenter.refresh_roofs();
        }
    }

    /// Takes a flash off the scene, which would otherwise stay lit while the node is paused.
    #[func(gd_self)]
    fn end_flash(this: Gd<Self>) {
        let shared = Self::shared(&this);
        if let Some(Some(presenter)) = shared.presenter().as_deref_mut() {
            presenter.end_flash();
        }
    }

    /// From 0 in the open to 1 under cover.
    #[func]
    fn get_muffling(&self) -> f32 {
        f32::from_bits(self.shared.muffling.load(Relaxed))
    }
}

impl WeatherDisplay {
    fn shared(this: &Gd<Self>) -> Arc<Shared> {
        this.bind().shared.clone()
    }

    #[inline]
    fn shared_on_main_thread(this: &Gd<Self>) -> Arc<Shared> {
        SHARED.with(|it| it.get_or_insert(this.instance_id_unchecked(), || Self::shared(this)))
    }

    /// No lock is held here, since a handler may do anything.
    #[cold]
    fn announce(mut node: Gd<Node>, Events { strike, thunders }: Events) {
        let strike = strike.map(|it| ("lightning_struck", vector3(it).to_variant()));
        let thunders = thunders.into_iter().map(|it| ("thunder_heard", it.to_variant()));
        for (signal, argument) in thunders.chain(strike) {
            if node.is_instance_valid() && node.is_inside_tree() {
                node.emit_signal(signal, &[argument]);
            }
        }
    }
}

impl Shared {
    /// `change` must run no script.
    fn write<T>(&self, change: impl FnOnce(&mut Requests) -> T) -> T {
        let mut requests = self.requests.lock();
        self.has_new_requests.store(true, Relaxed);
        change(&mut requests)
    }

    fn take_requests(&self) -> Requests {
        let mut requests = self.requests.lock();
        self.has_new_requests.store(false, Relaxed);
        Requests { strikes: take(&mut requests.strikes), ..requests.clone() }
    }

    /// `None` in a script that the presenter has caused to run.
    #[inline]
    fn presenter(&self) -> Option<MutexGuard<'_, Option<Box<Presenter>>>> {
        self.presenter.try_lock()
    }

    fn drop_presenter(&self) {
        let former = self.presenter().map(|mut it| it.take());
        self.muffling.store(0.0_f32.to_bits(), Relaxed);
        self.has_left.store(former.is_none(), Relaxed);
        self.has_new_requests.store(true, Relaxed);
    }

    #[inline]
    fn show_frame(&self, node: InstanceId, delta_seconds: f32) -> Option<Events> {
        let mut slot = self.presenter()?;
        if self.has_new_requests.load(Relaxed) {
            self.follow_requests(node, &mut slot);
        }
        let events = slot.as_mut().and_then(|it| it.show_frame(delta_seconds));
        self.muffling.store(slot.as_ref().map_or(0.0, |it| it.muffling()).to_bits(), Relaxed);
        events
    }

    #[cold]
    fn follow_requests(&self, node: InstanceId, slot: &mut Option<Box<Presenter>>) {
        let former = slot.take();
        if let Requests { has_cycle: true, picture: Some(picture), sound: Some(sound), strikes } =
            self.take_requests()
        {
            *slot = former
                .or_else(|| Presenter::new(Gd::try_from_instance_id(node).ok()?).map(Box::new));
            if let Some(presenter) = slot {
                presenter.configure(picture, sound, strikes);
            }
        }
    }
}
