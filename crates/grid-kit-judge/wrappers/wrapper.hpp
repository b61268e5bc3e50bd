// Goes before a C++ solution: the site's headers, and reading and writing JSON.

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
#include <pthread.h>

namespace grid_kit_wrapper {

// The judge writes these lines, so they need no checking. Each `read` starts on the bracket or comma
// before its value, and ends on the one after it.
inline void read(const char*& at, int& number) {
    char* end;
    number = static_cast<int>(std::strtol(at + 1, &end, 10));
    at = end;
}

inline void read(const char*& at, std::string& text) {
    for (at += 2; *at != '"'; ++at) text += *at == '\\' ? *++at : *at;
    ++at;
}

inline void read(const char*& at, char& symbol) {
    std::string text;
    read(at, text);
    symbol = text[0];
}

template <class T>
void read(const char*& at, std::vector<T>& items) {
    for (++at; *at != ']';) read(at, items.emplace_back());
    ++at;
    // With no spare room, the sanitizer sees an index that is one too large.
    items.shrink_to_fit();
}

inline std::string json(long long number) { return std::to_string(number); }
inline std::string json(int number) { return std::to_string(number); }

inline std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (const unsigned char byte : text) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", byte);
        const bool is_plain = byte >= ' ' && byte != '"' && byte != '\\';
        quoted += is_plain ? std::string(1, static_cast<char>(byte)) : escape;
    }
    return quoted + '"';
}

inline std::string json(char symbol) { return json(std::string(1, symbol)); }

template <class T>
std::string json(const std::vector<T>& items) {
    std::string list = "[";
    for (const T& item : items) {
        if (list.size() > 1) list += ',';
        list += json(item);
    }
    return list + ']';
}

using Answer = std::string (*)(const char*);

inline void* answer_each_line(void* answer) {
    for (std::string line; std::getline(std::cin, line);) {
        const std::string reply = (*static_cast<Answer*>(answer))(line.c_str());
        std::cout.flush();
        std::printf("\n\x1e%s\n", reply.c_str());
        std::fflush(stdout);
    }
    return nullptr;
}

// Runs on a thread with a large stack, for deep recursion.
inline int serve(Answer answer) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{128} << 20);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, answer_each_line, &answer) != 0) return 1;
    return pthread_join(thread, nullptr);
}

}  // namespace grid_kit_wrapper
