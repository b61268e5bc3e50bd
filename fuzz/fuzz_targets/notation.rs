//! Judge notation: what is read comes back from its JSON, and JSON means what it does to serde.

#![no_main]

use grid_kit_fuzz::{read_strings, read_symbols};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((arr, k)) = read_strings(text) {
        assert_eq!(read_strings(&format!("k = {k}, arr = {}", json!(arr))), Some((arr, k)));
    }
    if let Ok(arr) = serde_json::from_str::<Vec<String>>(text) {
        assert_eq!(read_strings(&format!("{text}\n1")), Some((arr, 1)));
    }
    if let Some(grid) = read_symbols(text).filter(|grid| grid.iter().all(|c| !c.is_control())) {
        let rows: Vec<String> = grid.iter_rows().map(String::from_iter).collect();
        assert_eq!(read_symbols(&json!(rows).to_string()).as_ref(), Some(&grid));
        assert_eq!(read_symbols(&json!(grid.clone().into_rows()).to_string()), Some(grid));
    }
});
