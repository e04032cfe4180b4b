/* Software pipelining. Each op of the body gets a stage, and in trip k of the new loop an op of stage s works
 * on iteration k + last_stage - s. A prologue and an epilogue run the parts of the first and last iterations
 * that this leaves out. The new loop carries each value through the trips between its definition and its last
 * use; how many those are is the value's age at that use. */
#include "passes/loop/dependence.h"
#include "passes/loop/internal.h"

#include <stdlib.h>

typedef struct {
    irk_op op;
    int64_t stage;
    int64_t slot;      /* Its cycle within the interval. */
    uint32_t position; /* In the old body. */
} scheduled_op;

/* A value that is used in a later trip than the one that defines it. */
typedef struct {
    irk_value value;
    int64_t oldest;
    uint32_t first_argument; /* Holds its oldest version; younger ones follow. */
} long_lived_value;

typedef struct {
    irk_context *context;
    irk_op loop;
    irk_op kernel;
    int64_t last_stage;
    IRK_VECTOR(scheduled_op) schedule;
    irk_map places; /* For each op of the body its cycle, and once they are sorted its place in `schedule`. */
    IRK_VECTOR(long_lived_value) long_lived;
    irk_map long_lived_numbers;
    irk_map versions; /* For a value and an iteration, what stands for it in the part being built. */
    irk_value_vector captures;
} pipeliner;

static int compare_slots(const void *left_item, const void *right_item) {
    const scheduled_op *left = left_item;
    const scheduled_op *right = right_item;
    if (left->slot != right->slot) {
        return left->slot < right->slot ? -1 : 1;
    }
    return left->position < right->position ? -1 : 1;
}

static bool is_transfer_read(irk_op op) {
    const irk_access_fact *access = irk_op_facts_of(op)->accesses;
    return access->effects == IRK_EFFECT_READ && access->footprint.coverage == IRK_TRANSFER;
}

/* Each op starts as soon as its operands are there. */
static bool assign_stages(pipeliner *work, irk_pipeline_timing timing, irk_trip_range range) {
    int64_t longest = IRK_MIN(IRK_MAX(range.upper - range.lower - 1, 0), INT32_MAX);
    for (irk_op op = irk_block_first_op(irk_loop_body(work->loop)); irk_op_next(op).index;
         op = irk_op_next(op)) {
        int64_t cycle = 0;
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            irk_op definition = irk_value_defining_op(irk_op_operand(op, i));
            int64_t latency = is_transfer_read(definition) ? timing.read_latency : 1;
            int64_t ready = (int64_t)irk_map_get(&work->places, definition.index) + IRK_MIN(latency, longest);
            cycle = definition.index ? IRK_MAX(cycle, ready) : cycle;
        }
        scheduled_op next = {op, cycle / timing.interval, cycle % timing.interval, work->schedule.count};
        work->last_stage = IRK_MAX(work->last_stage, next.stage);
        if (!irk_map_set(work->context, &work->places, op.index, (uint64_t)cycle) ||
            !irk_vector_push(work->context, &work->schedule, next)) {
            return false;
        }
    }
    if (work->schedule.count) {
        qsort(work->schedule.items, work->schedule.count, sizeof *work->schedule.items, compare_slots);
    }
    for (uint32_t i = 0; i < work->schedule.count; i++) {
        irk_map_set(work->context, &work->places, work->schedule.items[i].op.index, i + 1);
    }
    return work->schedule.count && irk_module_status(irk_op_module(work->loop)) == IRK_OK;
}

static bool is_carried(const pipeliner *work, irk_value value) {
    return !irk_value_defining_op(value).index && irk_value_position(value) > 0 &&
           IRK_SAME(irk_value_block(value), irk_loop_body(work->loop));
}

/* For a carried value what the iteration before yields for it; any other is its own source. */
static irk_value source_of(const pipeliner *work, irk_value value) {
    return is_carried(work, value)
               ? irk_op_operand(irk_loop_terminator(work->loop), irk_value_position(value) - 1)
               : value;
}

/* Counted from 1; 0 for a source that no op of the body defines. */
static uint32_t place_of(const pipeliner *work, irk_value value) {
    return (uint32_t)irk_map_get(&work->places, irk_value_defining_op(source_of(work, value)).index);
}

/* The stage from which an iteration has the value. A carried one comes an iteration early. */
static int64_t stage_of(const pipeliner *work, irk_value value) {
    uint32_t place = place_of(work, value);
    return (place ? work->schedule.items[place - 1].stage : work->last_stage) - is_carried(work, value);
}

static bool varies(const pipeliner *work, irk_value value) {
    return is_carried(work, value) || place_of(work, value);
}

