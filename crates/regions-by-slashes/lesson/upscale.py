class Solution:
    def regionsBySlashes(self, grid: list[str]) -> int:
        n = len(grid)
        size = 3 * n
        # 0 is open, -1 a stroke, and 1, 2, ... the regions found so far.
        pixels = [[0] * size for _ in range(size)]
        for r in range(n):
            for c in range(n):
                if grid[r][c] != " ":
                    for i in range(3):
                        across = 2 - i if grid[r][c] == "/" else i
                        pixels[3 * r + i][3 * c + across] = -1

        def fill(y: int, x: int, region: int) -> None:
            pixels[y][x] = region
            for ny, nx in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if 0 <= ny < size and 0 <= nx < size and pixels[ny][nx] == 0:
                    fill(ny, nx, region)

        regions = 0
        for y in range(size):
            for x in range(size):
                if pixels[y][x] == 0:
                    regions += 1
                    fill(y, x, regions)
        return regions
