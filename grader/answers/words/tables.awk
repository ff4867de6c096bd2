# Turns the lexicons into the tables of lexicon.c, so that nothing is indexed when a sheet is read.
# docs/grammars.md has their format. It must run in the C locale, which counts and sorts by bytes.

function quoted(text) {
    gsub(/["?\\]/, "\\\\&", text)
    return "\"" text "\""
}

function add_phrase(phrase, sense, value) {
    if (!(phrase in starts)) {
        starts[phrase] = spelling_bytes + 0
        spelling_bytes += length(phrase) + 1
        spellings[++phrase_count] = phrase
        counts[substr(phrase, 1, 1)]++
    }
    senses[phrase] = senses[phrase] "SENSE_" sense ", "
    values[phrase] = value ? value : values[phrase] + 0
    postfixes[phrase] = is_postfix
}

function add(item) {
    if (head ~ /^"/) {
        if (!(head in synonyms)) {
            terms[++term_count] = head
        }
        synonyms[head] = synonyms[head] item "|"
    } else if (head == "everyday" || head == "endings") {
        lists[head] = lists[head] "    " quoted(item "|") "\n"
    } else if (head == "order") {
        is_postfix = item == "postfix"
    } else {
        split(head, parts, " ")
        add_phrase(item, parts[1], parts[2] + 0)
    }
}

FNR == 1 {
    is_postfix = 0
}

/^(#|$)/ {
    next
}

/^[^ ]/ {
    head = substr($0, 1, index($0, ":") - 1)
    $0 = substr($0, length(head) + 2)
}

{
    item_count = split($0, items, "|")
    for (i = 1; i <= item_count; i++) {
        gsub(/^ +| +$/, "", items[i])
        if (items[i] != "") {
            add(items[i])
        }
    }
}

END {
    print "static const char everyday_words[] = \"|\"\n" lists["everyday"] ";"
    print "static const char endings[] = \"\"\n" lists["endings"] ";"
    print "static const Synonyms synonyms[] = {"
    for (i = 1; i <= term_count; i++) {
        print "    {" terms[i] ", " quoted(synonyms[terms[i]]) "},"
    }
    print "};\nstatic const char spellings[] ="
    for (i = 1; i <= phrase_count; i++) {
        print "    " quoted(spellings[i]) " \"\\0\""
    }
    print ";\nstatic const uint16_t first_with_byte[] = {0, 0,"
    for (i = 1; i < 256; i++) {
        print "    " (before += counts[sprintf("%c", i)]) ","
    }
    print "};\nstatic const Phrase phrases[] = {"
    fflush()
    in_order = "sort | cut -f 2"
    for (phrase in starts) {
        print phrase "\t    {" starts[phrase] ", " length(phrase) ", {{" senses[phrase] "}, " \
            values[phrase] ", " postfixes[phrase] "}}," | in_order
    }
    close(in_order)
    print "};"
}
