/* Draws the ratios as a bar chart. */
#include "test/bench/bench.h"

#include <stdio.h>

enum {
    LABEL_WIDTH = 110,
    BAR_WIDTH = 440,
    RIGHT_MARGIN = 70,
    TITLE_HEIGHT = 40,
    ROW_HEIGHT = 28,
};

static double ratio_of(const bench_result *result) {
    return result->theirs.seconds / result->ours.seconds;
}

static void draw_bar(FILE *file, const bench_result *result, size_t row, double largest) {
    size_t top = TITLE_HEIGHT + row * ROW_HEIGHT;
    double width = BAR_WIDTH * ratio_of(result) / largest;
    (void)fprintf(file,
                  "<text x=\"%d\" y=\"%zu\" text-anchor=\"end\">%s</text>\n"
                  "<rect x=\"%d\" y=\"%zu\" width=\"%.1f\" height=\"20\" fill=\"#3b6ea5\"/>\n"
                  "<text x=\"%.1f\" y=\"%zu\">%.0f×</text>\n",
                  LABEL_WIDTH - 8, top + 15, result->name, LABEL_WIDTH, top, width, LABEL_WIDTH + width + 6,
                  top + 15, ratio_of(result));
}

void bench_write_chart(const char *path, const bench_result *results, size_t count) {
    FILE *file = fopen(path, "w");
    if (!file) {
        bench_fail(path);
    }
    double largest = 1;
    for (size_t i = 0; i < count; i++) {
        largest = ratio_of(&results[i]) > largest ? ratio_of(&results[i]) : largest;
    }
    (void)fprintf(
        file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" font-family=\"sans-serif\" "
        "font-size=\"14\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
        "<text x=\"%d\" y=\"24\" font-weight=\"bold\">Times faster than mlir-opt 22</text>\n",
        LABEL_WIDTH + BAR_WIDTH + RIGHT_MARGIN, TITLE_HEIGHT + count * ROW_HEIGHT + 8, LABEL_WIDTH);
    for (size_t i = 0; i < count; i++) {
        draw_bar(file, &results[i], i, largest);
    }
    if (fputs("</svg>\n", file) < 0 || fclose(file) != 0) {
        bench_fail(path);
    }
}
