use grid_kit::Dsu;
use itertools::Itertools;
use proptest::prelude::*;

#[test]
fn the_larger_set_keeps_its_root() {
    let mut sets = Dsu::new(4);
    sets.union(1, 2);
    let root = sets.find(1);
    sets.union(0, 2);
    sets.union(1, 3);
    assert_eq!([0, 1, 2, 3].map(|element| sets.find(element)), [root; 4]);
}

#[test]
#[should_panic(expected = "a Dsu holds at most 2147483647 elements")]
fn too_many_elements_panic_before_allocating() {
    let _ = Dsu::new(1 << 31);
}

proptest! {
    #[test]
    fn agrees_with_renaming(len in 0..20_usize, steps: Vec<(usize, usize)>) {
        let (mut sets, mut names) = (Dsu::new(len), (0..len).collect_vec());
        prop_assert_eq!(sets.is_empty(), len == 0);
        for (a, b) in steps {
            if names.is_empty() || a % 3 == 0 {
                prop_assert_eq!(sets.push(), names.len());
                names.push(names.len());
            }
            let (a, b) = (a % names.len(), b % names.len());
            let (kept, lost) = (names[a].min(names[b]), names[a].max(names[b]));
            prop_assert_eq!((sets.same(a, b), sets.union(a, b)), (kept == lost, kept != lost));
            names.iter_mut().filter(|name| **name == lost).for_each(|name| *name = kept);
            prop_assert_eq!(sets.size(a), names.iter().filter(|&&name| name == kept).count());
            prop_assert_eq!((sets.len(), sets.count()), (names.len(), names.iter().unique().count()));
        }
        let groups = (0..names.len()).into_group_map_by(|&element| names[element]);
        prop_assert_eq!(sets.groups(), groups.into_values().sorted().collect_vec());
    }
}
