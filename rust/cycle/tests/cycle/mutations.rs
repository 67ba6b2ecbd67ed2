//! Valid states, changed at random: each is refused, or leaves a sound clock.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::saves::pointers;
use crate::soundness::*;
use crate::support::*;

#[derive(Clone, Debug)]
enum StateChange {
    Replace(Value),
    CopyFrom(Index),
    Add(i64),
}

fn any_state_change() -> impl Strategy<Value = StateChange> {
    let owed = any_whole().prop_map(|day| json!([{ "day_started": day }, "sun_rose"]));
    let odd = vec![json!(null), json!(true), json!([]), json!({}), json!("none"), json!("a\nb")];
    prop_oneof![
        4 => any_whole().prop_map(|it| StateChange::Replace(json!(it))),
        2 => any_real().prop_map(|it| StateChange::Replace(json!(it.to_string()))),
        1 => prop_oneof![owed, select(odd)].prop_map(StateChange::Replace),
        1 => any::<Index>().prop_map(StateChange::CopyFrom),
        6 => any_whole().prop_map(StateChange::Add),
    ]
}

fn change_state(state: &mut Value, target: Index, change: StateChange) {
    let mut places = pointers(state, "");
    let whole_at = |at: &String| state.pointer(at)?.as_str()?.parse::<i64>().ok();
    if matches!(change, StateChange::Add(_)) {
        places.retain(|at| whole_at(at).is_some());
    }
    let pointer = target.get(&places);
    *state.pointer_mut(pointer).unwrap() = match change {
        StateChange::Replace(value) => value,
        StateChange::CopyFrom(source) => {
            state.pointer(source.get::<String>(&places)).unwrap().clone()
        }
        StateChange::Add(step) => json!(whole_at(pointer).unwrap().wrapping_add(step)),
    };
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_state(
        number in 0..5_usize,
        changes in prop::collection::vec((any::<Index>(), any_state_change()), 1..4),
    ) {
        let mut cycle = clock_number(number);
        make_busy(&mut cycle).unwrap();
        let mut state = cycle.save_state();
        for (target, change) in changes { change_state(&mut state, target, change); }
        assert_refused_or_sound(&mut cycle, |it| it.load_state(&state));
    }
}
