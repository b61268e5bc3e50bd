#include <string>
#include <utility>
#include <vector>
using namespace std;

class Solution {
public:
    string numberToWords(int num) {
        return num == 0 ? "Zero" : spell(num).substr(1);
    }

private:
    const vector<string> small = {
        "", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
        "Ten", "Eleven", "Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen",
        "Seventeen", "Eighteen", "Nineteen"};
    const vector<string> tens = {
        "", "", "Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety"};
    const vector<pair<int, string>> units = {
        {1'000'000'000, "Billion"}, {1'000'000, "Million"}, {1000, "Thousand"}, {100, "Hundred"}};

    // Each word comes with a space before it, so 0 can say nothing at all.
    string spell(int n) {
        for (const auto& [size, name] : units) {
            if (n >= size) return spell(n / size) + " " + name + spell(n % size);
        }
        if (n >= 20) return " " + tens[n / 10] + spell(n % 10);
        return n == 0 ? "" : " " + small[n];
    }
};
