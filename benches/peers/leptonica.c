// Times Leptonica on a bit image: leptonica TASK SIDE SECONDS RUNS IN.pbm OUT
//
// Leptonica has several calls for most tasks. Each gets a trial, and the fastest counts. OUT gets its answer: a PBM,
// or for `facts` a line for each region. Prints the least time in seconds, then the version and the call.

#include <leptonica/allheaders.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    PIX *image;
    BOXA *boxes;
    NUMA *areas;
} Answer;

typedef struct {
    const char *task, *name;
    // One of the two is set.
    PIX *(*by_brick)(PIX *, PIX *, l_int32, l_int32);
    Answer (*by_mask)(PIX *);
} Way;

static Answer facts(PIX *mask) {
    PIXA *regions = NULL;
    BOXA *boxes = pixConnComp(mask, &regions, 8);
    Answer answer = {.boxes = boxes, .areas = pixaCountPixels(regions)};
    pixaDestroy(&regions);
    return answer;
}

static Answer fill_closed_borders(PIX *mask) {
    return (Answer){.image = pixFillClosedBorders(mask, 4)};
}

static Answer add_holes(PIX *mask) {
    PIX *holes = pixHolesByFilling(mask, 4);
    return (Answer){.image = pixOr(holes, holes, mask)};
}

#define BRICK(task, call) {task, #call, call, NULL}

static const Way WAYS[] = {
    BRICK("dilate", pixDilateBrick),
    BRICK("dilate", pixDilateCompBrick),
    BRICK("dilate", pixDilateBrickDwa),
    BRICK("dilate", pixDilateCompBrickDwa),
    BRICK("close", pixCloseBrick),
    BRICK("close", pixCloseCompBrick),
    BRICK("close", pixCloseBrickDwa),
    BRICK("close", pixCloseCompBrickDwa),
    {"facts", "pixConnComp", NULL, facts},
    {"fill", "pixFillClosedBorders", NULL, fill_closed_borders},
    {"fill", "pixHolesByFilling", NULL, add_holes},
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static Answer run(const Way *way, PIX *mask, int side) {
    return way->by_mask ? way->by_mask(mask) : (Answer){.image = way->by_brick(NULL, mask, side, side)};
}

// The least time of several runs. No way changes the mask.
static double least_time(const Way *way, PIX *mask, int side, double seconds, int least_runs) {
    double began = now(), least = INFINITY;
    for (int runs = 0; runs < least_runs || now() - began < seconds; runs++) {
        double started = now();
        Answer answer = run(way, mask, side);
        least = fmin(least, now() - started);
        pixDestroy(&answer.image);
        boxaDestroy(&answer.boxes);
        numaDestroy(&answer.areas);
    }
    return least;
}

static int save(Answer answer, const char *path) {
    if (answer.image) return pixWrite(path, answer.image, IFF_PNM);
    FILE *file = fopen(path, "w");
    if (!file) return 1;
    for (int index = 0; index < boxaGetCount(answer.boxes); index++) {
        int left, top, width, height, area;
        boxaGetBoxGeometry(answer.boxes, index, &left, &top, &width, &height);
        numaGetIValue(answer.areas, index, &area);
        fprintf(file, "%d %d %d %d %d\n", left, top, width, height, area);
    }
    return fclose(file);
}

int main(int count, char **args) {
    PIX *mask = count == 7 ? pixRead(args[5]) : NULL;
    if (!mask) return 2;
    int side = atoi(args[2]), runs = atoi(args[4]);
    double seconds = atof(args[3]), least = INFINITY;
    const Way *best = NULL;
    for (const Way *way = WAYS; way < WAYS + sizeof WAYS / sizeof *WAYS; way++) {
        if (strcmp(way->task, args[1]) != 0) continue;
        double time = least_time(way, mask, side, seconds / 8, runs);
        if (time < least) {
            least = time;
            best = way;
        }
    }
    if (!best) return 2;
    least = fmin(least, least_time(best, mask, side, seconds, runs));
    printf("%.9f Leptonica %d.%d `%s`\n", least, LIBLEPT_MAJOR_VERSION, LIBLEPT_MINOR_VERSION, best->name);
    return save(run(best, mask, side), args[6]);
}