/* The loop's own arguments already hold carried values at the age of one. */
static int64_t youngest_extra_age(const pipeliner *work, irk_value value) {
    return 1 + is_carried(work, value);
}

static bool note_use(pipeliner *work, irk_value value, uint32_t user) {
    int64_t age = work->schedule.items[user].stage - stage_of(work, value);
    if (place_of(work, value) && (age < 0 || (age == 0 && place_of(work, value) > user))) {
        return false;
    }
    if (age < youngest_extra_age(work, value)) {
        return true;
    }
    if (!irk_map_get(&work->long_lived_numbers, value.index) &&
        !(irk_vector_push(work->context, &work->long_lived, (long_lived_value){.value = value}) &&
          irk_map_set(work->context, &work->long_lived_numbers, value.index, work->long_lived.count))) {
        return false;
    }
    long_lived_value *entry =
        &work->long_lived.items[irk_map_get(&work->long_lived_numbers, value.index) - 1];
    entry->oldest = IRK_MAX(entry->oldest, age);
    return true;
}

static void list_captures(pipeliner *work, irk_op op) {
    work->captures.count = 0;
    irk_list_captures(op, &work->captures);
}

static const char *find_long_lived(pipeliner *work) {
    for (uint32_t i = 0; i < irk_op_result_count(work->loop); i++) {
        if (!irk_value_defining_op(source_of(work, irk_loop_carried(work->loop, i))).index) {
            return "the loop yields a block argument";
        }
    }
    for (uint32_t i = 0; i < work->schedule.count; i++) {
        list_captures(work, work->schedule.items[i].op);
        for (uint32_t j = 0; j < work->captures.count; j++) {
            if (varies(work, work->captures.items[j]) && !note_use(work, work->captures.items[j], i)) {
                return "an op would run before a value that it uses is defined";
            }
        }
    }
    return NULL;
}

static void set_version(pipeliner *work, irk_value value, int64_t iteration, irk_value version) {
    irk_map_set(work->context, &work->versions, irk_pair(value.index, (uint32_t)iteration), version.index);
}

static irk_value version_of(const pipeliner *work, irk_value value, int64_t iteration) {
    uint64_t version = irk_map_get(&work->versions, irk_pair(value.index, (uint32_t)iteration));
    if (!version && is_carried(work, value)) {
        value = source_of(work, value);
        version = irk_map_get(&work->versions, irk_pair(value.index, (uint32_t)iteration - 1));
    }
    return version ? (irk_value){value.body, (uint32_t)version} : value;
}

static void copy_for_iteration(pipeliner *work, irk_op op, int64_t iteration, irk_position position) {
    irk_mapping mapping = {.context = work->context};
    list_captures(work, op);
    for (uint32_t i = 0; i < work->captures.count; i++) {
        irk_mapping_set_value(&mapping, work->captures.items[i],
                              version_of(work, work->captures.items[i], iteration));
    }
    irk_op copy = irk_op_clone(op, position, &mapping);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        set_version(work, irk_op_result(op, i), iteration, irk_op_result(copy, i));
    }
    irk_mapping_clear(&mapping);
}

/* Runs the ops that are due at a time, as far as they belong to the iterations from 0 up to `end`. */
static void copy_time_step(pipeliner *work, int64_t time, int64_t end, irk_position position) {
    for (uint32_t i = 0; i < work->schedule.count; i++) {
        int64_t iteration = time - work->schedule.items[i].stage;
        if (iteration >= 0 && iteration < end) {
            copy_for_iteration(work, work->schedule.items[i].op, iteration, position);
        }
    }
}

static void build_prologue(pipeliner *work, const irk_builder *builder) {
    irk_op loop = work->loop;
    for (uint32_t i = 0; i < irk_op_result_count(loop); i++) {
        set_version(work, irk_loop_carried(loop, i), 0, irk_loop_init(loop, i));
    }
    for (int64_t time = 0; time < work->last_stage; time++) {
        set_version(work, irk_loop_counter(loop), time,
                    irk_build_advanced(builder, irk_op_operand(loop, IRK_LOWER_BOUND),
                                       irk_op_operand(loop, IRK_STEP), time));
        copy_time_step(work, time, work->last_stage, builder->position);
    }
}

/* Lists what the kernel carries into the trip in which stage 0 starts iteration `last_stage + trips`. */
static void list_carried(pipeliner *work, int64_t trips, irk_value_vector *values) {
    int64_t time = work->last_stage + trips;
    for (uint32_t i = 0; i < irk_op_result_count(work->loop); i++) {
        irk_value value = irk_loop_carried(work->loop, i);
        (void)irk_vector_push(work->context, values,
                              version_of(work, value, time - stage_of(work, value) - 1));
    }
    for (uint32_t i = 0; i < work->long_lived.count; i++) {
        long_lived_value *entry = &work->long_lived.items[i];
        entry->first_argument = values->count;
        for (int64_t age = entry->oldest; age >= youngest_extra_age(work, entry->value); age--) {
            irk_value version = version_of(work, entry->value, time - stage_of(work, entry->value) - age);
            (void)irk_vector_push(work->context, values, version);
        }
    }
}

