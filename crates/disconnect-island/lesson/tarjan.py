class Solution:
    def minDays(self, grid: list[list[int]]) -> int:
        rows, cols = len(grid), len(grid[0])
        land = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c]]
        time = [[0] * cols for _ in range(rows)]  # When found; 0 is not yet.
        low = [[0] * cols for _ in range(rows)]  # Earliest its branch touches.
        cuts = set()
        clock = 0

        def visit(r: int, c: int) -> None:
            nonlocal clock
            clock += 1
            time[r][c] = low[r][c] = clock
            children = 0
            for nr, nc in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
                if not (0 <= nr < rows and 0 <= nc < cols and grid[nr][nc]):
                    continue
                if time[nr][nc]:
                    low[r][c] = min(low[r][c], time[nr][nc])
                    continue
                visit(nr, nc)
                children += 1
                low[r][c] = min(low[r][c], low[nr][nc])
                # The first cell is a cut only if it has a second child.
                if low[nr][nc] >= time[r][c] and (time[r][c] > 1 or children > 1):
                    cuts.add((r, c))

        if not land:
            return 0
        visit(*land[0])
        if clock < len(land):
            return 0
        return 1 if cuts or len(land) == 1 else 2
