WORDS = """One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve
Thirteen Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen
Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety"""
NAME = dict(zip([*range(1, 20), *range(20, 100, 10)], WORDS.split()))
SCALES = ["", "Thousand", "Million", "Billion"]


class Solution:
    def numberToWords(self, num: int) -> str:
        def spell_group(n: int) -> list[str]:
            hundreds, rest = divmod(n, 100)
            said = [NAME[hundreds], "Hundred"] if hundreds else []
            parts = [rest] if rest < 20 else [rest - rest % 10, rest % 10]
            return said + [NAME[part] for part in parts if part]

        words: list[str] = []
        for scale in SCALES:
            num, group = divmod(num, 1000)
            if group:  # A group of 000 drops its scale word too.
                words = spell_group(group) + ([scale] if scale else []) + words
        return " ".join(words) or "Zero"
