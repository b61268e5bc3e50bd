#include <algorithm>
#include <vector>
using namespace std;

class Solution {
public:
    void gameOfLife(vector<vector<int>>& board) {
        int rows = board.size(), cols = board[0].size();
        // Bit 0 of a cell is its old state, and bit 1 its new one.
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                int neighbours = 0;
                for (int nr = max(r - 1, 0); nr < min(r + 2, rows); nr++) {
                    for (int nc = max(c - 1, 0); nc < min(c + 2, cols); nc++) {
                        if (nr != r || nc != c) neighbours += board[nr][nc] & 1;
                    }
                }
                if (neighbours == 3 || (neighbours == 2 && (board[r][c] & 1))) board[r][c] |= 2;
            }
        }
        for (auto& row : board) {
            for (int& cell : row) cell >>= 1;
        }
    }
};
