#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

class Solution {
public:
    int minimumPushes(string word) {
        unordered_map<char, int> counts;
        for (char letter : word) counts[letter]++;

        // The commonest 8 letters take one push each, the next 8 two, and so on.
        vector<int> ranked;
        for (auto [letter, count] : counts) ranked.push_back(count);
        sort(ranked.rbegin(), ranked.rend());
        int total = 0, rank = 0;
        for (int count : ranked) total += count * (rank++ / 8 + 1);
        return total;
    }
};
