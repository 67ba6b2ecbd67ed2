//! Ticks the clock, and is the parent of the lights and the environment that the node creates.

use std::sync::Arc;

use godot::init::is_main_thread;
use godot::prelude::*;

use super::attachment::{ensure_child, runtime_of};
use crate::classes::calendar::GameCalendar;
use crate::classes::shared_cache::SharedCache;
use crate::drivers::nodes::CYCLE_ENTERED_SIGNAL;
use crate::drivers::{SceneMode, TICKER_GROUP};
use crate::runtime::{Runtime, threads, ticker};

thread_local! {
    /// Each ticker's runtime. Only the main thread fills this cache.
    static RUNTIMES: SharedCache<Runtime> = const { SharedCache::new() };
}

#[derive(GodotClass)]
#[class(base = Node, init, tool, internal, rename = DayNightCycleTicker)]
pub struct Ticker;

#[godot_api]
impl INode for Ticker {
    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        let mut this = this.upcast::<Node>();
        let Some(runtime) = runtime_of(&this) else { return };
        runtime.physics.copy_priority_to(&mut this);
        let (tree, cycle) = (this.get_tree_or_null(), this.get_parent());
        runtime.enter_tree(this);
        if let Some(mut tree) = tree.filter(|it| it.has_user_signal(CYCLE_ENTERED_SIGNAL)) {
            tree.emit_signal(CYCLE_ENTERED_SIGNAL, &[cycle.to_variant()]);
        }
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        let this = this.upcast::<Node>();
        ticker::watch_tree(&this, false);
        if let Some(runtime) = runtime_of(&this) {
            runtime.exit_tree();
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        tick(this, delta);
    }
}

#[inline]
fn tick(mut ticker: Gd<Ticker>, delta_seconds: f64) {
    let known = RUNTIMES.with(|it| it.get(ticker.instance_id_unchecked()));
    // A sub-thread group must not touch lights and environments, which belong to other groups.
    if known.is_none() && !is_main_thread() {
        ticker.call_deferred("tick_on_main_thread", &[delta_seconds.to_variant()]);
    } else if let Some(runtime) = known.or_else(|| find_runtime(&ticker))
        && runtime.physics.begin_tick(&mut ticker)
    {
        runtime.tick(delta_seconds);
    }
}

fn with_runtime(ticker: &Gd<Ticker>, work: impl FnOnce(&Runtime)) {
    let known = RUNTIMES.with(|it| it.get(ticker.instance_id_unchecked()));
    if let Some(runtime) = known.or_else(|| find_runtime(ticker)) {
        work(&runtime);
    }
}

#[cold]
fn find_runtime(ticker: &Gd<Ticker>) -> Option<Arc<Runtime>> {
    let runtime = runtime_of(ticker)?;
    Some(match is_main_thread() {
        true => RUNTIMES.with(|it| it.insert(ticker.instance_id_unchecked(), runtime)),
        false => runtime,
    })
}

#[godot_api]
impl Ticker {
    #[func(gd_self)]
    fn tick_on_main_thread(this: Gd<Self>, delta_seconds: f64) {
        if this.upcast_ref::<Node>().is_inside_tree() {
            tick(this, delta_seconds);
        }
    }

    #[func(gd_self)]
    fn note_probe(_this: Gd<Self>) {
        threads::note_probe();
    }

    #[func(gd_self)]
    fn announce_settings(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.clock.announce_settings());
    }

    #[func(gd_self)]
    fn update_calendar(this: Gd<Self>) {
        with_runtime(&this, GameCalendar::update);
    }

    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.run_queued_refresh(&runtime.clock));
    }

    #[func(gd_self)]
    fn follow_frame(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.follow_frame(&runtime.clock));
    }

    #[func(gd_self)]
    fn resend(this: Gd<Self>) {
        with_runtime(&this, |runtime| runtime.scene.resend());
    }

    #[func(gd_self)]
    fn note_listed_node(this: Gd<Self>, is_2d: bool) {
        with_runtime(&this, |runtime| {
            if (runtime.scene.settings().mode == SceneMode::Canvas) == is_2d {
                runtime.scene.queue_node_lookup();
            }
        });
    }
}

impl Ticker {
    pub fn attach(parent: &mut Gd<Node>) {
        ensure_child::<Self>(parent, ticker::NAME).add_to_group(TICKER_GROUP);
    }
}
