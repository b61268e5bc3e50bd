#include <utility>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<int>> spiralMatrixIII(int rows, int cols, int rStart, int cStart) {
        int r = rStart, c = cStart;
        int dr = 0, dc = 1;  // East.
        vector<vector<int>> cells = {{r, c}};
        for (int leg = 0; (int)cells.size() < rows * cols; leg++) {
            int length = leg / 2 + 1;  // 1, 1, 2, 2, 3, 3, ...
            for (int step = 0; step < length; step++) {
                r += dr;
                c += dc;
                if (0 <= r && r < rows && 0 <= c && c < cols) cells.push_back({r, c});
            }
            swap(dr, dc);  // Turn right: (dr, dc) becomes (dc, -dr).
            dc = -dc;
        }
        return cells;
    }
};
