//! Letting time pass, and keeping it from passing.

use cycle::Cycle;
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime_of_cycle};
use crate::report::answer_or;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Passes game time at once, even while paused, and emits every signal for that time. A
    /// negative amount runs time backwards. The limit is 36,525 days. If a signal handler calls it,
    /// the time is added to the running advance, and passes after the handler returns.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, game_seconds: f64) -> Error {
        runtime_of_cycle(&this).request(|cycle| cycle.advance(game_seconds))
    }

    /// Passes time at once, until the clock next shows this time. If it shows this time now, a
    /// whole day passes.
    #[func(gd_self)]
    fn advance_to(this: Gd<Self>, hour: i64, #[opt(default = 0)] minute: i64) -> Error {
        runtime_of_cycle(&this).request(|cycle| cycle.advance_to(hour, minute))
    }

    /// Passes at once the game time that the clock would run through in `real_seconds`, with every signal.
    /// Use it for the time that a player was away. All three speeds count, but a pause or a hold doesn't.
    #[func(gd_self)]
    fn advance_real_seconds(this: Gd<Self>, real_seconds: f64) -> Error {
        runtime_of_cycle(&this).request(|cycle| cycle.advance_real_seconds(real_seconds))
    }

    /// The game seconds that `advance_real_seconds` would pass, without passing them. A bad amount gives 0.
    #[func]
    fn get_game_seconds_in(&self, real_seconds: f64) -> f64 {
        answer_or(0.0, self.read(|cycle| cycle.game_seconds_in(real_seconds)))
    }

    /// Starts a time-lapse that takes `real_seconds`, and ends exactly when the clock next shows
    /// this time. It then emits `fast_forward_finished`. It ignores a pause or a hold from before
    /// it began. If you pause or hold later, it waits until that pause or hold ends.
    #[func(gd_self)]
    fn fast_forward_to(this: Gd<Self>, hour: i64, minute: i64, real_seconds: f64) -> Error {
        runtime_of_cycle(&this).request(|cycle| cycle.fast_forward_to(hour, minute, real_seconds))
    }

    /// Whether a fast-forward is running.
    #[func]
    fn is_fast_forwarding(&self) -> bool {
        self.read(Cycle::is_fast_forwarding)
    }

    /// Whether past events are still to be emitted: after a long absence with
    /// `follow_system_clock`, or on a client while many of the server's events are on their way.
    #[func]
    fn is_catching_up(&self) -> bool {
        self.runtime.clock.is_catching_up()
    }

    /// Ends the running advance or fast-forward at the current moment.
    #[func(gd_self)]
    fn interrupt(this: Gd<Self>) {
        runtime_of_cycle(&this).command(Cycle::interrupt);
    }

    /// Stops the clock from running by itself, until every reason is released. If you hold twice
    /// with the same reason, one `release` is enough.
    #[func(gd_self)]
    fn hold(this: Gd<Self>, reason: GString) {
        runtime_of_cycle(&this).change_quietly(|cycle| cycle.hold(&reason.to_string()));
    }

    /// Ends the hold with this reason. It does nothing if there is no such hold.
    #[func(gd_self)]
    fn release(this: Gd<Self>, reason: GString) {
        runtime_of_cycle(&this).change_quietly(|cycle| cycle.release(&reason.to_string()));
    }

    /// The reasons of all current holds, in alphabetical order.
    #[func]
    fn get_holds(&self) -> PackedStringArray {
        self.read(|cycle| cycle.holds().map(GString::from).collect())
    }

    /// How many game seconds now pass in each real second as the clock runs by itself. It is 0
    /// while the clock is paused or held.
    #[func]
    fn get_rate(&self) -> f64 {
        self.read(Cycle::rate)
    }
}
