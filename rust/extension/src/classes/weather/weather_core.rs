//! What `DayNightWeather` forwards its settings, queries and requests to.

use std::sync::Arc;

use cycle::weather::{Kind, Region, Setting};
use cycle::{Cycle, Refusal};
use godot::classes::notify::ObjectNotification;
use godot::global::Error;
use godot::prelude::*;

use super::link::{NODE_CLASS, WeatherLink};
use crate::classes::node::{DayNightCycle, runtime_of_cycle};
use crate::classes::receiver::Receiver;
use crate::classes::script_core::{self, core_of};
use crate::convert::weather::{Position, write_conditions, write_forecast};
use crate::drivers::nodes::set_connected;
use crate::drivers::space::space_of;
use crate::drivers::volume_registry;
use crate::report::answer_or;
use crate::runtime::{Runtime, list_edits};

const CYCLE_SIGNAL: &str = "weather_changed";
const FORWARD_KIND: &str = "forward_kind";

/// The inside of a `DayNightWeather`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightWeatherCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    #[var(get, set, usage_flags = [STORAGE])]
    seed: PhantomVar<i64>,
    #[var(get, set, usage_flags = [STORAGE])]
    fixed_kind: PhantomVar<i64>,
    #[var(get, set, usage_flags = [STORAGE])]
    climate: PhantomVar<Option<Gd<Resource>>>,
    link: Arc<WeatherLink>,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for DayNightWeatherCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightWeatherCore {
    #[signal]
    fn kind_changed(kind: i64);

    /// A cycle has taken this node's weather, or has lost it.
    #[signal]
    fn cycle_changed();

    #[func]
    fn create(weather: Gd<Node>) -> Gd<Self> {
        let mut core = Self::new_gd();
        core.bind_mut().owner_id = weather.instance_id().to_i64();
        core
    }

    /// Each kind's name, at the kind's number.
    #[func]
    fn get_kind_names() -> PackedStringArray {
        Kind::ALL.iter().map(|kind| GString::from(kind.name())).collect()
    }

    /// As `DayNightWeather.get_conditions`, or empty if the cycle has no weather.
    #[func]
    fn get_cycles_conditions(cycle: Gd<DayNightCycle>) -> VarDictionary {
        let now = runtime_of_cycle(&cycle).read(|it| it.conditions(it.instant(), &[]));
        now.as_ref().map(write_conditions).unwrap_or_default()
    }

    /// As `DayNightWeather.get_forecast`, for a cycle that has weather.
    #[func]
    fn get_cycles_forecast(cycle: Gd<DayNightCycle>, days: i64) -> Array<VarDictionary> {
        let days = runtime_of_cycle(&cycle).read(|it| it.forecast(days, &[]));
        write_forecast(&answer_or(Vec::new(), days))
    }

    /// Gives the node's parent its weather, if that is a cycle without any.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        let link = Self::link(&this);
        link.set_node(this.bind().owner_id);
        link.attribute_settings();
        let Some(cycle) = parent_cycle(&link) else { return };
        let runtime = runtime_of_cycle(&cycle);
        let has_weather = || runtime.read(|it| it.forecaster().is_some());
        if has_weather() {
            for (node, core) in other_weathers(&this, &cycle.clone().upcast()) {
                if node.is_queued_for_deletion() {
                    Self::stop(&core);
                }
            }
        }
        if has_weather() {
            return;
        }
        set_connected(&cycle, CYCLE_SIGNAL, &this.callable(FORWARD_KIND), true);
        link.start(cycle.instance_id(), &runtime);
        this.signals().cycle_changed().emit();
    }

    /// For a node that leaves its parent. The next weather among its siblings takes over.
    #[func(gd_self)]
    fn hand_over(this: Gd<Self>) {
        let Some(cycle) = Self::link(&this).cycle() else { return };
        Self::stop(&this);
        if let Some((_, next)) = other_weathers(&this, &cycle).next() {
            Self::start(next);
        }
    }

    /// Call it as the node enters or leaves the tree, when its scene's file has set all that it will.
    #[func(gd_self)]
    fn attribute_settings(this: Gd<Self>) {
        Self::link(&this).attribute_settings();
    }

    #[func(gd_self)]
    fn forward_kind(this: Gd<Self>, kind: i64) {
        this.signals().kind_changed().emit(kind);
    }

    /// Null unless it has this node's weather.
    #[func]
    fn get_cycle(&self) -> Option<Gd<Node>> {
        self.link.cycle()
    }

    /// Why no cycle has this node's weather. It is empty if one has.
    #[func]
    fn get_problem(&self) -> GString {
        find_problem(&self.link).unwrap_or_default().into()
    }

    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let of_climate = self.link.climate_warnings();
        let all = of_climate.iter().map(String::as_str).chain(find_problem(&self.link));
        all.map(GString::from).collect()
    }

    #[func]
    fn get_seed(&self) -> i64 {
        self.link.settings().seed
    }

    #[func(gd_self)]
    fn set_seed(this: impl Receiver<Self>, seed: i64) {
        Self::link(&this.into_gd()).choose(Setting::Seed(seed));
    }

    #[func]
    fn get_fixed_kind(&self) -> i64 {
        Kind::number_of(self.link.settings().fixed_kind)
    }

    #[func(gd_self)]
    fn set_fixed_kind(this: impl Receiver<Self>, number: i64) {
        if let Some(kind) = accepted(Kind::or_none("fixed_kind", number)) {
            Self::link(&this.into_gd()).choose(Setting::FixedKind(kind));
        }
    }

    #[func]
    fn get_climate(&self) -> Option<Gd<Resource>> {
        self.link.climate()
    }

    #[func(gd_self)]
    fn set_climate(this: impl Receiver<Self>, climate: Option<Gd<Resource>>) {
        Self::link(&this.into_gd()).assign_climate(climate);
    }

    #[func(gd_self)]
    fn get_conditions(this: Gd<Self>, position: Variant) -> VarDictionary {
        let now =
            Self::ask(&this, &position, |it, regions| Ok(it.conditions(it.instant(), regions)));
        now.as_ref().map(write_conditions).unwrap_or_default()
    }

    #[func(gd_self)]
    fn get_conditions_at(this: Gd<Self>, total_seconds: f64, position: Variant) -> VarDictionary {
        let conditions = Self::ask(&this, &position, |cycle, regions| {
            let instant = cycle.almanac().instant_at("total_seconds", total_seconds)?;
            Ok(cycle.conditions(instant, regions))
        });
        conditions.as_ref().map(write_conditions).unwrap_or_default()
    }

    #[func(gd_self)]
    fn get_forecast(this: Gd<Self>, days: i64, position: Variant) -> Array<VarDictionary> {
        let days = Self::ask(&this, &position, |cycle, regions| cycle.forecast(days, regions));
        write_forecast(&days)
    }

    #[func(gd_self)]
    fn get_precipitation_mm(this: Gd<Self>, from: f64, to: f64, position: Variant) -> f64 {
        Self::ask(&this, &position, |cycle, regions| cycle.precipitation_mm([from, to], regions))
    }

    #[func(gd_self)]
    fn get_kind(this: Gd<Self>) -> i64 {
        list_edits::apply_and_announce();
        let kind = |cycle: &Cycle| Some(cycle.forecaster()?.kind(cycle.instant()).value);
        Kind::number_of(Self::link(&this).runtime().and_then(|runtime| runtime.read(kind)))
    }

    #[func]
    fn is_sheltered(&self, position: Variant) -> bool {
        let Some(position) = accepted(Position::read(&position)) else { return false };
        with_volumes(&self.link, position, |it| it.is_sheltered(position.point)) == Some(true)
    }

    #[func(gd_self)]
    fn force(this: Gd<Self>, kind: i64, from_total_seconds: f64, game_seconds: f64) -> Error {
        let kind = Kind::from_number("kind", kind);
        Self::request(&this, |it| it.force_weather(kind?, from_total_seconds, game_seconds))
    }

    #[func(gd_self)]
    fn clear_forced(this: Gd<Self>) -> Error {
        Self::request(&this, Cycle::clear_forced_weather)
    }

    /// Logs why, unless lightning can strike this position.
    #[func]
    fn can_strike(&self, position: Variant) -> bool {
        require_runtime(&self.link).is_some() && accepted(Position::read(&position)).is_some()
    }
}

