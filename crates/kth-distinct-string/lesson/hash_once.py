class Solution:
    def kthDistinct(self, arr: list[str], k: int) -> str:
        first_at: dict[str, int] = {}
        repeated = [False] * len(arr)
        for i, word in enumerate(arr):
            first = first_at.setdefault(word, i)
            if first != i:
                repeated[first] = repeated[i] = True

        for i, word in enumerate(arr):
            if not repeated[i]:
                k -= 1
                if k == 0:
                    return word
        return ""