/* The reverse: starts a new part from the kernel's arguments or results, numbering the iterations anew. */
static void resume_from(pipeliner *work, irk_value (*value_at)(irk_op, uint32_t)) {
    irk_map_free(work->context, &work->versions);
    for (uint32_t i = 0; i < irk_op_result_count(work->loop); i++) {
        irk_value value = irk_loop_carried(work->loop, i);
        set_version(work, value, work->last_stage - stage_of(work, value) - 1, value_at(work->kernel, i));
    }
    for (uint32_t i = 0; i < work->long_lived.count; i++) {
        const long_lived_value *entry = &work->long_lived.items[i];
        for (int64_t age = entry->oldest; age >= youngest_extra_age(work, entry->value); age--) {
            set_version(work, entry->value, work->last_stage - stage_of(work, entry->value) - age,
                        value_at(work->kernel, entry->first_argument + (uint32_t)(entry->oldest - age)));
        }
    }
}

static bool uses_counter(pipeliner *work, irk_op op) {
    list_captures(work, op);
    for (uint32_t i = 0; i < work->captures.count; i++) {
        if (IRK_SAME(work->captures.items[i], irk_loop_counter(work->loop))) {
            return true;
        }
    }
    return false;
}

static void build_kernel(pipeliner *work, const irk_builder *outside) {
    irk_value step = irk_op_operand(work->loop, IRK_STEP);
    irk_value lead = irk_build_binary(outside, "arith.muli", step,
                                      irk_loop_constant(outside, work->loop, work->last_stage));
    irk_value upper =
        irk_build_binary(outside, "arith.subi", irk_op_operand(work->loop, IRK_UPPER_BOUND), lead);
    irk_value_vector carried = {0};
    list_carried(work, 0, &carried);
    work->kernel = irk_loop_create_like(outside, work->loop, &carried);
    irk_op_set_operand(work->kernel, IRK_UPPER_BOUND, upper);
    irk_builder builder = {irk_at_end(irk_loop_body(work->kernel)), outside->location};
    resume_from(work, irk_loop_carried);
    for (uint32_t i = 0; i < work->schedule.count; i++) {
        int64_t iteration = work->last_stage - work->schedule.items[i].stage;
        if (uses_counter(work, work->schedule.items[i].op)) {
            set_version(work, irk_loop_counter(work->loop), iteration,
                        irk_build_advanced(&builder, irk_loop_counter(work->kernel), step, iteration));
        }
        copy_for_iteration(work, work->schedule.items[i].op, iteration, builder.position);
    }
    carried.count = 0;
    list_carried(work, 1, &carried);
    irk_build(&builder, "scf.yield",
              (irk_op_parts){.operands = carried.items, .operand_count = carried.count});
    irk_vector_free(work->context, &carried);
}

/* The counters of the last iterations are spelled as mlir-opt spells them, for a step of either sign. */
static void build_last_counters(pipeliner *work, const irk_builder *builder) {
    irk_op loop = work->loop;
    irk_value lower = irk_op_operand(loop, IRK_LOWER_BOUND);
    irk_value step = irk_op_operand(loop, IRK_STEP);
    irk_value zero = irk_loop_constant(builder, loop, 0);
    irk_value one = irk_loop_constant(builder, loop, 1);
    irk_value descends = irk_build_comparison(builder, IRK_IS_SIGNED_LESS, step, zero);
    irk_value rounding = irk_build_choice(builder, descends, one, irk_loop_constant(builder, loop, -1));
    irk_value distance =
        irk_build_binary(builder, "arith.subi", irk_op_operand(loop, IRK_UPPER_BOUND), lower);
    distance = irk_build_binary(builder, "arith.addi",
                                irk_build_binary(builder, "arith.addi", distance, step), rounding);
    irk_value trips = irk_build_binary(builder, "arith.divsi", distance, step);
    irk_value trip =
        irk_build_binary(builder, "arith.subi", trips, irk_loop_constant(builder, loop, work->last_stage));
    trip = irk_build_binary(builder, "arith.maxsi", zero, trip);
    for (int64_t iteration = 0; iteration < work->last_stage; iteration++) {
        irk_value offset = irk_build_binary(builder, "arith.muli", step, trip);
        set_version(work, irk_loop_counter(loop), iteration,
                    irk_build_binary(builder, "arith.addi", lower, offset));
        trip = irk_build_binary(builder, "arith.addi", trip, one);
    }
}