impl DayNightWeatherCore {
    /// It is the same until a hot reload.
    pub fn link(this: &Gd<Self>) -> Arc<WeatherLink> {
        this.bind().link.clone()
    }

    fn stop(this: &Gd<Self>) {
        let link = Self::link(this);
        let Some(cycle) = link.cycle() else { return };
        set_connected(&cycle, CYCLE_SIGNAL, &this.callable(FORWARD_KIND), false);
        link.stop();
        this.signals().cycle_changed().emit();
    }

    /// A null `position` has no regions. A refusal is logged, and gives the default answer.
    fn ask<T: Default>(
        this: &Gd<Self>,
        position: &Variant,
        query: impl FnOnce(&Cycle, &[Region]) -> Result<T, Refusal>,
    ) -> T {
        list_edits::apply_and_announce();
        let (link, mut regions) = (Self::link(this), Vec::new());
        let Some(runtime) = require_runtime(&link) else { return T::default() };
        if !position.is_nil() {
            let Some(position) = accepted(Position::read(position)) else { return T::default() };
            with_volumes(&link, position, |it| it.regions_at(position.point, &mut regions));
        }
        answer_or(T::default(), runtime.read(|cycle| query(cycle, &regions)))
    }

    fn request(this: &Gd<Self>, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) -> Error {
        require_runtime(&Self::link(this)).map_or(Error::ERR_UNCONFIGURED, |it| it.request(change))
    }
}

