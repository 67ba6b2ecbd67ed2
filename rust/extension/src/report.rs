//! Turns a refusal into one line in the log and an error code.

use cycle::{Cause, Refusal};
use godot::global::{Error, godot_error};

pub fn log(refusal: &Refusal) {
    godot_error!("DayNightCycle: {refusal}");
}

/// An endless loop is not logged here: it is refused many times, and the clock logs it once.
pub fn code(outcome: Result<(), Refusal>) -> Error {
    let Err(refusal) = outcome else { return Error::OK };
    if refusal.cause != Cause::Runaway {
        log(&refusal);
    }
    match refusal.cause {
        Cause::Argument => Error::ERR_INVALID_PARAMETER,
        Cause::Data => Error::ERR_INVALID_DATA,
        Cause::NotInCharge => Error::ERR_UNAUTHORIZED,
        Cause::Runaway => Error::ERR_BUSY,
    }
}

/// The answer to a query, or `fallback` once the refusal is logged.
pub fn answer_or<T>(fallback: T, outcome: Result<T, Refusal>) -> T {
    outcome.unwrap_or_else(|refusal| {
        code(Err(refusal));
        fallback
    })
}
