#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    int regionsBySlashes(vector<string>& grid) {
        int n = grid.size(), regions = 0;
        // Each cell becomes 3 x 3 pixels, and a stroke blocks three of them.
        vector<vector<bool>> blocked(3 * n, vector<bool>(3 * n));
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                for (int i = 0; i < 3; i++) {
                    if (grid[r][c] == '/') blocked[3 * r + i][3 * c + 2 - i] = true;
                    if (grid[r][c] == '\\') blocked[3 * r + i][3 * c + i] = true;
                }
            }
        }
        for (int y = 0; y < 3 * n; y++) {
            for (int x = 0; x < 3 * n; x++) {
                if (!blocked[y][x]) {
                    regions++;
                    fill(blocked, y, x);
                }
            }
        }
        return regions;
    }

private:
    void fill(vector<vector<bool>>& blocked, int y, int x) {
        int size = blocked.size();
        if (y < 0 || y >= size || x < 0 || x >= size || blocked[y][x]) return;
        blocked[y][x] = true;
        fill(blocked, y - 1, x);
        fill(blocked, y + 1, x);
        fill(blocked, y, x - 1);
        fill(blocked, y, x + 1);
    }
};
