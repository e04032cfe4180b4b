/* Draws what each pipe does during one iteration, before and after scheduling, to one scale. */
#include "passes/amdgpu/report.h"

/* In pixels. */
enum {
    WIDTH = 960,
    LEFT = 70,
    TRACK_WIDTH = WIDTH - LEFT - 20,
    ROW_HEIGHT = 20,
    BAR_HEIGHT = 14,
};

typedef enum {
    MFMA_ROW,
    VALU_ROW,
    LDS_ROW,
    VMEM_ROW,
    WAIT_ROW,
    ROW_COUNT,
} row;

typedef struct {
    irk_buffer *out;
    int top;
    int32_t scale;  /* The cycles that fill a track. */
    int32_t period; /* Of the iteration. */
} chart;

/* In tenths of a pixel, so that the output does not depend on the locale. */
static long long tenths(const chart *area, int32_t cycles) {
    return 10LL * TRACK_WIDTH * cycles / area->scale;
}

static void append_escaped(irk_buffer *out, irk_string text) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte < ' ' || byte > '~') {
            irk_buffer_append_byte(out, '?');
        } else if (strchr("<>&\"", byte)) {
            irk_buffer_format(out, "&#%d;", byte);
        } else {
            irk_buffer_append_byte(out, byte);
        }
    }
}

static void draw_piece(const chart *area, row place, const char *style, int32_t start, int32_t end,
                       irk_string name) {
    long long x = 10LL * LEFT + tenths(area, start);
    long long width = tenths(area, end - start);
    irk_buffer_format(
        area->out, "<rect class=\"%s\" x=\"%lld.%lld\" y=\"%d\" width=\"%lld.%lld\" height=\"%d\"><title>",
        style, x / 10, x % 10, area->top + (int)place * ROW_HEIGHT, width / 10, width % 10, BAR_HEIGHT);
    append_escaped(area->out, name);
    irk_buffer_format(area->out, ", cycles %d to %d</title></rect>\n", start, end);
}

/* Work that outlasts the iteration goes on at the start of the next. */
static void draw_bar(const chart *area, row place, const char *style, int32_t start, int32_t end,
                     irk_string name) {
    if (start < area->period) {
        draw_piece(area, place, style, start, IRK_MIN(end, area->period), name);
    }
    if (end > area->period) {
        draw_piece(area, place, style, IRK_MAX(start - area->period, 0), end - area->period, name);
    }
}

static void draw_op(const chart *area, const irk_timed_op *op) {
    const irk_event *event = &op->event;
    bool writes = op->classes & (IRK_CLASS_DS_WRITE | IRK_CLASS_VMEM_WRITE);
    if (event->stalled && event->cause != IRK_STALL_MFMA && event->cause != IRK_STALL_VALU) {
        draw_bar(area, WAIT_ROW, "stall", event->issued - event->stalled, event->issued, op->name);
    }
    if (op->unit == IRK_UNIT_BARRIER) {
        draw_bar(area, WAIT_ROW, "barrier", event->started, event->ended, op->name);
    } else if (op->unit == IRK_UNIT_LDS || op->unit == IRK_UNIT_VMEM) {
        draw_bar(area, op->unit == IRK_UNIT_LDS ? LDS_ROW : VMEM_ROW, writes ? "write" : "read",
                 event->started, event->ended, op->name);
    } else if (op->unit == IRK_UNIT_MFMA) {
        draw_bar(area, MFMA_ROW, "mfma", event->started, event->ended, op->name);
    } else if (op->unit > IRK_UNIT_MFMA) {
        draw_bar(area, VALU_ROW, op->unit == IRK_UNIT_TRANS ? "trans" : "valu", event->started, event->ended,
                 op->name);
    }
}

static int32_t period_of(const irk_timeline *timeline) {
    return timeline->rating.cycles.under[IRK_EXPECTED_TIMING];
}

static void draw_timeline(irk_picture *picture, const irk_loop_report *report, const irk_timeline *timeline,
                          const char *title) {
    static const char *const labels[ROW_COUNT] = {"MFMA", "VALU", "LDS", "VMEM", "waiting"};
    chart area = {
        .out = &picture->shapes,
        .top = picture->height + ROW_HEIGHT + ROW_HEIGHT / 2,
        .scale = IRK_MAX(period_of(&report->before), period_of(&report->after)),
        .period = period_of(timeline),
    };
    irk_buffer_format(area.out, "<text x=\"%d\" y=\"%d\">%s: %d modelled cycles</text>\n", LEFT,
                      picture->height + ROW_HEIGHT, title, area.period);
    for (int place = 0; place < ROW_COUNT; place++) {
        irk_buffer_format(area.out, "<text x=\"10\" y=\"%d\">%s</text>\n",
                          area.top + place * ROW_HEIGHT + BAR_HEIGHT - 2, labels[place]);
        draw_piece(&area, (row)place, "idle", 0, area.period, IRK_LITERAL("one iteration"));
    }
    for (uint32_t i = 0; i < report->op_count; i++) {
        draw_op(&area, &timeline->ops[i]);
    }
    picture->height = area.top + ROW_COUNT * ROW_HEIGHT;
}

void irk_picture_add(irk_picture *picture, const irk_loop_report *report) {
    irk_buffer place = {.context = picture->shapes.context};
    irk_report_place(report, &place);
    picture->height += ROW_HEIGHT;
    irk_buffer_format(&picture->shapes, "<text x=\"10\" y=\"%d\" font-weight=\"bold\">", picture->height);
    append_escaped(&picture->shapes, irk_buffer_string(&place));
    irk_buffer_format(&picture->shapes, " on %s</text>\n", report->machine->name);
    irk_buffer_free(&place);
    draw_timeline(picture, report, &report->before, "source order");
    draw_timeline(picture, report, &report->after, report->strategy);
}

void irk_picture_write(const irk_picture *picture, irk_buffer *out) {
    enum {
        KEY_WIDTH = 100,
    };
    static const struct {
        const char *name;
        const char *colour;
    } styles[] = {
        {"mfma", "#0072b2"},  {"valu", "#009e73"},  {"trans", "#cc79a7"},   {"read", "#56b4e9"},
        {"write", "#e69f00"}, {"stall", "#d55e00"}, {"barrier", "#333333"}, {"idle", "#eeeeee"},
    };
    int height = picture->height + 2 * ROW_HEIGHT;
    irk_buffer_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "font-family=\"sans-serif\" font-size=\"12\">\n<style>rect{stroke:#fff;stroke-width:0.5}",
        WIDTH, height);
    for (size_t i = 0; i < IRK_COUNT_OF(styles); i++) {
        irk_buffer_format(out, ".%s{fill:%s}", styles[i].name, styles[i].colour);
    }
    irk_buffer_format(out, "</style>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", WIDTH, height);
    irk_buffer_append_string(out, irk_buffer_string(&picture->shapes));
    for (int i = 0; i < (int)IRK_COUNT_OF(styles); i++) {
        int x = LEFT + i * KEY_WIDTH;
        int y = picture->height + ROW_HEIGHT / 2;
        irk_buffer_format(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                          styles[i].name, x, y, BAR_HEIGHT, BAR_HEIGHT);
        irk_buffer_format(out, "<text x=\"%d\" y=\"%d\">%s</text>\n", x + ROW_HEIGHT, y + BAR_HEIGHT - 2,
                          styles[i].name);
    }
    irk_buffer_append_text(out, "</svg>\n");
}
