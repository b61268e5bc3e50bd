class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows, cols = len(board), len(board[0])
        # Bit 0 of a cell is its old state, and bit 1 its new one.
        for r in range(rows):
            for c in range(cols):
                neighbours = sum(
                    board[nr][nc] & 1
                    for nr in range(max(r - 1, 0), min(r + 2, rows))
                    for nc in range(max(c - 1, 0), min(c + 2, cols))
                    if (nr, nc) != (r, c)
                )
                if neighbours == 3 or (neighbours == 2 and board[r][c] & 1):
                    board[r][c] |= 2

        for r in range(rows):
            for c in range(cols):
                board[r][c] >>= 1
