/* Uses every function of the interface, and compares the answers with brute force. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ipasir.h"

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { SATISFIABLE = 10, UNSATISFIABLE = 20, UNKNOWN = 0 };
enum { VARS = 12, CLAUSES = 60, WIDTH = 3, ASSUMPTIONS = 3, LONGEST_LEARNED = 4 };

/* By assignment, with a bit for each variable: it satisfies the clauses so far. */
static char is_model[1 << VARS];
static int learned;

static int32_t random_lit(void) { return (1 + rand() % VARS) * (rand() % 2 ? 1 : -1); }

static int holds(int bits, int32_t lit) { return (bits >> (abs(lit) - 1) & 1) == (lit > 0); }

static int satisfies(int bits, const int32_t *clause) {
    while (*clause && !holds(bits, *clause)) clause++;
    return *clause != 0;
}

static int has_model(const int32_t *assumed, int count) {
    for (int bits = 0; bits < 1 << VARS; bits++) {
        int fits = is_model[bits];
        for (int at = 0; at < count; at++) fits &= holds(bits, assumed[at]);
        if (fits) return 1;
    }
    return 0;
}

static void check_learned(void *data, int32_t *clause) {
    int length = 0;
    while (clause[length]) length++;
    CHECK(data == &learned && length <= LONGEST_LEARNED);
    for (int bits = 0; bits < 1 << VARS; bits++) CHECK(!is_model[bits] || satisfies(bits, clause));
    learned++;
}

static void ask(void *solver) {
    int32_t assumed[ASSUMPTIONS], failed[ASSUMPTIONS];
    int bits = 0, failures = 0;
    for (int at = 0; at < ASSUMPTIONS; at++) ipasir_assume(solver, assumed[at] = random_lit());
    int answer = ipasir_solve(solver);
    CHECK(answer == (has_model(assumed, ASSUMPTIONS) ? SATISFIABLE : UNSATISFIABLE));
    if (answer == SATISFIABLE) {
        for (int var = 1; var <= VARS; var++) bits |= (ipasir_val(solver, -var) == var) << (var - 1);
        CHECK(is_model[bits]);
        for (int at = 0; at < ASSUMPTIONS; at++) CHECK(ipasir_val(solver, assumed[at]) == assumed[at]);
    } else {
        for (int at = 0; at < ASSUMPTIONS; at++) {
            if (ipasir_failed(solver, assumed[at])) failed[failures++] = assumed[at];
        }
        CHECK(!has_model(failed, failures));
    }
}

static void random_formula(void) {
    void *solver = ipasir_init();
    ipasir_set_learn(solver, &learned, LONGEST_LEARNED, check_learned);
    memset(is_model, 1, sizeof is_model);
    for (int count = 0; count < CLAUSES; count++) {
        int32_t clause[WIDTH + 1] = {random_lit(), random_lit(), random_lit(), 0};
        for (int at = 0; at <= WIDTH; at++) ipasir_add(solver, clause[at]);
        for (int bits = 0; bits < 1 << VARS; bits++) is_model[bits] &= satisfies(bits, clause);
        ask(solver);
    }
    ipasir_release(solver);
}

static int count_down(void *calls_left) { return --*(int *)calls_left <= 0; }

static void stopping(void) {
    enum { HARD_VARS = 1000, HARD_CLAUSES = 4500, SWITCH = HARD_VARS + 1 };
    void *solver = ipasir_init();
    int calls_left = 5;
    for (int count = 0; count < HARD_CLAUSES; count++) {
        for (int at = 0; at < WIDTH; at++) ipasir_add(solver, (1 + rand() % HARD_VARS) * (rand() % 2 ? 1 : -1));
        ipasir_add(solver, -SWITCH);
        ipasir_add(solver, 0);
    }
    ipasir_set_terminate(solver, &calls_left, count_down);
    ipasir_assume(solver, SWITCH);
    CHECK(ipasir_solve(solver) == UNKNOWN && calls_left <= 0);
    ipasir_set_terminate(solver, NULL, NULL);
    ipasir_assume(solver, -SWITCH);
    CHECK(ipasir_solve(solver) == SATISFIABLE);
    ipasir_release(solver);
}

static void misuse(void) {
    void *solver = ipasir_init();
    CHECK(ipasir_val(solver, 1) == 0 && ipasir_failed(solver, 0) == 0);
    ipasir_add(solver, 1);
    CHECK(ipasir_solve(solver) == UNKNOWN);
    ipasir_add(solver, 0);
    CHECK(ipasir_solve(solver) == SATISFIABLE);
    ipasir_add(solver, INT32_MIN);
    ipasir_add(solver, 0);
    CHECK(ipasir_solve(solver) == UNKNOWN && ipasir_solve(NULL) == UNKNOWN);
    ipasir_release(solver);
    ipasir_release(NULL);
}

int main(void) {
    srand(1);
    CHECK(strstr(ipasir_signature(), "casefile"));
    for (int round = 0; round < 50; round++) random_formula();
    CHECK(learned > 0);
    stopping();
    misuse();
    return 0;
}
