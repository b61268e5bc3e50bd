#include <vector>
using namespace std;

class Solution {
public:
    int numMagicSquaresInside(vector<vector<int>>& grid) {
        int rows = grid.size(), cols = grid[0].size(), count = 0;
        for (int r = 0; r + 2 < rows; r++) {
            for (int c = 0; c + 2 < cols; c++) count += isMagic(grid, r, c);
        }
        return count;
    }

private:
    bool isMagic(const vector<vector<int>>& grid, int r, int c) {
        auto at = [&](int i, int j) { return grid[r + i][c + j]; };
        bool seen[10] = {};
        for (int i = 0; i < 9; i++) {
            int value = at(i / 3, i % 3);
            if (value < 1 || value > 9 || seen[value]) return false;
            seen[value] = true;
        }
        // 1 to 9 add up to 45, so each of three equal rows has 15.
        for (int i = 0; i < 3; i++) {
            if (at(i, 0) + at(i, 1) + at(i, 2) != 15) return false;
            if (at(0, i) + at(1, i) + at(2, i) != 15) return false;
        }
        return at(0, 0) + at(1, 1) + at(2, 2) == 15 && at(2, 0) + at(1, 1) + at(0, 2) == 15;
    }
};
