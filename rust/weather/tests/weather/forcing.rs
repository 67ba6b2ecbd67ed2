//! The designer's plan.

use clock::Span;
use weather::{Change, Edit, Kind, MOST_PLAN_ENTRIES, Spell};

use crate::plausible::assert_plausible;
use crate::support::{DAY, HOUR, force, forecaster, midnight, samples};

#[test]
fn a_fixed_kind_holds_all_year() {
    for kind in Kind::ALL {
        let mut forecaster = forecaster("New York", 0);
        forecaster.edit(Edit::Change(Change { fixed_kind: Some(Some(kind)), ..Change::NONE }));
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
fn forcing_and_clearing_change_neither_the_past_nor_the_ground() {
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
        let (before, ground) =
            (so_far(&forecaster, now - Span::MICROSECOND), forecaster.conditions(now, &[]));
        forecaster.edit(Edit::ClearForced(now));
        assert_eq!(forecaster.plan().spells().count(), 1);
        assert_eq!(so_far(&forecaster, now - Span::MICROSECOND), before);
        assert_eq!(forecaster.conditions(now, &[]).wetness, ground.wetness);
        let [later, natural] = [&forecaster, &crate::support::forecaster("Seattle", 0)]
            .map(|it| it.conditions(now, &[]).cloud_cover);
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
fn a_spell_that_starts_now_is_whole_at_once_and_still_eases_out() {
    let (mut forecaster, now) = (forecaster("Desert", 0), midnight(2025, 7, 1) + HOUR * 9);
    forecaster.edit(Edit::Force(Spell::new(Kind::Rain, now, HOUR, now, forecaster.year())));
    let rate = |instant| forecaster.conditions(instant, &[]).precipitation_mm_per_hour;
    let easing_out = now + HOUR + Span::SECOND * 300;
    assert_eq!(
        [now - Span::MICROSECOND, now, now + HOUR, easing_out].map(rate),
        [0.0, 4.0, 4.0, 2.0]
    );
    assert_eq!(forecaster.precipitation_mm(now - DAY, now + HOUR, &[]), 4.0);
}

#[test]
fn a_full_plan_refuses_the_next_spell_and_has_forgotten_none() {
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 1, 1));
    let start = |index: usize| from + HOUR * 8 * index as i64;
    for index in 0..MOST_PLAN_ENTRIES {
        force(&mut forecaster, Kind::ALL[3 + index % 4], start(index), HOUR * 2);
    }
    for index in (0..MOST_PLAN_ENTRIES).step_by(97) {
        assert_eq!(forecaster.kind(start(index) + HOUR).value, Kind::ALL[3 + index % 4]);
    }
    let another = Edit::Force(Spell::new(Kind::Rain, from, HOUR, from, forecaster.year()));
    let refusal = forecaster.plan().require_room_for(&another).unwrap_err();
    assert_eq!(refusal.message, "a game's weather can have at most 50000 forced spells");
}

#[test]
fn a_long_spell_is_found_among_many_short_ones() {
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 1, 1));
    force(&mut forecaster, Kind::Fog, from, DAY * 3000);
    for day in 0..2000 {
        force(&mut forecaster, Kind::Rain, from + DAY * day, HOUR);
    }
    let kinds = [1, 25].map(|half_hours| {
        forecaster.kind(from + DAY * 1999 + Span::SECOND * 1800 * half_hours).value
    });
    assert_eq!(kinds, [Kind::Rain, Kind::Fog]);
}

/// Saved states of version 1 hold such spells, and the sum is the one that its release gave.
#[test]
fn spells_that_ease_keep_their_weather() {
    let (mut forecaster, from) = (forecaster("New York", 7), midnight(2025, 1, 5));
    for (index, kind) in (0..).zip(Kind::ALL.into_iter().cycle().take(30)) {
        force(
            &mut forecaster,
            kind,
            from + HOUR.scaled(5.3) * index,
            HOUR.scaled(5.3) * (1 + index % 2),
        );
    }
    let all = samples(&forecaster, from, Span::SECOND * 611, 1500).flat_map(|it| {
        [
            it.cloud_cover,
            it.temperature_celsius,
            it.precipitation_mm_per_hour,
            it.wetness,
            it.snow_depth_metres * 100.0,
            it.kind as u8 as f32,
        ]
    });
    let sum: f64 = all.map(|value| f64::from(value).abs()).sum();
    assert!((sum - 14_373.837).abs() < 0.01, "{sum}");
}

#[test]
fn forcing_the_same_kind_again_and_again_piles_nothing_up() {
    let mut eased = forecaster("Desert", 0);
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 7, 1));
    for frame in 0..60_000 {
        let now = from + Span::SECOND * frame;
        forecaster.edit(Edit::Force(Spell::new(Kind::Rain, now, HOUR, now, forecaster.year())));
        force(&mut eased, Kind::Rain, now, HOUR);
    }
    assert_eq!([&forecaster, &eased].map(|it| it.plan().spells().count()), [1, 1]);
    assert_eq!(forecaster.precipitation_mm(from, from + HOUR * 17, &[]), 68.0);
    for day in 1..=100 {
        force(&mut forecaster, Kind::ALL[day as usize % 2], from + DAY * day, DAY * 1000);
    }
    let spells = forecaster.plan().spells().list();
    assert_eq!(spells.iter().filter(|it| it.cleared.is_none()).count(), 3);
    assert_eq!(forecaster.kind(from + DAY * 99 + HOUR).value, Kind::Cloudy);
}

#[test]
fn a_copy_of_a_plan_takes_the_next_spell_as_the_plan_does() {
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 7, 1));
    force(&mut forecaster, Kind::Rain, from, HOUR * 2);
    force(&mut forecaster, Kind::Fog, from + DAY * 2, HOUR);
    forecaster.edit(Edit::ClearForced(from + DAY));
    let plan = forecaster.plan();
    let copy = weather::Plan::new(plan.scene.clone(), Vec::new(), plan.spells().list()).unwrap();
    let mut copy = weather::Forecaster::new(*forecaster.year(), copy);
    for each in [&mut forecaster, &mut copy] {
        force(each, Kind::Rain, from + HOUR, HOUR * 2);
    }
    assert_eq!(copy.plan(), forecaster.plan());
}
