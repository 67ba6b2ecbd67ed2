//! The time zone that the machine is set to.

use std::sync::Arc;

use super::TimeZone;
use crate::Span;

/// The machine's time zone, as far as its system tells.
///
/// ```
/// let tokyo = clock::MachineZone::Named("Asia/Tokyo".into());
/// assert_eq!(tokyo.zone().map(|it| it.standard_offset().seconds()), Some(9.0 * 3600.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum MachineZone {
    /// An IANA name, which brings the dates of daylight saving with it.
    Named(Arc<str>),
    /// Only how far the clock is ahead of UTC at present.
    Offset(Span),
}

impl MachineZone {
    /// Asks the system for its zone's name. A browser doesn't tell, nor does a system whose zone is
    /// a bare rule.
    pub fn read_name() -> Option<Self> {
        jiff::tz::reset_system_time_zone_cache();
        let zone = jiff::tz::TimeZone::try_system().ok()?;
        Some(Self::Named(zone.iana_name()?.into())).filter(|it| it.zone().is_some())
    }

    /// The rules of this zone, or `None` if the name is unknown or the offset is out of range.
    pub fn zone(&self) -> Option<TimeZone> {
        match self {
            Self::Named(name) => TimeZone::named(name).ok(),
            Self::Offset(offset) => TimeZone::fixed(offset.seconds() / 3600.0).ok(),
        }
    }
}
