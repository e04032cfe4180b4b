/* What the tests of weights share. */
#ifndef IRK_TEST_BYTECODE_WEIGHTS_SUPPORT_H
#define IRK_TEST_BYTECODE_WEIGHTS_SUPPORT_H

#include "test/support/fixture.h"

#define DATA IRK_SOURCE_DIR "/test/bytecode/weights/"
#define SPLIT "irkit weights split in -o program --weights tensors --min-size 6"
#define JOIN "irkit weights join program --weights tensors -o out"

/* Runs a shell command that must succeed and say nothing on standard error. Returns its output. */
#define QUIETLY(...) run_quietly(test_format(__VA_ARGS__))
const char *run_quietly(const char *command);

/* Writes mlir-opt's bytecode of model.mlir as "in". */
void put_model(void);

#endif
