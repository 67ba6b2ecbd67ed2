//! What a place's weather is like over the years.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use clock::Refusal;

use crate::climate_spec::{ClimateSpec, MONTH_DAYS};
use crate::hemisphere::{self, Hemisphere};
use crate::maths::lerp;
use crate::normals::Normals;
use crate::units;
use crate::year::Year;

/// North of the tropics, no place on Earth has a summer in January that is this clear.
const TROPIC_LATITUDE: f64 = 23.5;
const CLEAR_SUMMER_CELSIUS: f32 = 2.0;

/// A valid climate.
///
/// ```
/// assert!(weather::Climate::new(weather::ClimateSpec::example()).is_ok());
/// ```
#[derive(Debug)]
pub struct Climate {
    spec: ClimateSpec,
    pub(crate) normals: Normals,
    july_summer_celsius: f32,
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
    /// The climate that holds inside the region.
    pub climate: Arc<Climate>,
    /// How much its climate counts, from 0 outside the region to 1 inside.
    pub weight: f32,
}

/// The climates that [`Climate::shared`] has made. A tween makes a new one on every frame.
struct ClimatesInUse {
    /// If two have the same hash, the later takes the place of the earlier. That costs only a
    /// refit.
    by_hash: BTreeMap<u64, Weak<Climate>>,
    count_after_pruning: usize,
}

impl ClimatesInUse {
    /// Forgets those that are no longer in use, each time that their number has doubled.
    fn insert(&mut self, hash: u64, climate: &Arc<Climate>) {
        if self.by_hash.len() > 2 * self.count_after_pruning {
            self.by_hash.retain(|_, climate| climate.strong_count() > 0);
            self.count_after_pruning = self.by_hash.len();
        }
        self.by_hash.insert(hash, Arc::downgrade(climate));
    }
}

impl Climate {
    /// Checks `spec` and makes a climate of it.
    pub fn new(spec: ClimateSpec) -> Result<Self, Refusal> {
        spec.check()?;
        let july_summer_celsius =
            hemisphere::july_summer_celsius(&spec.mean_celsius(), &spec.precipitation_mm);
        Ok(Self { normals: Normals::fitted_to(&spec), july_summer_celsius, spec })
    }

    /// Like [`Self::new`], but gives the same one for the same figures while it is in use. Fitting
    /// is slow, and moving volumes and a server's snapshots pass their figures again and again.
    pub fn shared(spec: ClimateSpec) -> Result<Arc<Self>, Refusal> {
        static IN_USE: Mutex<ClimatesInUse> =
            Mutex::new(ClimatesInUse { by_hash: BTreeMap::new(), count_after_pruning: 0 });
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = spec.figures_hash();
        if let Some(same) = in_use.by_hash.get(&hash).and_then(Weak::upgrade)
            && same.spec == spec
        {
            return Ok(same);
        }
        let climate = Arc::new(Self::new(spec)?);
        in_use.insert(hash, &climate);
        Ok(climate)
    }

    /// The climate of [`ClimateSpec::temperate`]. It is made once.
    pub fn temperate() -> Arc<Self> {
        static TEMPERATE: LazyLock<Arc<Climate>> = LazyLock::new(|| {
            Climate::shared(ClimateSpec::temperate()).expect("the temperate figures are valid")
        });
        TEMPERATE.clone()
    }

    /// The figures that it was made from.
    pub fn spec(&self) -> &ClimateSpec {
        &self.spec
    }

    /// A sentence for each row that seems to be in another unit.
    pub fn unit_warnings(&self) -> Vec<String> {
        units::warnings(&self.spec)
    }

    /// A warning that says what to set, if this table has its summer in January and the latitude is
    /// northern.
    pub fn hemisphere_warning(&self, latitude: f64) -> Option<String> {
        let message = "The climate has its summer in January, but the latitude is north of the \
                       equator. Set a southern latitude, or set the climate's hemisphere: SOUTHERN \
                       shifts its months by half a year here, and NORTHERN keeps them.";
        let is_misplaced = self.spec.hemisphere == Hemisphere::Automatic
            && self.july_summer_celsius < -CLEAR_SUMMER_CELSIUS
            && latitude > TROPIC_LATITUDE;
        is_misplaced.then(|| message.into())
    }

    /// The mean precipitation of a day, over all seeds.
    pub fn usual_day_mm(&self, year: &Year, day_index: i64) -> f32 {
        let place = year.place(day_index);
        let [written, shifted] =
            [place, place.opposite()].map(|it| self.spec.precipitation_mm[it.month]);
        lerp(written, shifted, self.shifted_share(year)) / MONTH_DAYS
    }

    /// From 0 where the table applies as it is written, to 1 where it is shifted by half a year.
    pub(crate) fn shifted_share(&self, year: &Year) -> f32 {
        self.spec.hemisphere.shifted_share(self.july_summer_celsius, year.latitude())
    }
}

/// Climates are compared by identity, since ticks compare regions.
impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.climate, &other.climate) && self.weight == other.weight
    }
}
