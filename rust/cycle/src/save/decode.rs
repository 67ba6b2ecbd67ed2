//! Reads part of a state, with an error that names the field.

use clock::{Cause, Refusal};
use serde::Deserialize;
use serde_json::Value;

pub fn decode<'a, T: Deserialize<'a>>(saved: &'a Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(saved)
        .map_err(|error| Refusal::new(Cause::Data, error.to_string()))
}
