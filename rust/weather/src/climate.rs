//! What a place's weather is like over the years.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use clock::Refusal;

use crate::climate_spec::ClimateSpec;
use crate::normals::Normals;

/// A valid climate.
///
/// ```
/// assert!(weather::Climate::new(weather::ClimateSpec::example()).is_ok());
/// ```
#[derive(Debug)]
pub struct Climate {
    spec: ClimateSpec,
    pub(crate) normals: Normals,
}

/// A climate that lies over another, as a volume's does.
///
/// ```
/// use weather::{Climate, ClimateSpec, Forecaster, Region};
///
/// let dry = ClimateSpec { precipitation_mm: vec![0.0; 12], ..ClimateSpec::example() };
/// let desert = [Region { climate: Climate::new(dry)?.into(), weight: 1.0 }];
/// let (from, days) = (clock::Instant::EPOCH, clock::DayShape::EARTH.day() * 100);
/// assert_eq!(Forecaster::example().precipitation_mm(from, from + days, &desert), 0.0);
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region {
    /// Its climate.
    pub climate: Arc<Climate>,
    /// From 0 outside it to 1 inside.
    pub weight: f32,
}

impl Climate {
    /// Checks `spec` and makes a climate of it.
    pub fn new(spec: ClimateSpec) -> Result<Self, Refusal> {
        spec.check()?;
        Ok(Self { normals: Normals::fitted_to(&spec), spec })
    }

    /// Like [`Self::new`], but gives the same one for the same figures while it is in use. Fitting
    /// is slow, and moving volumes and a server's snapshots pass their figures again and again.
    pub fn shared(spec: ClimateSpec) -> Result<Arc<Self>, Refusal> {
        static IN_USE: Mutex<Vec<Weak<Climate>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|climate| climate.strong_count() > 0);
        if let Some(same) = in_use.iter().filter_map(Weak::upgrade).find(|it| it.spec == spec) {
            return Ok(same);
        }
        Self::new(spec).map(Arc::new).inspect(|climate| in_use.push(Arc::downgrade(climate)))
    }

    /// What it was made from.
    pub fn spec(&self) -> &ClimateSpec {
        &self.spec
    }
}

/// Climates are compared by identity, since ticks compare regions.
impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.climate, &other.climate) && self.weight == other.weight
    }
}
