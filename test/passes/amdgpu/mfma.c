/* The cycles of MFMAs, as AMD's calculator has them for gfx90a and gfx942, and LLVM's SISchedule.td for
 * gfx950. */
#include "passes/amdgpu/mfma.h"
#include "test/support/fixture.h"

Test(mfma, cycles_follow_chip_shape_and_inputs) {
    static const struct {
        const char *name;
        const char *shape;
        const char *input;
        uint32_t cycles[3]; /* 0 where the chip lacks the instruction. */
    } cases[] = {
        {"amdgpu.mfma", "m = 16 : i32, k = 16 : i32", "vector<4xf16>", {32, 16, 16}},
        {"amdgpu.mfma", "m = 32 : i32, k = 8 : i32", "vector<4xf16>", {64, 32, 32}},
        {"amdgpu.mfma", "m = 32 : i32, k = 4 : i32", "vector<4xf16>", {64, 64, 64}},
        {"amdgpu.mfma", "m = 32 : i32, k = 4 : i32", "vector<2xf32>", {0, 32, 0}},
        {"amdgpu.mfma", "m = 16 : i32, k = 4 : i32", "f64", {32, 32, 64}},
        {"amdgpu.mfma", "m = 32 : i32, k = 16 : i32", "vector<8xbf16>", {0, 0, 32}},
        {"amdgpu.scaled_mfma", "m = 16 : i32, k = 128 : i32", "vector<32xf4E2M1FN>", {0, 0, 16}},
        {"amdgpu.scaled_mfma", "m = 16 : i32, k = 128 : i32", "vector<32xf8E4M3FN>", {0, 0, 32}},
        {"amdgpu.scaled_mfma", "m = 32 : i32, k = 64 : i32", "vector<32xf6E2M3FN>", {0, 0, 32}},
        {"amdgpu.scaled_mfma", "m = 32 : i32, k = 64 : i32", "vector<32xf8E5M2>", {0, 0, 64}},
        {"rocdl.mfma.f32.4x4x1f32", "", "f32", {8, 8, 8}},
        {"rocdl.mfma.f64.4x4x4f64", "", "f64", {16, 16, 16}},
        {"rocdl.mfma.f32.16x16x32.fp8.fp8", "", "i64", {0, 16, 16}},
        {"rocdl.smfmac.f32.16x16x128.fp8.fp8", "", "vector<8xi32>", {0, 0, 16}},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *input = cases[i].input;
        irk_module *module = test_read(irk_string_of(
            test_format("%%x = \"test.input\"() : () -> %s\n\"%s\"(%%x, %%x) {%s} : (%s, %s) -> ()", input,
                        cases[i].name, cases[i].shape, input, input)));
        for (size_t chip = 0; chip < 3; chip++) {
            uint32_t cycles = 4 * irk_mfma_passes(test_find(module, cases[i].name), irk_machine_at(chip));
            cr_expect(!cases[i].cycles[chip] || cycles == cases[i].cycles[chip], "case %zu takes %u on %s", i,
                      cycles, irk_machine_at(chip)->name);
        }
    }
}
