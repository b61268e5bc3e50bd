class Solution:
    def regionsBySlashes(self, grid: list[str]) -> int:
        n = len(grid)
        parent = list(range(4 * n * n))

        def find(x: int) -> int:
            while parent[x] != x:
                parent[x] = parent[parent[x]]  # Halve the path for next time.
                x = parent[x]
            return x

        def union(a: int, b: int) -> None:
            parent[find(a)] = find(b)

        for r in range(n):
            for c in range(n):
                first = 4 * (r * n + c)
                top, right, bottom, left = range(first, first + 4)
                if grid[r][c] != "/":
                    union(right, top)
                    union(bottom, left)
                if grid[r][c] != "\\":
                    union(left, top)
                    union(bottom, right)
                # No stroke lies between two cells.
                if r > 0:
                    union(top, bottom - 4 * n)
                if c > 0:
                    union(left, right - 4)
        return sum(parent[x] == x for x in range(len(parent)))
