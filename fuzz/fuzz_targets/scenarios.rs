//! Scenario files: each query that is read is on the map.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let map = grid_kit::Shape::new(5, 7).unwrap();
    for query in grid_kit_io::read_scenarios(file, map).into_iter().flatten() {
        assert!(map.contains(query.from) && map.contains(query.to));
    }
});
