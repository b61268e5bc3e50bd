from collections import deque


class Solution:
    def solve(self, board: list[list[str]]) -> None:
        rows, cols = len(board), len(board[0])
        queue: deque[tuple[int, int]] = deque()
        for r in range(rows):
            for c in range(cols):
                if board[r][c] == "O" and (r in (0, rows - 1) or c in (0, cols - 1)):
                    board[r][c] = "S"
                    queue.append((r, c))

        while queue:
            r, c = queue.popleft()
            for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= nr < rows and 0 <= nc < cols and board[nr][nc] == "O":
                    board[nr][nc] = "S"  # Now, so that it is queued only once.
                    queue.append((nr, nc))

        # An O that is left has no way to the border.
        for r in range(rows):
            for c in range(cols):
                board[r][c] = "O" if board[r][c] == "S" else "X"
