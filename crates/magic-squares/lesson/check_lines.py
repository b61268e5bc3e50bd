class Solution:
    def numMagicSquaresInside(self, grid: list[list[int]]) -> int:
        def is_magic(r: int, c: int) -> bool:
            square = [row[c : c + 3] for row in grid[r : r + 3]]
            if sorted(square[0] + square[1] + square[2]) != list(range(1, 10)):
                return False
            # 1 to 9 add up to 45, so each of three equal rows has 15.
            for i in range(3):
                across = square[i][0] + square[i][1] + square[i][2]
                down = square[0][i] + square[1][i] + square[2][i]
                if across != 15 or down != 15:
                    return False
            falling = square[0][0] + square[1][1] + square[2][2]
            rising = square[2][0] + square[1][1] + square[0][2]
            return falling == rising == 15

        count = 0
        for r in range(len(grid) - 2):
            for c in range(len(grid[0]) - 2):
                if is_magic(r, c):
                    count += 1
        return count
