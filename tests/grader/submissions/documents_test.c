// Each sample is the parts of a document: a path on a line that starts with @, and then its XML.
#include "grader/submissions/documents/documents.h"
#include "tests/support/classroom.h"
#include "tests/support/suite.h"

#define DOCX(body) \
    "@word/document.xml\n<w:document xmlns:w='w'><w:body>" body "</w:body></w:document>\n"
#define W(properties, text) "<w:p><w:pPr>" properties "</w:pPr><w:r><w:t>" text "</w:t></w:r></w:p>"
#define W_ITEM(level, list) \
    "<w:numPr><w:ilvl w:val='" level "'/><w:numId w:val='" list "'/></w:numPr>"
#define W_SHIFTED(how, text) \
    "<w:r><w:rPr><w:vertAlign w:val='" how "'/></w:rPr><w:t>" text "</w:t></w:r>"
#define ODT_SHIFTED(how)                                                      \
    ODT("<style name='T'><text-properties text-position='" how "'/></style>", \
        "<t:p>2<t:span t:style-name='T'>4</t:span></t:p>")
#define ODT(styles, body)                                                                \
    "@content.xml\n<o:document-content xmlns:o='o' xmlns:t='t' xmlns:d='u:drawing:1.0'>" \
    "<o:automatic-styles>" styles "</o:automatic-styles><o:body><o:text>" body           \
    "</o:text></o:body>"                                                                 \
    "</o:document-content>\n"
#define HWPX(body)                                                                                \
    "@Contents/header.xml\n<head><refList><charProperties><charPr id='0'><strikeout shape='3D'/>" \
    "</charPr><charPr id='1'><strikeout shape='SOLID'/></charPr>"                                 \
    "<charPr id='2'><supscript/></charPr></charProperties><numberings>"                           \
    "<numbering id='1'><paraHead start='1' level='1' numFormat='HANGUL_SYLLABLE'>^1.</paraHead>"  \
    "</numbering></numberings><paraProperties><paraPr id='1'><margin><left "                      \
    "value='2000'/></margin>"                                                                     \
    "</paraPr><paraPr id='2'><heading type='NUMBER' idRef='1' "                                   \
    "level='0'/></paraPr></paraProperties>"                                                       \
    "</refList></head>\n@Contents/section0.xml\n<sec>" body "</sec>\n"

typedef struct Sample {
    const char *parts;
    const char *text;
    Extra extra;
} Sample;

static const Sample samples[] = {
    {DOCX("<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>t</w:t></w:r><w:ins><w:r><w:t>:</"
          "w:t><w:br/>"
          "<w:tab/><w:t>f</w:t><w:sym "
          "w:char='F0E0'/></w:r></w:ins><w:del><w:r><w:t>x</w:t></w:r></w:del>"
          "<w:r><w:rPr><w:vanish/></w:rPr><w:t>y</w:t></w:r></w:p>" W(
              "<w:ind w:left='720' w:firstLine='720'/>", "h") W("<w:ind w:firstLine='720'/>", "g")),
     "t:\n\tf->\n        h\n    g\n", EXTRA_NONE},
    {"@word/numbering.xml\n<numbering><abstractNum abstractNumId='0'><lvl ilvl='0'><start "
     "val='1'/><lvlText val='%1.'/></lvl>"
     "<lvl ilvl='1'><numFmt val='lowerRoman'/><lvlText val='%1%2)'/><pPr><ind "
     "left='720'/></pPr></lvl></abstractNum>"
     "<num numId='1'><abstractNumId val='0'/></num><num numId='2'><abstractNumId "
     "val='0'/><lvlOverride ilvl='0'>"
     "<startOverride val='7'/></lvlOverride></num></numbering>\n"
     "@word/styles.xml\n<styles><style styleId='A'><pPr><numPr><numId "
     "val='1'/></numPr></pPr></style>"
     "<style styleId='B'><basedOn val='A'/></style></styles>\n" DOCX(
         W(W_ITEM("0", "1"), "a") W(W_ITEM("1", "1"), "b") W(W_ITEM("1", "1"), "c")
             W("<w:pStyle w:val='B'/>", "d") W(W_ITEM("0", "2"), "e") W(W_ITEM("0", "2"), "f")),
     "1. a\n    1i) b\n    1ii) c\n2. d\n7. e\n8. f\n", EXTRA_NONE},
    {DOCX("<w:tbl><w:tr><w:tc>" W("", "1") "</w:tc><w:tc>" W(
         "", "f(3)") "</w:tc></w:tr><w:tr><w:tc>" W("", "t") "</w:tc><w:tc>" W("", "f")
              W("", "  g") "</w:tc></w:tr></w:tbl>"),
     "| 1 | f(3) |\nt: \n    f\n      g\n", EXTRA_NONE},
    {DOCX("<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>3</w:t></w:r><w:r><w:rPr><w:strike "
          "w:val='0'/></w:rPr><w:t>4</w:t></w:r></w:p>"),
     "4\n", EXTRA_STRUCK_TEXT},
    {DOCX("<w:p><w:r><w:t>2</w:t></w:r>" W_SHIFTED("superscript", "4") "</w:p>"), "24\n",
     EXTRA_DRAWING},
    {DOCX("<w:p><w:r><w:t>10</w:t></w:r>" W_SHIFTED("subscript", "16") "</w:p>"), "1016\n",
     EXTRA_DRAWING},
    {DOCX("<w:p>" W_SHIFTED("baseline", "2") W_SHIFTED("superscript", "nd") "</w:p>"), "2nd\n",
     EXTRA_NONE},
    {DOCX("<w:p><w:r><w:drawing/></w:r></w:p>"), "\n", EXTRA_DRAWING},
    {DOCX("<w:p>"), NULL, EXTRA_NONE},
    {"@word/document.xml\n<!DOCTYPE d [<!ENTITY e '4'>]><d><p><t>&e;</t></p></d>", NULL,
     EXTRA_NONE},
    {ODT("<style name='P'><paragraph-properties margin-left='1.27cm'/></style><list-style name='L'>"
         "<list-level-style-number level='1' num-format='a' num-suffix=')'/></list-style>",
         "<t:tracked-changes><t:p>x</t:p></t:tracked-changes><t:h> t:<t:line-break/><t:s "
         "t:c='2'/>f\n g</t:h>"
         "<t:p t:style-name='P'>h<t:tab/></t:p><t:list "
         "t:style-name='L'><t:list-item><t:p>i</t:p><t:list><t:list-item>"
         "<t:p>j</t:p></t:list-item></t:list></t:list-item></t:list><t:list t:style-name='L' "
         "t:continue-numbering='true'>"
         "<t:list-item><t:p>k</t:p></t:list-item></t:list>"),
     "t:\n  f g\n    h\t\n    a) i\n        - j\n    b) k\n", EXTRA_NONE},
    {ODT("<style name='T'><text-properties text-line-through-style='solid'/></style>",
         "<t:p><t:span t:style-name='T'>3</t:span>4</t:p>"),
     "4\n", EXTRA_STRUCK_TEXT},
    {ODT_SHIFTED("super 58%"), "24\n", EXTRA_DRAWING},
    {ODT_SHIFTED("-33% 58%"), "24\n", EXTRA_DRAWING},
    {ODT_SHIFTED("0% 100%"), "24\n", EXTRA_NONE},
    {ODT("", "<t:p>4<d:line/></t:p>"), "4\n", EXTRA_DRAWING},
    {HWPX("<p><run "
          "charPrIDRef='0'><t>t<deleteBegin/>x<deleteEnd/>:<lineBreak/>f<fwSpace/>g</t></run></p>"
          "<p paraPrIDRef='1'><run><t>h</t></run></p><p paraPrIDRef='2'/><p "
          "paraPrIDRef='2'><run><t>i</t></run></p>"),
     "t:\nf g\n    h\n가. \n나. i\n", EXTRA_NONE},
    {HWPX("<p><run charPrIDRef='1'><t>3</t></run></p>"), "\n", EXTRA_STRUCK_TEXT},
    {HWPX("<p><run><t>2</t></run><run charPrIDRef='2'><t>4</t></run></p>"), "24\n", EXTRA_DRAWING},
    {HWPX("<p><run><rect/></run></p>"), "\n", EXTRA_DRAWING},
};

