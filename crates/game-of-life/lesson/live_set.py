from collections import Counter


class Solution:
    def gameOfLife(self, board: list[list[int]]) -> None:
        rows, cols = len(board), len(board[0])
        live = {(r, c) for r in range(rows) for c in range(cols) if board[r][c]}

        # Each live cell tells its eight neighbours that it is there.
        tally: Counter[tuple[int, int]] = Counter()
        for r, c in live:
            for nr in r - 1, r, r + 1:
                for nc in c - 1, c, c + 1:
                    if (nr, nc) != (r, c):
                        tally[nr, nc] += 1

        for r in range(rows):
            for c in range(cols):
                count = tally[r, c]
                board[r][c] = int(count == 3 or (count == 2 and (r, c) in live))
