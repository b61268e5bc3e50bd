class Solution {
    private static final String[] SMALL = {
        "", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
        "Ten", "Eleven", "Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen",
        "Seventeen", "Eighteen", "Nineteen"};
    private static final String[] TENS = {
        "", "", "Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety"};
    private static final int[] SIZES = {1_000_000_000, 1_000_000, 1000, 100};
    private static final String[] NAMES = {"Billion", "Million", "Thousand", "Hundred"};

    public String numberToWords(int num) {
        return num == 0 ? "Zero" : spell(num).substring(1);
    }

    // Each word comes with a space before it, so 0 can say nothing at all.
    private String spell(int n) {
        for (int i = 0; i < SIZES.length; i++) {
            if (n >= SIZES[i]) return spell(n / SIZES[i]) + " " + NAMES[i] + spell(n % SIZES[i]);
        }
        if (n >= 20) return " " + TENS[n / 10] + spell(n % 10);
        return n == 0 ? "" : " " + SMALL[n];
    }
}
