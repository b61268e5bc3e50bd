WORDS = """One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve
Thirteen Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen
Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety"""
NAME = dict(zip([*range(1, 20), *range(20, 100, 10)], WORDS.split()))
UNITS = [(10**9, "Billion"), (10**6, "Million"), (1000, "Thousand"), (100, "Hundred")]


class Solution:
    def numberToWords(self, num: int) -> str:
        def spell(n: int) -> list[str]:
            if n == 0:
                return []  # Inside a larger number, 0 says nothing.
            if n < 20:
                return [NAME[n]]
            if n < 100:
                return [NAME[n - n % 10]] + spell(n % 10)
            size, name = next(unit for unit in UNITS if n >= unit[0])
            return spell(n // size) + [name] + spell(n % size)

        return " ".join(spell(num)) or "Zero"
