//! The resource that describes one moon of an invented planet.

use std::num::NonZeroI64;

use cycle::MoonSpec;
use godot::classes::Texture2D;
use godot::prelude::*;

use super::entries::{Entry, EntryValues};
use crate::classes::receiver::Receiver;
use crate::lock::Lock;

/// A moon, or a giant planet in the sky. Add it to `GameCalendar.moons`.
///
/// The six largest of a calendar's moons are drawn, the faster in front of the slower. The brightest of
/// those lights the night.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct DayNightMoon {
    /// Its name, for `DayNightCycle.get_moons`.
    #[var(get, set)]
    #[export]
    name: PhantomVar<GString>,

    /// Days from one new moon to the next, from 0.25 to 10,000.
    #[export_group(name = "Orbit")]
    #[var(get, set)]
    #[export(range = (0.25, 100.0, 0.0001, or_greater, suffix = "days"))]
    period_days: PhantomVar<f64>,
    /// Any one of its new moons, in days since year 1 began. It then passes straight over the sun. To
    /// set it by a date, use the calendar's month grid or `GameCalendar.set_moon_phase`.
    #[var(get, set)]
    #[export]
    new_moon_day: PhantomVar<f64>,
    /// How far it strays from the sun's path. At 0, it passes the sun at every new moon.
    #[var(get, set)]
    #[export(range = (-60.0, 60.0, 0.1, degrees))]
    inclination_degrees: PhantomVar<f64>,
    /// It makes an eclipse when it passes the sun. If off, the sun shines through it.
    #[var(get, set)]
    #[export]
    hides_sun: PhantomVar<bool>,

    /// Its width, where Earth's moon is 1. The style's `moon_size` multiplies it.
    #[export_group(name = "Look")]
    #[var(get, set)]
    #[export(range = (0.05, 30.0, 0.01, exp, suffix = "×"))]
    size: PhantomVar<f64>,
    /// Tints its disc and its light.
    #[var(get, set)]
    #[export(color_no_alpha)]
    color: PhantomVar<Color>,
    /// Multiplies its light. A larger moon gives more already.
    #[var(get, set)]
    #[export(range = (0.0, 10.0, 0.01, suffix = "×"))]
    light_energy: PhantomVar<f64>,
    /// A square picture of its full disc, which touches all four sides. It is shown at up to 512 pixels.
    #[var(get, set)]
    #[export]
    texture: PhantomVar<Option<Gd<Texture2D>>>,
    /// Without a `texture`, it has a gas giant's bands in place of craters.
    #[var(get, set)]
    #[export]
    cloud_bands: PhantomVar<bool>,

    /// How far its rings reach beyond it, in its radii. Saturn has 1.3. At 0 there are none.
    #[export_group(name = "Rings", prefix = "ring_")]
    #[var(get, set)]
    #[export(range = (0.0, 3.0, 0.01))]
    ring_width_radii: PhantomVar<f64>,
    /// How far the rings and the bands are tipped toward the viewer. At 0 they are seen edge-on.
    #[var(get, set)]
    #[export(range = (-90.0, 90.0, 0.1, degrees))]
    ring_tilt_degrees: PhantomVar<f64>,
    /// The rings' colour. Less alpha makes them thinner.
    #[var(get, set)]
    #[export]
    ring_color: PhantomVar<Color>,

    values: EntryValues<MoonSpec>,
    /// Keeps alive the texture whose id is among the values.
    held_texture: Lock<Option<Gd<Texture2D>>>,
    base: Base<Resource>,
}

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl DayNightMoon {
    #[func(rename = get_moon_name)] fn get_name(&self) -> GString { GString::from(&self.spec().name) }
    #[func(gd_self, rename = set_moon_name)] fn set_name(this: impl Receiver<Self>, name: GString) { Self::rename(this, name, |it| &mut it.name) }
    #[func] fn get_period_days(&self) -> f64 { self.spec().period_days }
    #[func(gd_self)] fn set_period_days(this: impl Receiver<Self>, days: f64) { Self::edit(this, |it| it.period_days = days) }
    #[func] fn get_new_moon_day(&self) -> f64 { self.spec().new_moon_day }
    #[func(gd_self)] fn set_new_moon_day(this: impl Receiver<Self>, day: f64) { Self::edit(this, |it| it.new_moon_day = day) }
    #[func] fn get_inclination_degrees(&self) -> f64 { self.spec().inclination_degrees }
    #[func(gd_self)] fn set_inclination_degrees(this: impl Receiver<Self>, degrees: f64) { Self::edit(this, |it| it.inclination_degrees = degrees) }
    #[func] fn get_hides_sun(&self) -> bool { self.spec().hides_sun }
    #[func(gd_self)] fn set_hides_sun(this: impl Receiver<Self>, hides: bool) { Self::edit(this, |it| it.hides_sun = hides) }
    #[func] fn get_size(&self) -> f64 { self.spec().size }
    #[func(gd_self)] fn set_size(this: impl Receiver<Self>, size: f64) { Self::edit(this, |it| it.size = size) }
    #[func] fn get_color(&self) -> Color { color_of(self.spec().color) }
    #[func(gd_self)] fn set_color(this: impl Receiver<Self>, color: Color) { Self::edit(this, |it| it.color = channels_of(color)) }
    #[func] fn get_light_energy(&self) -> f64 { self.spec().light_energy }
    #[func(gd_self)] fn set_light_energy(this: impl Receiver<Self>, energy: f64) { Self::edit(this, |it| it.light_energy = energy) }
    #[func] fn get_texture(&self) -> Option<Gd<Texture2D>> { self.held_texture.lock().clone() }
    #[func(gd_self)] fn set_texture(this: impl Receiver<Self>, texture: Option<Gd<Texture2D>>) { Self::replace_texture(this.into_gd(), texture) }
    #[func] fn get_cloud_bands(&self) -> bool { self.spec().has_cloud_bands }
    #[func(gd_self)] fn set_cloud_bands(this: impl Receiver<Self>, is_on: bool) { Self::edit(this, |it| it.has_cloud_bands = is_on) }
    #[func] fn get_ring_width_radii(&self) -> f64 { self.spec().ring_width_radii }
    #[func(gd_self)] fn set_ring_width_radii(this: impl Receiver<Self>, radii: f64) { Self::edit(this, |it| it.ring_width_radii = radii) }
    #[func] fn get_ring_tilt_degrees(&self) -> f64 { self.spec().ring_tilt_degrees }
    #[func(gd_self)] fn set_ring_tilt_degrees(this: impl Receiver<Self>, degrees: f64) { Self::edit(this, |it| it.ring_tilt_degrees = degrees) }
    #[func] fn get_ring_color(&self) -> Color { color_of(self.spec().ring_color) }
    #[func(gd_self)] fn set_ring_color(this: impl Receiver<Self>, color: Color) { Self::edit(this, |it| it.ring_color = channels_of(color)) }
}

impl DayNightMoon {
    fn replace_texture(this: Gd<Self>, texture: Option<Gd<Texture2D>>) {
        let id = texture.as_ref().and_then(|it| NonZeroI64::new(it.instance_id().to_i64()));
        *this.bind().held_texture.lock() = texture;
        Self::edit(this, |it| it.texture = id);
    }
}

impl Entry for DayNightMoon {
    type Spec = MoonSpec;
    const PROPERTY: &'static str = "moons";

    fn values(&self) -> &EntryValues<MoonSpec> {
        &self.values
    }
}

fn color_of([r, g, b, a]: [f32; 4]) -> Color {
    Color { r, g, b, a }
}

fn channels_of(Color { r, g, b, a }: Color) -> [f32; 4] {
    [r, g, b, a]
}
