//! The sky under a sun and a moon that are placed by hand. `--nocapture` shows measured figures.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod baking;
mod clouds;
mod light;
mod stars;
mod styles;
mod support;
