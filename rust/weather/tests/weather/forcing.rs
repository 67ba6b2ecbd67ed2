//! The designer's plan.

use clock::Span;
use weather::{Kind, MOST_SPELLS, Plan};

use crate::plausible::assert_plausible;
use crate::support::{DAY, HOUR, force, forecaster, midnight, samples};

#[test]
fn a_fixed_kind_holds_all_year() {
    for kind in Kind::ALL {
        let mut forecaster = forecaster("New York", 0);
        forecaster.set_plan(Plan { fixed_kind: Some(kind), ..Plan::default() });
        let from = midnight(2025, 1, 1);
        for now in samples(&forecaster, from, HOUR * 7, 1250) {
            assert_plausible(&now);
            assert_eq!(now.kind, kind);
            assert_eq!(now.snow_depth_metres > 0.0, kind == Kind::Snow);
            assert_eq!(now.wetness > 0.9, matches!(kind, Kind::Rain | Kind::Storm));
        }
        assert_eq!(forecaster.forecast(from..from + DAY, &[]).kind, kind);
    }
}

#[test]
fn the_forecast_has_a_forced_day_and_leaves_the_others() {
    let natural = forecaster("Seattle", 0);
    for (kind, day) in Kind::ALL.into_iter().flat_map(|kind| (1..25).map(move |day| (kind, day))) {
        let (mut forced, from) = (forecaster("Seattle", 0), midnight(2025, 11, day));
        force(&mut forced, kind, from, DAY);
        assert_eq!(forced.forecast(from..from + DAY, &[]).kind, kind, "on day {day}");
        for other in [from - DAY..from, from + DAY * 2..from + DAY * 3] {
            assert_eq!(forced.forecast(other.clone(), &[]), natural.forecast(other, &[]));
        }
    }
}

#[test]
fn forced_snow_lies_in_summer_and_then_melts() {
    let (mut forecaster, from) = (forecaster("New York", 0), midnight(2025, 7, 10));
    force(&mut forecaster, Kind::Snow, from, DAY);
    let evening = forecaster.conditions(from + HOUR * 23, &[]);
    assert!(evening.temperature_celsius <= -2.0 && evening.snow_depth_metres > 0.2, "{evening:?}");
    assert!((forecaster.precipitation_mm(from, from + DAY, &[]) - 36.0).abs() < 1.0);
    assert_eq!(forecaster.conditions(from + DAY * 2, &[]).snow_depth_metres, 0.0);
}

#[test]
fn snow_that_is_forced_on_a_warm_evening_settles_at_once() {
    let (mut forecaster, from) = (forecaster("New York", 0), midnight(2025, 7, 10) + HOUR * 19);
    force(&mut forecaster, Kind::Snow, from, HOUR * 9);
    let depths =
        [1, 6].map(|hours| forecaster.conditions(from + HOUR * hours, &[]).snow_depth_metres);
    assert!(depths[0] > 0.008 && depths[1] > 0.07, "{depths:?}");
}

#[test]
fn forcing_and_clearing_change_neither_the_past_nor_the_present() {
    for minutes in [3, 14, 25, 100] {
        let (mut forecaster, from) =
            (forecaster("Seattle", 0), midnight(2025, 2, 3) + HOUR.scaled(9.3));
        let so_far = |it: &weather::Forecaster, now| {
            let all = samples(it, now, -HOUR.scaled(0.1), 40);
            all.flat_map(|it| [it.cloud_cover, it.precipitation_mm_per_hour, it.wetness])
                .collect::<Vec<_>>()
        };
        let before = so_far(&forecaster, from);
        force(&mut forecaster, Kind::Storm, from, DAY);
        force(&mut forecaster, Kind::Snow, from + DAY * 2, DAY);
        assert_eq!(so_far(&forecaster, from), before);
        let now = from + Span::SECOND * 60 * minutes;
        let (before, mut plan) = (so_far(&forecaster, now), forecaster.plan().clone());
        plan.clear_forced(now);
        assert_eq!(plan.spells.len(), 1);
        forecaster.set_plan(plan);
        assert!(so_far(&forecaster, now).iter().zip(before).all(|(a, b)| (a - b).abs() < 1e-5));
        let [later, natural] = [&forecaster, &crate::support::forecaster("Seattle", 0)]
            .map(|it| it.conditions(now + HOUR, &[]).cloud_cover);
        assert_eq!(later, natural);
    }
}

#[test]
fn one_spell_runs_into_the_next_without_a_dry_gap() {
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 7, 1));
    force(&mut forecaster, Kind::Rain, from, HOUR * 2);
    force(&mut forecaster, Kind::Storm, from + HOUR * 2, HOUR * 2);
    let mut rates = samples(&forecaster, from + HOUR, Span::SECOND * 10, 1000);
    assert!(rates.all(|it| it.precipitation_mm_per_hour > 3.99));
}

#[test]
fn a_full_plan_forgets_the_oldest_spell_but_none_that_is_to_come() {
    let (year, mut plan) = (*forecaster("Seattle", 0).year(), Plan::default());
    let day = |index: usize| midnight(2025, 1, 1) + DAY * index as i64;
    for index in (0..MOST_SPELLS).rev() {
        assert_eq!(plan.force(Kind::Fog, day(index), HOUR, day(0), &year), Ok(()));
    }
    let full = plan.clone();
    let refusal = plan.force(Kind::Rain, day(50), HOUR, day(0), &year).unwrap_err();
    assert_eq!((&plan, &*refusal.message), (&full, "at most 32 forced spells can wait at once"));
    assert_eq!(plan.force(Kind::Rain, day(50), HOUR, day(5), &year), Ok(()));
    assert_eq!(plan.spells[..MOST_SPELLS - 1], full.spells[..MOST_SPELLS - 1]);
}
