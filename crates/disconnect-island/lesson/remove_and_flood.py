class Solution:
    def minDays(self, grid: list[list[int]]) -> int:
        rows, cols = len(grid), len(grid[0])
        land = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c]]

        def is_one_island() -> bool:
            left = {(r, c) for r, c in land if grid[r][c]}
            if not left:
                return False
            stack = [left.pop()]
            while stack:
                r, c = stack.pop()
                for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                    if cell in left:
                        left.remove(cell)
                        stack.append(cell)
            return not left  # Did one search reach all the land?

        if not is_one_island():
            return 0
        for r, c in land:
            grid[r][c] = 0
            if not is_one_island():
                return 1
            grid[r][c] = 1
        return 2  # Flooding the two neighbours of a corner always works.
