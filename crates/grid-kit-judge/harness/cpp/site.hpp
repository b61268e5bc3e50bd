// What the site includes before a C++ solution, and its types as the channel reads and writes them.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <ranges>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

#include "../c/channel.h"

namespace grid_kit {

inline bool read_bool() { return grid_kit_read_bool(); }

inline int read_int() { return grid_kit_read_int(); }

inline std::string read_string() {
    char* const text = grid_kit_read_string();
    std::string copy = text;
    std::free(text);
    return copy;
}

// These are templates so that only those in use are compiled. No vector has spare room, so the
// sanitizer sees an index that is one too large.
template <class String = std::string>
std::vector<String> read_strings() {
    int count;
    char** const texts = grid_kit_read_strings(&count);
    return std::vector<String>(texts, texts + count);
}

template <class Int = int>
std::vector<Int> read_ints() {
    int count;
    int* const numbers = grid_kit_read_ints(&count);
    std::vector<Int> copy(numbers, numbers + count);
    std::free(numbers);
    return copy;
}

template <class T>
std::vector<std::vector<T>> read_grid(T** (*read)(int*, int**)) {
    int rows, *widths;
    T** const cells = read(&rows, &widths);
    std::vector<std::vector<T>> grid(static_cast<std::size_t>(rows));
    for (std::size_t row = 0; row < grid.size(); ++row) {
        grid[row] = std::vector<T>(cells[row], cells[row] + widths[row]);
        std::free(cells[row]);
    }
    return grid;
}

inline void write(bool truth) { grid_kit_write_bool(truth); }

inline void write(int number) { grid_kit_write_int(number); }

inline void write(const std::vector<int>& numbers) {
    grid_kit_write_ints(numbers.data(), static_cast<int>(numbers.size()));
}

inline void write(const std::string& text) {
    grid_kit_write_bytes(text.data(), static_cast<int>(text.size()));
}

template <class Row>
void write(const std::vector<Row>& grid) {
    const auto rows = std::make_unique<const typename Row::value_type*[]>(grid.size());
    const auto widths = std::make_unique<int[]>(grid.size());
    for (std::size_t row = 0; row < grid.size(); ++row) {
        rows[row] = grid[row].data();
        widths[row] = static_cast<int>(grid[row].size());
    }
    const int count = static_cast<int>(grid.size());
    if constexpr (std::is_same_v<Row, std::string>) {
        grid_kit_write_strings(rows.get(), count);
    } else if constexpr (std::is_same_v<Row, std::vector<int>>) {
        grid_kit_write_int_grid(rows.get(), count, widths.get());
    } else {
        grid_kit_write_char_grid(rows.get(), count, widths.get());
    }
}

inline int serve(void (*answer)()) {
    // After `sync_with_stdio(false)`, `cout` has a buffer of its own.
    std::cout << std::unitbuf;
    return grid_kit_serve(answer);
}

}  // namespace grid_kit

using namespace std;
