#include "grader/reports/html.h"

#include "grader/base/markup.h"
#include "grader/base/visible.h"
#include "grader/base/words.h"
#include "grader/locales/locales.h"

#include <limits.h>
#include <string.h>

enum {
    URL_BLOCK_BYTES = 512
};

const char html_page_style[] =
    ":root{color-scheme:light dark;--page:#fafaf8;--card:#fff;--ink:#1d2329;--faint:#5b6570;"
    "--line:#dfe2e4;--well:#f2f3f3;--good:#1c7549;--some:#8f6200;--bad:#b23a30;--link:#2660a8}\n"
    "@media screen and "
    "(prefers-color-scheme:dark){:root{--page:#15181c;--card:#1d2126;--ink:#e4e7ea;"
    "--faint:#9aa4af;--line:#333a42;--well:#262b32;--good:#62c592;--some:#e2b453;--bad:#f08b81;"
    "--link:#86b4f0}img{filter:invert(.88) hue-rotate(180deg)}}\n"
    "*{box-sizing:border-box}\n"
    "body{margin:0;background:var(--page);color:var(--ink);font:16px/1.55 system-ui,sans-serif}\n"
    "main{max-width:56rem;margin:auto;padding:2.5rem 1rem;overflow-wrap:anywhere}\n"
    "h1{margin:0;font-size:1.7rem;line-height:1.25}h2{margin:0 0 .6rem;font-size:1.1rem}\n"
    "h3{margin:.9rem 0 .25rem;font-size:.85rem;font-weight:500}h3,.faint{color:var(--faint)}\n"
    "p{margin:.4rem 0}a{color:var(--link)}\n"
    "section{margin-top:1rem;padding:1.1rem 1.25rem;background:var(--card);"
    "border:1px solid var(--line);border-radius:.6rem}\n"
    ":root:lang(ko){word-break:keep-all;overflow-wrap:break-word}\n"
    "pre,code{font:.875rem/1.45 ui-monospace,Menlo,Consolas,monospace}\n"
    "pre{margin:0;padding:.6rem .8rem;background:var(--well);border-radius:.35rem;overflow:auto}\n"
    ".correct{color:var(--good)}.partial,.unreadable,.error{color:var(--some)}"
    ".wrong{color:var(--bad)}.blank{color:var(--faint)}\n"
    "@media "
    "print{:root{font-size:14px;--page:#fff}body{font-size:1rem}main{max-width:none;padding:0}"
    "section{padding:.8rem 0 0;border-width:1px 0 0;border-radius:0}h2,h3{break-after:avoid}"
    "pre{white-space:pre-wrap}img{break-inside:avoid}}\n";

// An answer stands beside its program where there is room, and a picture scrolls and does not
// shrink.
const char html_answer_style[] =
    ".said{white-space:pre-line}figure{margin:0;overflow-x:auto}"
    "img{display:block;border-radius:.35rem}"
    "summary{margin-top:.4rem;font-size:.85rem;color:var(--faint);cursor:pointer}\n"
    ".lines span{display:block;min-width:max-content;min-height:1.45em}"
    ".lines span::before{content:attr(data-line);display:inline-block;width:4ch;"
    "margin-right:1.5ch;text-align:right;color:var(--faint)}"
    ".lines .spot{background:color-mix(in srgb,var(--some) 22%,transparent)}\n"
    ".part{display:grid;gap:0 1rem;align-items:start;grid-template-columns:minmax(0,1fr)}\n"
    "@media screen and (min-width:64rem){main{max-width:84rem}"
    ".part:has(.program){grid-template-columns:minmax(0,2fr) minmax(0,3fr)}"
    ".program{position:sticky;top:1rem;max-height:calc(100vh - 2rem);overflow:auto}}\n"
    "@media print{.part{display:block}img{max-width:100%}.lines span{min-width:0}}\n";

static const char feedback_style[] =
    ".total{margin:1rem 0;font-size:1.1rem}.total b{font-size:2.2rem;color:var(--ink)}\n"
    "h2{display:flex;gap:.8rem;align-items:baseline}h2 span{font-size:.95rem;font-weight:500}"
    "h2 .faint{margin-left:auto;white-space:nowrap}h2:last-child{margin:0}\n";