fn parent_cycle(link: &WeatherLink) -> Option<Gd<DayNightCycle>> {
    link.node()?.get_parent()?.try_cast().ok()
}

fn other_weathers(
    this: &Gd<DayNightWeatherCore>,
    cycle: &Gd<Node>,
) -> impl Iterator<Item = (Gd<Node>, Gd<DayNightWeatherCore>)> {
    let children: Vec<_> = cycle.get_children().iter_shared().collect();
    children.into_iter().filter_map(move |node| {
        let core = core_of::<DayNightWeatherCore>(&node).filter(|core| core != this)?;
        Some((node, core))
    })
}

/// `None` if the node is outside the tree, or its space has no volumes.
fn with_volumes<T>(
    link: &WeatherLink,
    position: Position,
    query: impl FnOnce(&mut scenery::Volumes) -> T,
) -> Option<T> {
    volume_registry::with(space_of(&link.node()?, position.is_2d)?, query)
}

fn find_problem(link: &WeatherLink) -> Option<&'static str> {
    if link.runtime().is_some() {
        return None;
    }
    Some(match parent_cycle(link) {
        Some(_) => "The cycle has another DayNightWeather, so this one does nothing.",
        None => "It must be a child of a DayNightCycle.",
    })
}

fn require_runtime(link: &WeatherLink) -> Option<Arc<Runtime>> {
    let runtime = link.runtime();
    if runtime.is_none() {
        godot_error!("{NODE_CLASS}: {}", find_problem(link).unwrap_or_default());
    }
    runtime
}

/// Logs a refusal.
fn accepted<T>(outcome: Result<T, Refusal>) -> Option<T> {
    if let Err(refusal) = &outcome {
        godot_error!("{NODE_CLASS}: {refusal}");
    }
    outcome.ok()
}
