#include <vector>
using namespace std;

class Solution {
public:
    int minDays(vector<vector<int>>& grid) {
        if (countIslands(grid) != 1) return 0;
        for (auto& row : grid) {
            for (int& cell : row) {
                if (cell == 0) continue;
                cell = 0;
                if (countIslands(grid) != 1) return 1;
                cell = 1;
            }
        }
        return 2;  // Flooding the two neighbours of a corner always works.
    }

private:
    // The grid comes by value, because counting sinks each island.
    int countIslands(vector<vector<int>> grid) {
        int rows = grid.size(), cols = grid[0].size(), islands = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                islands += grid[r][c];
                sink(grid, r, c);
            }
        }
        return islands;
    }

    void sink(vector<vector<int>>& grid, int r, int c) {
        int rows = grid.size(), cols = grid[0].size();
        if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == 0) return;
        grid[r][c] = 0;
        sink(grid, r - 1, c);
        sink(grid, r + 1, c);
        sink(grid, r, c - 1);
        sink(grid, r, c + 1);
    }
};