void html_start_body(Text *text, const char *title, const char *style) {
    title = markup_escape(text->arena, title);
    text_printf(text,
                "<!doctype html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" "
                "content=\"default-src 'none';img-src data:;style-src 'unsafe-inline'\">\n"
                "<title>%s</title>\n<style>\n",
                locale_name(arena_locale(text->arena)), title);
    text_append(text, html_page_style);
    text_append(text, style);
    text_append(text, "</style>\n</head>\n<body>\n<main>\n");
}

void html_write_title(Text *text, const char *title, const char *subtitle) {
    text_printf(text, "<h1>%s</h1>\n", markup_escape(text->arena, title));
    if (subtitle) {
        text_printf(text, "<p class=\"faint\">%s</p>\n", markup_escape(text->arena, subtitle));
    }
}

void html_start_page(Text *text, const char *title, const char *subtitle, const char *style) {
    html_start_body(text, title, style);
    html_write_title(text, title, subtitle);
}

void html_end_page(Text *text) {
    text_append(text, "</main>\n</body>\n</html>\n");
}

void html_write_listing(Text *text, const char *heading, const char *listing) {
    if (listing && *listing) {
        // A browser drops one newline after <pre>.
        text_printf(text, "<h3>%s</h3>\n<pre>%s", markup_escape(text->arena, heading),
                    *listing == '\n' ? "\n" : "");
        text_append_markup(text, listing);
        text_append(text, "</pre>\n");
    }
}

static bool needs_url_escape(unsigned char byte) {
    static const bool is_special[UCHAR_MAX + 1] = {
        ['"'] = true, ['#'] = true, ['%'] = true, ['&'] = true, ['<'] = true, ['>'] = true};
    return (byte < ' ') | (byte > '~') | is_special[byte];
}

// It has no branch for an escape, which would often be mispredicted.
static void append_as_url(Text *text, const char *string) {
    static const char digits[] = "0123456789ABCDEF";
    while (*string) {
        char block[URL_BLOCK_BYTES];
        size_t length = 0;
        for (; *string && length + strlen("%00") <= sizeof block; string++) {
            const unsigned char byte = (unsigned char)*string;
            const bool is_escaped = needs_url_escape(byte);
            block[length] = is_escaped ? '%' : *string;
            block[length + 1] = digits[byte >> 4];
            block[length + 2] = digits[byte & 15];
            length += is_escaped ? strlen("%00") : 1;
        }
        text_append_bytes(text, block, length);
    }
}

// As an image, a picture can do nothing but be seen, even if the process that drew it went wrong.
// The listing says the same in text.
static void write_picture(Text *text, const char *heading, const char *svg, const char *listing) {
    if (!svg) {
        html_write_listing(text, heading, listing);
        return;
    }
    text_printf(text,
                "<h3>%s</h3>\n<figure><img alt=\"%s\" "
                "src=\"data:image/svg+xml,",
                markup_escape(text->arena, heading),
                markup_escape(text->arena, SAY(text->arena, "A picture; its text follows")));
    append_as_url(text, svg);
    text_printf(text, "\"></figure>\n<details><summary>%s</summary><pre>\n%s</pre></details>\n",
                markup_escape(text->arena, SAY(text->arena, "As text")),
                markup_escape(text->arena, listing ? listing : ""));
}

void html_write_lines(Text *text, const char *heading, const WrittenLines *lines,
                      const SpotList *spots) {
    if (lines->count == 0) {
        return;
    }
    text_printf(text, "<h3>%s</h3>\n<pre class=\"lines\">", markup_escape(text->arena, heading));
    for (size_t i = 0; i < lines->count; i++) {
        const WrittenLine *line = &lines->items[i];
        bool is_spot = false;
        for (size_t j = 0; j < spots->count && line->number > 0; j++) {
            is_spot |= spots->items[j].line == line->number;
        }
        text_printf(text, "<span data-line=\"%s\"%s>",
                    line->number ? string_format(text->arena, "%d", line->number) : "",
                    is_spot ? " class=\"spot\"" : "");
        text_append_markup(text, line->text);
        text_append(text, "\n</span>");
    }
    text_append(text, "</pre>\n");
}

void html_write_source(Text *text, const char *heading, const char *source) {
    WrittenLines lines = {0};
    const char *line;
    size_t length;
    for (size_t offset = 0, end = source ? strlen(source) : 0;
         bytes_next_line(source, end, &offset, &line, &length);) {
        LIST_APPEND(text->arena, &lines,
                    (WrittenLine){(int)lines.count + 1, string_copy(text->arena, line, length)});
    }
    html_write_lines(text, heading, &lines, &(SpotList){0});
}

