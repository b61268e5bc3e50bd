// Reading cases and writing answers, for C and C++ alike. It includes no header, so that it takes
// no name from a solution.

#ifndef GRID_KIT_CHANNEL_H
#define GRID_KIT_CHANNEL_H

// Calls `answer` once for each case, on a large stack. That reads the arguments in order, calls the
// solution between `grid_kit_start` and `grid_kit_stop`, and writes the answer.
int grid_kit_serve(void (*answer)(void));
void grid_kit_start(void);
void grid_kit_stop(void);

// Each array is allocated with no spare room, so the sanitizer sees an index that is one too large.
int grid_kit_read_bool(void);
int grid_kit_read_int(void);
int* grid_kit_read_ints(int* count);
char* grid_kit_read_string(void);
char** grid_kit_read_strings(int* count);
int** grid_kit_read_int_grid(int* rows, int** widths);
char** grid_kit_read_char_grid(int* rows, int** widths);

void grid_kit_write_bool(int truth);
void grid_kit_write_int(int number);
void grid_kit_write_ints(const int* numbers, int count);
void grid_kit_write_bytes(const char* text, int length);
void grid_kit_write_string(const char* text);
void grid_kit_write_strings(const char* const* strings, int count);
void grid_kit_write_int_grid(const int* const* grid, int rows, const int* widths);
void grid_kit_write_char_grid(const char* const* grid, int rows, const int* widths);

#endif
