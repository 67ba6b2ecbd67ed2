//! Numbers the climates of a plan, so that a state or a message holds each only once.

use std::collections::HashMap;
use std::sync::Arc;

use crate::climate::Climate;
use crate::climate_spec::ClimateSpec;

/// Distinct climates, in the order in which they were first asked about.
///
/// ```
/// let (mut list, climate) = (weather::ClimateList::default(), weather::Settings::example().climate);
/// assert_eq!([list.index_of(&climate), list.index_of(&climate)], [0, 0]);
/// ```
#[derive(Default)]
pub struct ClimateList {
    climates: Vec<Arc<Climate>>,
    /// The key is the address, since [`Climate::shared`] gives equal climates the same one.
    indices: HashMap<*const Climate, usize>,
}

impl ClimateList {
    /// The climate's place in the list. One that is not there yet is added.
    pub fn index_of(&mut self, climate: &Arc<Climate>) -> usize {
        *self.indices.entry(Arc::as_ptr(climate)).or_insert_with(|| {
            self.climates.push(climate.clone());
            self.climates.len() - 1
        })
    }

    /// The figures of each climate, in the order of their indices.
    pub fn specs(&self) -> impl Iterator<Item = &ClimateSpec> {
        self.climates.iter().map(|climate| climate.spec())
    }
}
