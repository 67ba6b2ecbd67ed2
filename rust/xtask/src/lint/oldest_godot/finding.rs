//! What the checks of scripts and of shaders report.

/// The number of a line, and what is wrong with it.
pub type Finding = (usize, String);

pub fn line_at(source: &str, offset: usize) -> usize {
    source[..offset].matches('\n').count() + 1
}