void html_write_program(Text *text, const char *heading, const char *listing) {
    if (listing && *listing) {
        text_append(text, "<section class=\"program\">\n");
        html_write_listing(text, heading, listing + strspn(listing, "\n"));
        text_append(text, "</section>\n");
    }
}

void html_write_sentences(Text *text, const QuestionResult *question) {
    const char *const sentences[] = {question->notice, question->hint, question->explanation};
    for (size_t i = 0; i < COUNT_OF(sentences); i++) {
        if (sentences[i]) {
            text_printf(text, "<p class=\"said\">%s</p>\n",
                        markup_escape(text->arena, sentences[i]));
        }
    }
}

const char *html_name_status(Arena *arena, Status status) {
    static const char *const verdicts[STATUS_COUNT] = {
        [STATUS_CORRECT] = MESSAGE("✓ correct"),
        [STATUS_PARTIAL] = MESSAGE("◐ partly right"),
        [STATUS_WRONG] = MESSAGE("✗ wrong"),
        [STATUS_BLANK] = MESSAGE("○ not answered"),
        [STATUS_UNREADABLE] = MESSAGE("? could not be read"),
        [STATUS_ERROR] = MESSAGE("! not marked"),
    };
    return markup_escape(arena, SAY_FROM(arena, verdicts[status]));
}

static void write_question(Text *text, const QuestionResult *question) {
    Arena *arena = text->arena;
    text_printf(text,
                "<section>\n<h2>%s <span class=\"%s\">%s</span> "
                "<span class=\"faint\">%s / %s</span></h2>\n",
                markup_escape(arena, question->id), status_name(question->status),
                question_waits_for_person(question)
                    ? markup_escape(arena, SAY(arena, "? waits for a person"))
                    : html_name_status(arena, question->status),
                words_score(arena, question->score), words_score(arena, question->max_score));
    if (question->prompt) {
        text_printf(text, "<p class=\"faint said\">%s</p>\n",
                    markup_escape(arena, question->prompt));
    }
    html_write_sentences(text, question);
    html_write_lines(text, SAY(arena, "You wrote"), &question->written, &question->spots);
    if (question->status != STATUS_CORRECT) {
        write_picture(text, SAY(arena, "This was read as"), question->read_picture,
                      question->understood);
        write_picture(text, SAY(arena, "A right answer"), question->expected_picture,
                      question->expected);
        write_picture(text, SAY(arena, "The stack at that point"), question->stack_picture,
                      question->drawing);
    }
    text_append(text, "</section>\n");
}

void report_write_html(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    Arena *arena = text->arena;
    html_start_page(text, result->title, result->student,
                    string_format(arena, "%s%s", html_answer_style, feedback_style));
    text_printf(
        text, "<p class=\"total faint\">%s</p>\n",
        SAY(arena, "{score} out of {most}",
            WITH("score", string_format(arena, "<b>%s</b>", words_score(arena, result->score))),
            WITH("most", words_score(arena, result->max_score))));
    for (size_t i = 0; i < result->notes.count; i++) {
        const char *tag = strchr(result->notes.items[i], '\n') ? "pre" : "p";
        text_printf(text, "<section><%s>%s</%s></section>\n", tag,
                    markup_escape(text->arena, result->notes.items[i]), tag);
    }
    for (size_t i = 0; i < result->questions.count;) {
        const char *listing = result->questions.items[i].listing;
        text_append(text, "<div class=\"part\">\n");
        html_write_program(text, SAY(arena, "The program"), listing);
        text_append(text, "<div>\n");
        for (; i < result->questions.count && result->questions.items[i].listing == listing; i++) {
            write_question(text, &result->questions.items[i]);
        }
        text_append(text, "</div>\n</div>\n");
    }
    if (result->program) {
        text_append(text, "<section>\n");
        html_write_source(text, SAY(arena, "The program that you handed in"), result->program);
        text_append(text, "</section>\n");
    }
    html_end_page(text);
}

void html_write_unmarked_page(Text *text, const char *title, const char *student,
                              const char *reason) {
    html_start_page(text, title, student, "");
    text_printf(
        text, "<section>\n<h2>%s</h2>\n<p>%s</p>\n</section>\n",
        markup_escape(text->arena, SAY(text->arena, "Not marked yet")),
        markup_escape(text->arena,
                      SAY(text->arena, "Your instructor has to look at this submission: {reason}.",
                          WITH("reason", reason))));
    html_end_page(text);
}
