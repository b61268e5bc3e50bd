class Solution:
    def spiralMatrixIII(
        self, rows: int, cols: int, rStart: int, cStart: int
    ) -> list[list[int]]:
        r, c = rStart, cStart
        dr, dc = 0, 1  # East.
        cells = [[r, c]]
        leg = 0
        while len(cells) < rows * cols:
            length = leg // 2 + 1  # 1, 1, 2, 2, 3, 3, ...
            for _ in range(length):
                r, c = r + dr, c + dc
                if 0 <= r < rows and 0 <= c < cols:
                    cells.append([r, c])
            dr, dc = dc, -dr  # Turn right.
            leg += 1
        return cells
