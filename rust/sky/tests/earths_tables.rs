//! All skies of a process share Earth's tables, so this is its own binary.

use sky::{Air, Bodies, Drift, Sky, Style};

fn frames_to_return_to_earth() -> usize {
    let (mut sky, earth, noon) =
        (Sky::without_threads(), Style::default(), Bodies::under_sun(60.0));
    sky.alter_style(Style { air: Air { density: 4.0, ..earth.air }, ..earth.clone() });
    sky.wait_for_tables();
    sky.alter_style(earth);
    let is_waiting = |frame_number: &u64| {
        sky.lighting(&noon, Drift::default(), false);
        let is_waiting = sky.revision().is_none();
        sky.work_on_tables(*frame_number);
        is_waiting
    };
    (0..100).take_while(is_waiting).count()
}

#[test]
fn without_threads_they_are_spread_over_frames_and_made_only_once() {
    assert_eq!([frames_to_return_to_earth(), frames_to_return_to_earth()], [3, 0]);
}
