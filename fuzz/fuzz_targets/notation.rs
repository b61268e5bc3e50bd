//! Pasted input: no problem's reader panics, and a grid that is read comes back from its JSON.

#![no_main]

use grid_kit_fuzz::read_symbols;
use grid_kit_judge::Problem;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for problem in Problem::all() {
        let _ = problem.read(text);
    }
    for grid in read_symbols(text).into_iter().flatten() {
        let rows: Vec<String> = grid.iter_rows().map(String::from_iter).collect();
        assert_eq!(read_symbols(&json!(rows).to_string()), Some(vec![grid.clone()]));
        assert_eq!(read_symbols(&json!(grid.clone().into_rows()).to_string()), Some(vec![grid]));
    }
});
