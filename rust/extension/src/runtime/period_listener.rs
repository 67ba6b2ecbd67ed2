//! Who hears of changes in the periods that a clock watches.

use std::any::Any;

pub trait PeriodListener: Any {
    /// In the list with this key, another period applies, or none. It may run scripts.
    fn follow_period(&self, key: i64, index: Option<usize>);
}
