//! A steady 3D tick allocates nothing. The counter replaces the allocator, so this is its own binary.

use cycle::{Cycle, Needs, Track};

fn follow_a_day(cycle: &mut Cycle, track: &mut Track) -> usize {
    let is_sunlit = |_: &u32| {
        cycle.advance(2.0).expect("it is within the limits");
        while cycle.next_event(true).is_some() {}
        track.observe(cycle, Needs { draws_clouds: true, frame: true }).lighting.sun.energy > 0.0
    };
    (0..43_200).filter(is_sunlit).count()
}

#[test]
fn a_second_day_of_scenery_allocates_nothing() {
    let (mut cycle, mut track, mut sunlit_steps) = (Cycle::default(), Track::default(), 0);
    follow_a_day(&mut cycle, &mut track);
    let counted =
        allocation_counter::measure(|| sunlit_steps = follow_a_day(&mut cycle, &mut track));
    assert_eq!((sunlit_steps / 1800, counted.count_total), (12, 0));
}
