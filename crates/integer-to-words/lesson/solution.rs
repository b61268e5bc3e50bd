#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
    "Ten", "Eleven", "Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen",
    "Seventeen", "Eighteen", "Nineteen",
];
const TENS: [&str; 10] =
    ["", "", "Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety"];
const UNITS: [(usize, &str); 4] =
    [(1_000_000_000, "Billion"), (1_000_000, "Million"), (1000, "Thousand"), (100, "Hundred")];

impl Solution {
    pub fn number_to_words(num: i32) -> String {
        if num == 0 {
            return "Zero".to_string();
        }
        let mut words = Vec::new();
        Self::spell(num as usize, &mut words);
        words.join(" ")
    }

    // Inside a larger number, 0 says nothing.
    fn spell(n: usize, words: &mut Vec<&str>) {
        if let Some(&(size, name)) = UNITS.iter().find(|unit| n >= unit.0) {
            Self::spell(n / size, words);
            words.push(name);
            Self::spell(n % size, words);
        } else if n >= 20 {
            words.push(TENS[n / 10]);
            Self::spell(n % 10, words);
        } else if n > 0 {
            words.push(SMALL[n]);
        }
    }
}
