use scenery::plan::{Claim, Claims};

const CYCLES: [i32; 2] = [1, 2];

#[test]
fn only_a_new_claim_is_a_change() {
    let mut claims = Claims::new();
    assert!(!claims.set(1, Claim::Used, vec![]));
    assert!(claims.set(1, Claim::Used, vec![20, 10]));
    assert!(!claims.set(1, Claim::Used, vec![10, 20]));
    assert!(!claims.exists(Claim::Tinted, 10));
    assert_eq!(CYCLES.map(|cycle| claims.withdraw(cycle)), [true, false]);
    assert!(!claims.exists(Claim::Used, 10));
}

#[test]
fn a_material_is_fed_by_the_cycle_of_its_nearest_space_unless_it_is_listed() {
    let (mut claims, [older, newer], [world, layer, unlit, material]) =
        (Claims::new(), CYCLES, [10, 11, 12, 20]);
    assert_eq!(claims.feeder_of(material, [Some(world), None]), None);
    claims.set(older, Claim::Used, vec![world]);
    claims.set(newer, Claim::Used, vec![layer]);
    assert_eq!(claims.feeder_of(material, [Some(layer), Some(world)]), Some(newer));
    assert_eq!(claims.feeder_of(material, [Some(unlit), None]), Some(older));
    claims.set(older, Claim::Listed, vec![material]);
    assert_eq!(claims.feeder_of(material, [Some(layer), None]), None);
}
