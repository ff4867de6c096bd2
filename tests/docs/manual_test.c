#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <glob.h>

static glob_t find_pages(void) {
    glob_t pages = {0};
    glob(STACKGRADE_ROOT "/{README,docs/*,docs/*/*}.md", GLOB_BRACE, NULL, &pages);
    return pages;
}

START_TEST(a_page_shows_what_works) {
    glob_t pages = find_pages();
    const ShellResult result = shell("\"$ROOT\"/tests/docs/try_page.sh '%s'", pages.gl_pathv[_i]);
    ck_assert_msg(result.status == 0, "%s: %.1000s%.1000s", pages.gl_pathv[_i], result.out,
                  result.err);
    globfree(&pages);
}

START_TEST(a_wrong_page_is_caught) {
    static const char *const pages[] = {
        "```sh\nstackgrade chekc foo\n```\n",
        "```\n$ stackgrade key foo\ndepth: 5\n```\n",
        "```yaml\n- {id: a, kind: calls, of: nobody}\n```\n",
        "# Here\n[there](#there)\n",
    };
    scratch_write("page.md", pages[_i]);
    ck_assert_int_ne(shell("\"$ROOT\"/tests/docs/try_page.sh page.md").status, 0);
}

SUITE(manual) {
    glob_t pages = find_pages();
    tcase_add_loop_test(tests, a_page_shows_what_works, 0, (int)pages.gl_pathc);
    tcase_add_loop_test(tests, a_wrong_page_is_caught, 0, 4);
    globfree(&pages);
}
