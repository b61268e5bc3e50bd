use std::collections::HashMap;

impl Solution {
    pub fn kth_distinct(arr: Vec<String>, k: i32) -> String {
        let mut counts = HashMap::new();
        for word in &arr {
            *counts.entry(word).or_insert(0) += 1;
        }
        // The map has lost the order, so walk the list again.
        let mut distinct = arr.iter().filter(|word| counts[word] == 1);
        distinct.nth(k as usize - 1).cloned().unwrap_or_default()
    }
}
