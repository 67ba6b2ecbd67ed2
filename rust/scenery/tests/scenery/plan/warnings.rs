use cycle::Cycle;
use scenery::plan::*;

use crate::support::running_at;

#[track_caller]
fn assert_warns(cycle: &Cycle, facts: &WarningFacts, phrases: &[&str]) {
    let found = warnings(cycle, facts);
    let matches = found.iter().zip(phrases).all(|(warning, phrase)| warning.contains(phrase));
    assert!(found.len() == phrases.len() && matches, "{found:?}");
}

#[test]
fn each_fault_of_a_level_gets_one_warning() {
    assert_warns(&Cycle::default(), &WarningFacts::default(), &[]);
    let facts = WarningFacts {
        calendar_fault: Some("it has no months".into()),
        shared: Some(LitSpace::Canvas),
        missing_nodes: vec!["Sun Light".into()],
        unfollowed: Unfollowed { sky: false, lightmap: true, baked_sun: true, backdrop: true },
        has_style: true,
    };
    let phrases =
        ["no months", "this canvas", "Sun Light is", "Dim Baked", "Bake Mode", "Tint Backdrops"];
    assert_warns(&Cycle::default(), &facts, &phrases);
}

#[test]
fn a_kept_sky_is_a_fault_only_if_clouds_or_a_style_are_wanted() {
    let unfollowed = Unfollowed { sky: true, ..Default::default() };
    for (cover, has_style, phrases) in
        [(0.0, false, &[][..]), (0.5, false, &["Replace Sky"]), (0.0, true, &["Replace Sky"])]
    {
        let facts = WarningFacts { unfollowed, has_style, ..Default::default() };
        assert_warns(&running_at(12.0, cover), &facts, phrases);
    }
}

#[test]
fn a_longitude_far_from_the_clocks_offset_gets_the_right_offset() {
    let mut cycle = Cycle::default();
    cycle.change_place(|place| place.longitude = 135.0).unwrap();
    assert_warns(&cycle, &WarningFacts::default(), &["UTC Offset to about 9"]);
}