static void build_epilogue(pipeliner *work, const irk_builder *builder) {
    resume_from(work, irk_op_result);
    build_last_counters(work, builder);
    for (int64_t time = work->last_stage; time < 2 * work->last_stage; time++) {
        copy_time_step(work, time, work->last_stage, builder->position);
    }
    irk_value_vector results = {0};
    for (uint32_t i = 0; i < irk_op_result_count(work->loop); i++) {
        (void)irk_vector_push(work->context, &results,
                              version_of(work, irk_loop_carried(work->loop, i), work->last_stage));
    }
    irk_op_replace(work->loop, results.items, results.count);
    irk_vector_free(work->context, &results);
}

/* The place in the schedule of the op of the body that holds the access. */
static const scheduled_op *slot_of(const pipeliner *work, const irk_access *access) {
    irk_op op = access->op;
    while (!IRK_SAME(irk_op_parent(op), work->loop)) {
        op = irk_op_parent(op);
    }
    return &work->schedule.items[irk_map_get(&work->places, op.index) - 1];
}

/* An op of an earlier stage gets ahead of as many iterations of the other as they are stages apart. */
static bool may_overtake(irk_prover *prover, const void *user, const irk_access *first,
                         const irk_access *second) {
    const pipeliner *work = user;
    const scheduled_op *ahead = slot_of(work, first);
    const scheduled_op *behind = slot_of(work, second);
    int64_t lead = behind->stage - ahead->stage - (ahead >= behind);
    irk_instances same = {{irk_level_of(work->loop, work->loop, 0, 0)}, .level_count = 1};
    irk_instances later = {{irk_level_of(work->loop, work->loop, 1, lead)}, .level_count = 1};
    return (lead >= 0 && ahead->position > behind->position && irk_may_meet(prover, first, second, &same)) ||
           irk_may_meet(prover, first, second, &later);
}

static const char *check_dependences(const pipeliner *work, irk_proof *proof) {
    irk_prover prover = {.proof = proof};
    irk_access_vector accesses = {0};
    for (uint32_t i = 0; i < work->schedule.count; i++) {
        irk_list_accesses(work->schedule.items[i].op, &accesses);
    }
    irk_prove_pairs(&prover, &accesses, &accesses, may_overtake, work);
    irk_vector_free(work->context, &accesses);
    return irk_prover_finish(&prover, work->loop);
}

/* The kernel ends as many steps early as there are stages. */
static bool can_end_early(irk_op loop, irk_trip_range range, int64_t steps) {
    int64_t end = 0;
    return !__builtin_sub_overflow(range.upper, range.step * steps, &end) &&
           (end >= 0 || irk_loop_can_count_to(loop, -(end + 1)));
}

static const char *plan(pipeliner *work, irk_pipeline_timing timing) {
    irk_trip_range range;
    int64_t reach = 0;
    if (!irk_op_is(work->loop, "scf.for") || irk_loop_is_unsigned(work->loop) ||
        !irk_loop_constant_range(work->loop, &range) ||
        __builtin_add_overflow(range.upper - range.lower, range.step, &reach) ||
        !irk_loop_can_count_to(work->loop, reach)) {
        return "only a signed scf.for with constant bounds whose distance fits its type can be pipelined";
    }
    if (timing.interval < 1 || timing.read_latency < 0) {
        return "the interval must be positive and the latency not negative";
    }
    if (!assign_stages(work, timing, range)) {
        return "the loop is empty";
    }
    if (range.trips < work->last_stage) {
        return "the loop has fewer trips than stages";
    }
    if (!can_end_early(work->loop, range, work->last_stage)) {
        return "the new upper bound would not fit the loop's type";
    }
    const char *refusal = irk_loop_check_budget(work->loop, work->last_stage + 1);
    return refusal ? refusal : find_long_lived(work);
}

const char *irk_loop_pipeline(irk_op loop, irk_pipeline_timing timing, irk_proof *proof, irk_op *kernel) {
    pipeliner work = {.context = irk_op_context(loop), .loop = loop};
    const char *refusal = plan(&work, timing);
    refusal = refusal ? refusal : check_dependences(&work, proof);
    if (!refusal) {
        irk_builder builder = irk_builder_before(loop);
        build_prologue(&work, &builder);
        build_kernel(&work, &builder);
        build_epilogue(&work, &builder);
        *kernel = work.kernel;
    }
    irk_vector_free(work.context, &work.schedule);
    irk_vector_free(work.context, &work.long_lived);
    irk_vector_free(work.context, &work.captures);
    irk_map_free(work.context, &work.places);
    irk_map_free(work.context, &work.long_lived_numbers);
    irk_map_free(work.context, &work.versions);
    return refusal;
}
