class Solution:
    def regionsBySlashes(self, grid: list[str]) -> int:
        n = len(grid)
        side = n + 1  # Corners to a side.
        parent = list(range(side * side))
        # The frame already joins all the corners on the border.
        for i in range(side):
            parent[i] = parent[n * side + i] = 0
            parent[i * side] = parent[i * side + n] = 0

        def find(x: int) -> int:
            while parent[x] != x:
                parent[x] = parent[parent[x]]  # Halve the path for next time.
                x = parent[x]
            return x

        regions = 1
        for r in range(n):
            for c in range(n):
                corner = r * side + c  # The cell's top left.
                if grid[r][c] == "/":
                    a, b = find(corner + 1), find(corner + side)
                elif grid[r][c] == "\\":
                    a, b = find(corner), find(corner + side + 1)
                else:
                    continue
                if a == b:
                    regions += 1  # Joined already, so this stroke closes a loop.
                else:
                    parent[b] = a
        return regions
