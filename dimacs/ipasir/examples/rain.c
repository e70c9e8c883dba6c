#include <stdio.h>

#include "ipasir.h"

enum { RAIN = 1, WET = 2 };

int main(void) {
    void *solver = ipasir_init();
    ipasir_add(solver, -RAIN);
    ipasir_add(solver, WET);
    ipasir_add(solver, 0);
    ipasir_assume(solver, RAIN);
    if (ipasir_solve(solver) == 10) {
        puts(ipasir_val(solver, WET) == WET ? "wet" : "dry");
    }
    ipasir_release(solver);
    return 0;
}
