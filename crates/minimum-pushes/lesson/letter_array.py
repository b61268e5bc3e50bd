class Solution:
    def minimumPushes(self, word: str) -> int:
        counts = [0] * 26
        for letter in word:
            counts[ord(letter) - ord("a")] += 1

        # The commonest 8 letters take one push each, the next 8 two, and so on.
        counts.sort(reverse=True)
        total = 0
        for rank, count in enumerate(counts):
            total += count * (rank // 8 + 1)
        return total
