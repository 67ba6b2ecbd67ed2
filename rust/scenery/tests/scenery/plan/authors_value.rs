use proptest::prelude::*;
use scenery::plan::{AuthorsValue, NoteUpdate};

use crate::support::seeded;

#[derive(Clone, Debug)]
enum Step {
    Edit(f32),
    Notice,
    /// Dims by a factor, and reads the property only if it has something to write.
    Dim(f32),
}

fn step() -> impl Strategy<Value = Step> {
    // No product of these is another of the values, except by a factor of 0 or 1.
    let value = prop::sample::select(vec![0.0, 3.0, 5.0, 7.0]);
    let factor = prop::sample::select(vec![0.0, 0.25, 0.5, 1.0]);
    prop_oneof![value.prop_map(Step::Edit), Just(Step::Notice), factor.prop_map(Step::Dim)]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn no_edit_is_lost_by_the_object_or_by_a_copy(steps in prop::collection::vec(step(), 0..30)) {
        let (mut last_edit, mut property, mut note) = (3.0_f32, 3.0_f32, None::<[f32; 2]>);
        let mut value = AuthorsValue::amount(property);
        for step in steps {
            match step {
                Step::Edit(edit) => (last_edit, property) = (edit, edit),
                Step::Notice => _ = value.notice(property),
                Step::Dim(factor) if value.shows(&(value.authored() * factor)) => {}
                Step::Dim(factor) => {
                    value.notice(property);
                    let write = value.write(value.authored() * factor);
                    note = match write.note {
                        NoteUpdate::Keep => note,
                        NoteUpdate::Remove => None,
                        NoteUpdate::Written => Some([note.unwrap()[0], value.shown()]),
                        NoteUpdate::Both => Some([value.authored(), value.shown()]),
                    };
                    property = write.value.unwrap_or(property);
                    prop_assert_eq!(property, last_edit * factor);
                }
            }
            let applying = note.filter(|[_, written]| written.to_bits() == property.to_bits());
            prop_assert_eq!(applying.map_or(property, |[authored, _]| authored), last_edit);
        }
        value.notice(property);
        prop_assert_eq!(value.authored(), last_edit);
    }
}

#[test]
fn a_note_is_written_only_as_far_as_it_has_changed() {
    let mut value = AuthorsValue::new(8);
    let notes = [8, 4, 4, 2, 8].map(|written| value.write(written).note);
    use NoteUpdate::{Both, Keep, Remove, Written};
    assert_eq!(notes, [Keep, Both, Keep, Written, Remove]);
    assert!(value.is_restored());
}

#[test]
fn a_scripts_zero_is_told_from_the_drivers() {
    let mut energy = AuthorsValue::amount(1.0);
    let written = energy.write(0.0).value.unwrap();
    assert!(written == 0.0 && !energy.notice(written));
    assert!(energy.notice(0.0));
    assert_eq!(energy.authored(), 0.0);
}

#[test]
fn an_amount_that_is_not_a_number_is_one_edit() {
    let mut energy = AuthorsValue::amount(1.0);
    assert_eq!([energy.notice(f32::NAN), energy.notice(f32::NAN)], [true, false]);
}
