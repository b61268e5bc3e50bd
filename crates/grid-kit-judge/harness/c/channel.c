// This is both C and C++. The judge writes the cases, so they need no checking: each `read` starts
// on the bracket or comma before its value, and ends on the one after it.

#include "channel.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const size_t STACK_SIZE = (size_t)128 << 20;

static uintptr_t stack_top;
static char* at;
static FILE* answers;
static struct timespec started;
static void (*answer_one)(void);

static int next_char(void) {
    if (*at == '\\') ++at;
    return *at++;
}

// How many items the list that starts at the next character has. No list is empty.
static int count_items(void) {
    int count = 1, depth = 0;
    const char* scan = at + 1;
    do {
        if (*scan == '"') {
            while (*++scan != '"') scan += *scan == '\\';
        }
        depth += (*scan == '[') - (*scan == ']');
        count += *scan++ == ',' && depth == 1;
    } while (depth > 0);
    return count;
}

static void* open_list(int* count, size_t item_size) {
    *count = count_items();
    ++at;
    return malloc((size_t)*count * item_size);
}

int grid_kit_read_bool(void) {
    const int truth = *++at == 't';
    at += truth ? strlen("true") : strlen("false");
    return truth;
}

int grid_kit_read_int(void) { return (int)strtol(at + 1, &at, 10); }

int* grid_kit_read_ints(int* count) {
    int* numbers = (int*)open_list(count, sizeof *numbers);
    for (int index = 0; index < *count; ++index) numbers[index] = grid_kit_read_int();
    ++at;
    return numbers;
}

char* grid_kit_read_string(void) {
    char* const start = at += 2;
    size_t length = 0;
    while (*at != '"') start[length++] = (char)next_char();
    ++at;
    start[length] = '\0';
    return (char*)memcpy(malloc(length + 1), start, length + 1);
}

char** grid_kit_read_strings(int* count) {
    char** strings = (char**)open_list(count, sizeof *strings);
    for (int index = 0; index < *count; ++index) strings[index] = grid_kit_read_string();
    ++at;
    return strings;
}

int** grid_kit_read_int_grid(int* rows, int** widths) {
    int** grid = (int**)open_list(rows, sizeof *grid);
    *widths = (int*)malloc((size_t)*rows * sizeof **widths);
    for (int row = 0; row < *rows; ++row) grid[row] = grid_kit_read_ints(&(*widths)[row]);
    ++at;
    return grid;
}

char** grid_kit_read_char_grid(int* rows, int** widths) {
    char** grid = (char**)open_list(rows, sizeof *grid);
    *widths = (int*)malloc((size_t)*rows * sizeof **widths);
    for (int row = 0; row < *rows; ++row, ++at) {
        grid[row] = (char*)open_list(&(*widths)[row], sizeof **grid);
        for (int col = 0; col < (*widths)[row]; ++col, ++at) {
            at += 2;
            grid[row][col] = (char)next_char();
        }
    }
    ++at;
    return grid;
}

// Fails an answer that points into the stack. It often still looks right, so comparing it would prove nothing.
// Only the upper half of the stack is tested, since another mapping may start near its bottom.
static void refuse_local(const void* memory) {
    if (stack_top - (uintptr_t)memory < STACK_SIZE / 2) {
        fputs("\037the answer points into a local variable, which ends with its function\n", stderr);
        _Exit(1);
    }
}

static void separate(int index) {
    if (index > 0) fputc(',', answers);
}

void grid_kit_write_bool(int truth) { fputs(truth ? "true" : "false", answers); }

void grid_kit_write_int(int number) { fprintf(answers, "%d", number); }

void grid_kit_write_ints(const int* numbers, int count) {
    if (count > 0) refuse_local(numbers);
    fputc('[', answers);
    for (int index = 0; index < count; ++index) {
        separate(index);
        grid_kit_write_int(numbers[index]);
    }
    fputc(']', answers);
}

void grid_kit_write_bytes(const char* text, int length) {
    fputc('"', answers);
    for (int index = 0; index < length; ++index) {
        const unsigned char byte = (unsigned char)text[index];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            fputc(byte, answers);
        } else {
            fprintf(answers, "\\u%04x", byte);
        }
    }
    fputc('"', answers);
}

void grid_kit_write_string(const char* text) {
    refuse_local(text);
    if (text) {
        grid_kit_write_bytes(text, (int)strlen(text));
    } else {
        fputs("null", answers);
    }
}

void grid_kit_write_strings(const char* const* strings, int count) {
    fputc('[', answers);
    for (int index = 0; index < count; ++index) {
        separate(index);
        grid_kit_write_string(strings[index]);
    }
    fputc(']', answers);
}

void grid_kit_write_int_grid(const int* const* grid, int rows, const int* widths) {
    refuse_local(grid);
    refuse_local(widths);
    fputc('[', answers);
    for (int row = 0; row < rows; ++row) {
        separate(row);
        grid_kit_write_ints(grid[row], widths[row]);
    }
    fputc(']', answers);
}

void grid_kit_write_char_grid(const char* const* grid, int rows, const int* widths) {
    fputc('[', answers);
    for (int row = 0; row < rows; ++row) {
        refuse_local(grid[row]);
        separate(row);
        fputc('[', answers);
        for (int col = 0; col < widths[row]; ++col) {
            separate(col);
            grid_kit_write_bytes(&grid[row][col], 1);
        }
        fputc(']', answers);
    }
    fputc(']', answers);
}

void grid_kit_start(void) { clock_gettime(CLOCK_MONOTONIC, &started); }

void grid_kit_stop(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const long long seconds = now.tv_sec - started.tv_sec;
    fprintf(answers, "%lld ", seconds * 1000000000 + now.tv_nsec - started.tv_nsec);
}

static void* answer_each_case(void* cases) {
    // Far longer than a case inside any problem's constraints.
    static char line[1 << 24];
    stack_top = (uintptr_t)__builtin_frame_address(0);
    while ((at = fgets(line, sizeof line, (FILE*)cases))) {
        answer_one();
        fputc('\n', answers);
        fflush(answers);
    }
    // The judge reads our peak memory, and then ends us.
    const struct timespec wait = {10, 0};
    nanosleep(&wait, NULL);
    return NULL;
}

int grid_kit_serve(void (*answer)(void)) {
    // A crash must not lose what the solution has printed.
    setvbuf(stdout, NULL, _IONBF, 0);
    FILE* cases = fopen("cases", "r");
    // With no cases, the judge only wants to see that the sanitizers can start.
    if (!cases) return 0;
    answers = fopen("answers", "a");
    answer_one = answer;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, answer_each_case, cases) != 0) return 1;
    return pthread_join(thread, NULL);
}
