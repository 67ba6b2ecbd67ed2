//! Gives the crate the scenery of a real cycle, as the extension does.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod flashes;
mod levels;
mod probes;
mod support;