static Handin split_parts(const char *text) {
    Handin parts = {0};
    char *rest = string_duplicate(test_arena, text + 1);
    for (char *part; (part = strsep(&rest, "@"));) {
        const char *name = strsep(&part, "\n");
        LIST_APPEND(test_arena, &parts, (HandedFile){name, part, .length = strlen(part)});
    }
    return parts;
}

START_TEST(reads_what_was_typed) {
    const Handin parts = split_parts(samples[_i].parts);
    const TypedText typed = document_read(test_arena, &parts);
    ck_assert_pstr_eq(typed.text, samples[_i].text);
    ck_assert_int_eq(typed.extra, samples[_i].extra);
}

static Extra read_spaces(size_t count) {
    Text body = {.arena = test_arena};
    for (size_t left = count; left > 0; left -= left < 1000 ? left : 1000) {
        text_printf(&body, "<t:s t:c='%zu'/>", left < 1000 ? left : 1000);
    }
    const Handin parts =
        split_parts(string_format(test_arena, ODT("", "<t:p>%s</t:p>"), text_string(&body)));
    return document_read(test_arena, &parts).extra;
}

// The line's end counts too.
START_TEST(takes_text_up_to_the_limit) {
    ck_assert_int_eq(read_spaces((4 << 20) - 1), EXTRA_NONE);
    ck_assert_int_eq(read_spaces(4 << 20), EXTRA_TOO_MUCH_TEXT);
}

START_TEST(a_class_of_documents_is_marked_in_the_sandbox) {
    scratch_write("parts", DOCX(W("", "Depth: 4") W("", "where:")
                                    W("<w:ind w:left='9'/>", "start: stack") W("", "down: code")));
    ck_assert_str_eq(
        classroom("mkdir in word; tail -n +2 parts >word/document.xml; zip -qr in/a.docx word;"
                  "sed -i 's|<w:t>down|<w:pict/>&|' word/document.xml; zip -qr in/b.docx word;"
                  "stackgrade grade $EX in --variants default -o out | grep review:; tail -n +2 "
                  "out/grades.csv"),
        "  review: b: b.docx holds a picture, drawing or "
        "formula\na,4,4,graded,3,1\nb,,4,review,,\n");
}

SUITE(documents) {
    tcase_add_loop_test(tests, reads_what_was_typed, 0, COUNT_OF(samples));
    tcase_add_test(tests, takes_text_up_to_the_limit);
    tcase_add_test(tests, a_class_of_documents_is_marked_in_the_sandbox);
}
