# The steps to a cell's neighbours, clockwise from north. The even ones share a side.
AROUND = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


class Solution:
    def minDays(self, grid: list[list[int]]) -> int:
        rows, cols = len(grid), len(grid[0])
        outside = rows * cols  # All the water that is off the grid.
        parent = list(range(outside + 1))

        def find(x: int) -> int:
            while parent[x] != x:
                parent[x] = parent[parent[x]]  # Halve the path for next time.
                x = parent[x]
            return x

        def look(r: int, c: int) -> tuple[int, int]:
            """A cell's element, and 1 if it is land."""
            if 0 <= r < rows and 0 <= c < cols:
                return r * cols + c, grid[r][c]
            return outside, 0

        # Land joins land by its sides. Water joins water by its corners too.
        for r in range(rows):
            for c in range(cols):
                around = [look(r + dr, c + dc) for dr, dc in AROUND]
                for other, is_land in around[::2] if grid[r][c] else around:
                    if is_land == grid[r][c]:
                        parent[find(r * cols + c)] = find(other)

        land = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c]]
        if len({find(r * cols + c) for r, c in land}) != 1:
            return 0
        for r, c in land:
            around = [look(r + dr, c + dc) for dr, dc in AROUND]
            gaps = []  # The body of water that follows each arm of land.
            for i in 0, 2, 4, 6:
                side, corner, next_side = (around * 2)[i : i + 3]
                if side[1] and not (corner[1] and next_side[1]):
                    gaps.append(find(next_side[0] if corner[1] else corner[0]))
            if len(set(gaps)) < len(gaps):
                return 1  # Flooding this cell closes a ring of water.
        return 1 if len(land) == 1 else 2
