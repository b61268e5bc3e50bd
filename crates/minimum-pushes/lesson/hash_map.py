class Solution:
    def minimumPushes(self, word: str) -> int:
        counts: dict[str, int] = {}
        for letter in word:
            counts[letter] = counts.get(letter, 0) + 1

        # The commonest 8 letters take one push each, the next 8 two, and so on.
        ranked = sorted(counts.values(), reverse=True)
        total = 0
        for rank, count in enumerate(ranked):
            pushes = rank // 8 + 1
            total += count * pushes
        return total
