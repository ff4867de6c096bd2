// Dates in UTC. Nothing printed depends on the clock or the time zone.
#include <stdio.h>
#include <time.h>

int main(void) {
    time_t moments[] = {0, -1, 951782400, 1709251199, 4107542400, -2208988800, 1735603200};
    for (int i = 0; i < 7; i++) {
        struct tm *date = gmtime(&moments[i]);
        char text[120];
        size_t length = strftime(text, sizeof text, "%F %T %a %B %j %U %V %G %I%p %Ey %z %%", date);
        printf("%zu %s %zu %s", length, text, strftime(text + 100, 4, "%Y", date), asctime(date));
    }
    struct tm date = {.tm_year = 123, .tm_mon = 13, .tm_mday = 31, .tm_hour = 12, .tm_isdst = -1};
    time_t start = mktime(&date);
    printf("%d %d %d %d %d\n", date.tm_year, date.tm_mon, date.tm_mday, date.tm_wday, date.tm_yday);
    date.tm_min -= 90;
    printf("%g\n", difftime(mktime(&date), start));
    clock_t before = clock();
    while (clock() == before) {
    }
    printf("%d\n", time(NULL) > 0);
    return 0;
}
