# The steps from a centre to its neighbours, clockwise from the top left.
AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
RING = [2, 7, 6, 1, 8, 3, 4, 9]
# That ring from each of its four corners, read both ways.
TURNS = [RING[i:] + RING[:i] for i in (0, 2, 4, 6)]
MAGIC_RINGS = TURNS + [ring[:1] + ring[:0:-1] for ring in TURNS]


class Solution:
    def numMagicSquaresInside(self, grid: list[list[int]]) -> int:
        count = 0
        for r in range(1, len(grid) - 1):
            for c in range(1, len(grid[0]) - 1):
                if grid[r][c] == 5:
                    ring = [grid[r + dr][c + dc] for dr, dc in AROUND]
                    if ring in MAGIC_RINGS:
                        count += 1
        return count
