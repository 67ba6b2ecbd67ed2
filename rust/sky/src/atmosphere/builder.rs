//! An atmosphere that is made one table at a time.

use super::Atmosphere;
use super::medium::{Air, Medium};
use super::multiple_scattering::MultipleScattering;
use super::transmittance::Transmittance;

pub(crate) struct AtmosphereBuilder {
    air: Air,
    transmittance: Option<Transmittance>,
    multiple_scattering: Option<MultipleScattering>,
}

impl AtmosphereBuilder {
    pub fn new(air: Air) -> Self {
        Self { air, transmittance: None, multiple_scattering: None }
    }

    /// Makes the next table. After the last, it returns what [`Atmosphere::new`] would.
    pub fn advance(&mut self) -> Option<Atmosphere> {
        let medium = Medium::new(&self.air);
        match (&self.transmittance, self.multiple_scattering.take()) {
            (None, _) => self.transmittance = Some(Transmittance::new(&medium)),
            (Some(transmittance), None) => {
                self.multiple_scattering = Some(MultipleScattering::new(&medium, transmittance));
            }
            (Some(_), Some(scattering)) => {
                return Some(Atmosphere::with_tables(
                    self.air,
                    self.transmittance.take()?,
                    scattering,
                ));
            }
        }
        None
    }
}
