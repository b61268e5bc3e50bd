#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

class Solution {
public:
    string kthDistinct(vector<string>& arr, int k) {
        unordered_map<string, int> counts;
        for (const string& word : arr) counts[word]++;
        // The map has lost the order, so walk the list again.
        for (const string& word : arr) {
            if (counts[word] == 1 && --k == 0) return word;
        }
        return "";
    }
};
