//! Letting time pass, and keeping it from passing.

use cycle::Cycle;
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime};

#[godot_api(secondary)]
impl DayNightCycle {
    /// Passes game time at once, with every signal on the way, even while paused. A negative
    /// amount runs backwards. The limit is 36,525 days. From a handler, it extends the advance
    /// under way, and the time passes after the handler returns.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, game_seconds: f64) -> Error {
        runtime(&this).request(|cycle| cycle.advance(game_seconds))
    }

    /// Passes time until the clock next reads this: a whole day, if it does now.
    #[func(gd_self)]
    fn advance_to(this: Gd<Self>, hour: i64, #[opt(default = 0)] minute: i64) -> Error {
        runtime(&this).request(|cycle| cycle.advance_to(hour, minute))
    }

    /// Starts a time-lapse that ends exactly when the clock next reads this, after
    /// `real_seconds`, and then emits `fast_forward_finished`. A pause or a hold that is already
    /// there doesn't stop it. A later one does.
    #[func(gd_self)]
    fn fast_forward_to(this: Gd<Self>, hour: i64, minute: i64, real_seconds: f64) -> Error {
        runtime(&this).request(|cycle| cycle.fast_forward_to(hour, minute, real_seconds))
    }

    /// Whether a fast-forward is under way.
    #[func]
    fn is_fast_forwarding(&self) -> bool {
        self.read(Cycle::is_fast_forwarding)
    }

    /// Ends the advance or the fast-forward under way at this moment.
    #[func(gd_self)]
    fn interrupt(this: Gd<Self>) {
        runtime(&this).command(Cycle::interrupt);
    }

    /// Stops the automatic flow until every reason is released. Holding twice is holding once.
    #[func(gd_self)]
    fn hold(this: Gd<Self>, reason: GString) {
        runtime(&this).change_quietly(|cycle| cycle.hold(&reason.to_string()));
    }

    /// Lifts one hold. A reason that isn't held is ignored.
    #[func(gd_self)]
    fn release(this: Gd<Self>, reason: GString) {
        runtime(&this).change_quietly(|cycle| cycle.release(&reason.to_string()));
    }

    /// The reasons that hold the clock, in alphabetical order.
    #[func]
    fn get_holds(&self) -> PackedStringArray {
        self.read(|cycle| cycle.holds().map(GString::from).collect())
    }

    /// Game seconds a second at which time now flows by itself: 0 while paused or held.
    #[func]
    fn get_rate(&self) -> f64 {
        self.read(Cycle::rate)
    }
}
