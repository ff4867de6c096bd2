# Turns what `msgunfmt --no-wrap` prints, a file for each locale, into C. The messages are already
# in the order of their bytes, and a PO string is a C string. It counts bytes, so it must run in the
# C locale.

# Prints the literals, and a NUL, as the next part of the locale's text. Returns where they start.
function add_text(literals,    start) {
    literals = literals " \"\\0\""
    print "    " literals
    gsub(/\\(004|.)/, "x", literals)
    gsub(/^"|" "|"$/, "", literals)
    start = text_bytes
    text_bytes += length(literals)
    return start
}

function end_message() {
    if (forms != "") {
        if (source != "\"\"") {
            rows = rows "    {" add_text(context source)
            rows = rows ", " add_text(forms " \"\\0\"") "},\n"
        }
    }
    context = source = forms = field = ""
}

function end_locale() {
    end_message()
    if (name == "") {
        return
    }
    print "    ;\nstatic const Translation messages_" count "[] = {\n" rows "    {0},\n};\n"
    print "static size_t plural_" count "(uint64_t n) {"
    print "    (void)n;\n    return (size_t)(" plural ");\n}\n"
    print "static const Locale locale_" count " = {\"" name "\", plural_" count ", text_" count \
        ", messages_" count ", COUNT_OF(messages_" count ") - 1};\n"
    all = all ", &locale_" count
    names = names "\"" name "\", "
}

FNR == 1 {
    end_locale()
    name = FILENAME
    gsub(/^.*\/|\.[a-z]+$/, "", name)
    plural = "n != 1"
    rows = ""
    text_bytes = 0
    print "static const char text_" ++count "[] = \"\""
}

/^$/ {
    end_message()
    next
}

/^"Plural-Forms:/ && source == "\"\"" {
    plural = $0
    gsub(/^.*plural=|;?\\n"$/, "", plural)
}

{
    text = substr($0, index($0, "\""))
    gsub(/\?/, "\\?", text) # or ??) would be a trigraph
}

/^msg/ {
    field = $1
    if (field == "msgctxt") {
        context = text " \"\\004\" "
    } else if (field == "msgid") {
        source = text
    } else if (field ~ /^msgstr/) {
        forms = forms (forms == "" ? "" : " \"\\0\" ") text
    }
}

/^"/ {
    if (field == "msgid") {
        source = source " " text
    } else if (field ~ /^msgstr/) {
        forms = forms " " text
    }
}

END {
    end_locale()
    print "static const Locale *const locales[] = {NULL" all "};"
    print "#define LOCALE_NAMES \"en\", " names "NULL"
}
