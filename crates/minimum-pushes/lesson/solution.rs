use std::collections::HashMap;

impl Solution {
    pub fn minimum_pushes(word: String) -> i32 {
        let mut counts = HashMap::new();
        for letter in word.chars() {
            *counts.entry(letter).or_insert(0) += 1;
        }
        // The commonest 8 letters take one push each, the next 8 two, and so on.
        let mut ranked: Vec<i32> = counts.into_values().collect();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        ranked.iter().zip(0..).map(|(count, rank)| count * (rank / 8 + 1)).sum()
    }
}
