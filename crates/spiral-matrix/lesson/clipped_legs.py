class Solution:
    def spiralMatrixIII(
        self, rows: int, cols: int, rStart: int, cStart: int
    ) -> list[list[int]]:
        def clip(start: int, end: int, size: int) -> range:
            """The way from just after start to end, as far as it is on the grid."""
            if start < end:
                return range(max(start + 1, 0), min(end + 1, size))
            return range(min(start - 1, size - 1), max(end - 1, -1), -1)

        r, c = rStart, cStart
        cells = [[r, c]]
        jump = 1  # East and south by 1, west and north by 2, and so on.
        while len(cells) < rows * cols:
            if 0 <= r < rows:
                cells += [[r, x] for x in clip(c, c + jump, cols)]
            c += jump
            if 0 <= c < cols:
                cells += [[y, c] for y in clip(r, r + jump, rows)]
            r += jump
            jump = -jump - 1 if jump > 0 else -jump + 1
        return cells
