use scenery::plan::{Near, Precision};

#[test]
fn small_steps_add_up_to_a_write_and_an_exact_write_settles_the_rest() {
    let mut shown = None;
    let writes = [1.0_f32, 1.002, 1.004, 1.005].map(|it| Precision::Visible.update(&mut shown, it));
    assert_eq!(writes, [true, false, true, false]);
    assert_eq!([1.005; 2].map(|it| Precision::Exact.update(&mut shown, it)), [true, false]);
}

#[test]
fn a_light_always_goes_fully_out() {
    assert!(!1e-20_f32.is_near(&0.0) && !0.0_f32.is_near(&1e-20) && 0.0_f32.is_near(&-0.0));
}
