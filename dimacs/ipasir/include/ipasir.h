/* Casefile's SAT solver through IPASIR, the common C interface of incremental solvers.
 *
 * A literal is a variable's number, from 1 to 268435456, or its negative. One thread at a time may
 * use a solver; different solvers are independent. */
#ifndef CASEFILE_IPASIR_H
#define CASEFILE_IPASIR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library's name and version. */
const char *ipasir_signature(void);

/* A solver with no clauses. */
void *ipasir_init(void);

/* Frees a solver, which must not be used again. */
void ipasir_release(void *solver);

/* Adds a literal to the clause being written. 0 ends the clause. */
void ipasir_add(void *solver, int32_t lit_or_zero);

/* Takes a literal as true in the next call of ipasir_solve only. */
void ipasir_assume(void *solver, int32_t lit);

/* 10 if there is a model, 20 if there is none, and 0 if the solver does not know: it was told to stop,
 * or a clause lacks its 0. After a literal out of range or an internal fault it is always 0. */
int ipasir_solve(void *solver);

/* After 10: lit if it is true in the model, and -lit if it is false. At other times, 0. */
int32_t ipasir_val(void *solver, int32_t lit);

/* After 20: 1 if the assumption lit was needed to rule out a model. Otherwise 0. */
int ipasir_failed(void *solver, int32_t lit);

/* The solver calls terminate many times a second, and stops if it returns other than 0.
 * NULL removes it. A callback must return normally, and must not use the solver. */
void ipasir_set_terminate(void *solver, void *data, int (*terminate)(void *data));

/* The solver passes learn each clause of up to max_length literals that it learns from a conflict.
 * The clause ends with 0, and lasts until learn returns. NULL removes it. */
void ipasir_set_learn(void *solver, void *data, int max_length, void (*learn)(void *data, int32_t *clause));

#ifdef __cplusplus
}
#endif

#endif
