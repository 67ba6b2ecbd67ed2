//! A climate whose figures an author or a script edits one at a time.

use std::sync::Arc;

use clock::Refusal;

use crate::climate::Climate;
use crate::climate_spec::ClimateSpec;
use crate::hemisphere::Hemisphere;

/// Figures that may be faulty, and the last valid climate that they made.
///
/// Edits are only noted. [`Self::build`] then checks and fits all of them at once, so it doesn't
/// matter that the figures were faulty in between.
///
/// ```
/// let mut climate = weather::EditableClimate::default();
/// climate.edit().low_celsius.fill(30.0);
/// climate.edit().high_celsius.fill(40.0);
/// assert!(climate.build() && climate.outcome().is_ok());
/// assert!(!climate.build(), "nothing was edited since");
/// ```
#[derive(Debug)]
pub struct EditableClimate {
    spec: ClimateSpec,
    /// It takes the place of the spec's own, and may be no hemisphere's number.
    hemisphere_number: i64,
    is_built: bool,
    last_valid: Option<Arc<Climate>>,
    problem: Option<Refusal>,
    told_warning_count: usize,
}

impl Default for EditableClimate {
    fn default() -> Self {
        let spec = ClimateSpec::temperate();
        Self {
            hemisphere_number: spec.hemisphere as i64,
            spec,
            is_built: false,
            last_valid: None,
            problem: None,
            told_warning_count: 0,
        }
    }
}

impl EditableClimate {
    /// The figures as they were last edited.
    pub fn spec(&self) -> &ClimateSpec {
        &self.spec
    }

    /// The figures, to change any but the hemisphere.
    pub fn edit(&mut self) -> &mut ClimateSpec {
        self.is_built = false;
        &mut self.spec
    }

    /// A number that is no hemisphere's makes the climate faulty.
    pub fn set_hemisphere(&mut self, number: i64) {
        self.is_built = false;
        self.hemisphere_number = number;
    }

    /// Checks and fits the edits since the last call. Returns whether there were any.
    pub fn build(&mut self) -> bool {
        if std::mem::replace(&mut self.is_built, true) {
            return false;
        }
        let built = Hemisphere::from_number(self.hemisphere_number).and_then(|hemisphere| {
            Climate::shared(ClimateSpec { hemisphere, ..self.spec.clone() })
        });
        match built {
            Ok(climate) => (self.last_valid, self.problem) = (Some(climate), None),
            Err(refusal) => self.problem = Some(refusal),
        }
        true
    }

    /// The climate of the last [`Self::build`] that found no problem.
    pub fn last_valid(&self) -> Option<&Arc<Climate>> {
        self.last_valid.as_ref()
    }

    /// The climate of the last [`Self::build`], or what that found wrong.
    pub fn outcome(&self) -> Result<Arc<Climate>, Refusal> {
        match &self.problem {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(self.last_valid.clone().unwrap_or_else(Climate::temperate)),
        }
    }

    /// A sentence for each row that seems to be in another unit. A faulty climate has none.
    pub fn unit_warnings(&self) -> Vec<String> {
        self.outcome().map(|climate| climate.unit_warnings()).unwrap_or_default()
    }

    /// The unit warnings, if there are more than at the last call. Their text isn't compared, since
    /// it quotes figures that a game may move in each frame.
    pub fn take_new_unit_warnings(&mut self) -> Option<Vec<String>> {
        let warnings = self.unit_warnings();
        let told_count = std::mem::replace(&mut self.told_warning_count, warnings.len());
        (warnings.len() > told_count).then_some(warnings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_edit_keeps_the_last_valid_climate_until_it_is_mended() {
        let mut climate = EditableClimate::default();
        climate.build();
        climate.set_hemisphere(3);
        climate.edit().storm_share = 0.0;
        climate.build();
        assert!(climate.outcome().is_err_and(|it| it.message.starts_with("hemisphere must be")));
        assert_eq!(climate.last_valid(), Some(&Climate::temperate()));
        climate.set_hemisphere(2);
        climate.build();
        let spec = climate.last_valid().unwrap().spec();
        assert_eq!((spec.hemisphere, spec.storm_share), (Hemisphere::Southern, 0.0));
        assert!(climate.outcome().is_ok());
    }

    #[test]
    fn a_warning_is_given_once_while_the_figures_move() {
        let mut climate = EditableClimate::default();
        let warned = [70.0, 71.0, 30.0, 72.0].map(|high| {
            climate.edit().high_celsius.fill(high);
            climate.build();
            climate.take_new_unit_warnings().is_some()
        });
        assert_eq!(warned, [true, false, false, true]);
    }
}
