/* Calls a function of n. CALL is defined on the command line. */
#ifdef SUPPLY_HEADERS
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

#define main its_own_main
#include "Main.c"
#undef main

#include <stdio.h>

int main(void) {
    int queenside_n;
    if (scanf("%d", &queenside_n) != 1) return 1;
#ifdef RETURNS_BOARDS
    int total = 0, *heights = NULL;
    char ***boards = CALL(queenside_n, &total, &heights);
    FILE *file = fopen("result.jsonl", "w");
    fputs("{}\n", file);
    for (int board = 0; board < total; board++) {
        fputc('[', file);
        for (int row = 0; row < heights[board]; row++) fprintf(file, "%s\"%s\"", row ? "," : "", boards[board][row]);
        fputs("]\n", file);
    }
#else
    long long total = CALL(queenside_n);
    FILE *file = fopen("result.jsonl", "w");
    fprintf(file, "{\"value\": %lld}\n", total);
#endif
    return fclose(file);
}
