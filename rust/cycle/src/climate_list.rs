//! Numbers the climates of a plan, so that a state or a message holds each only once.

use std::collections::HashMap;
use std::sync::Arc;

use weather::{Climate, ClimateSpec};

#[derive(Default)]
pub(crate) struct ClimateList {
    climates: Vec<Arc<Climate>>,
    /// By address, since [`Climate::shared`] gives equal climates the same one.
    indices: HashMap<*const Climate, usize>,
}

impl ClimateList {
    /// Adds a climate that is not in the list yet.
    pub fn index_of(&mut self, climate: &Arc<Climate>) -> usize {
        *self.indices.entry(Arc::as_ptr(climate)).or_insert_with(|| {
            self.climates.push(climate.clone());
            self.climates.len() - 1
        })
    }

    pub fn specs(&self) -> impl Iterator<Item = &ClimateSpec> {
        self.climates.iter().map(|climate| climate.spec())
    }
}
