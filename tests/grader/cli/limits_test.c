// The limits of docs/limits.md that no reader's own suite tries, at the limit and just past it.
#include "reference/base/list.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

// ask SETTINGS QUESTION [PROGRAM] makes an exercise and prints its key. answer [FILE] marks its
// input, and fails with the feedback on one line. lacks TEXT fails if its input has the text.
// held TARGET QUESTION PROGRAM fails if the platform's quiz leaves out the question `a`.
// calls COUNT writes a p.c that makes so many, main's included.
// A loop that counts steps starts at 6, which a run takes to start and end; or 7 in a test.
static const char HELPERS[] =
    "ask() { echo \"${3:-main() { 0; \\}}\" >p.c\n"
    "  printf 'program: p.c\\n%s\\nquestions: [%s]\\n' \"$1\" \"$2\" >exercise.yaml\n"
    "  stackgrade key .; }\n"
    "answer() { cat >${1:-a.txt}; stackgrade check . ${1:-a.txt} >result ||\n"
    "  { tr -s ' \\n' ' ' <result >&2; false; }; }\n"
    "lacks() { ! tr -s ' \\n' ' ' | grep -o \"$1\" >&2; }\n"
    "held() { ask '' \"$2, $Q\" \"$3\" && stackgrade export . --to $1 -o quiz 2>note &&\n"
    "  lacks 'fairly: a' <note; }\n"
    "each() { seq -s, -f \"$1\" $N; }\n"
    "fill() { head -c $N /dev/zero | tr '\\0' \"$1\"; }\n"
    "lines() { for n in $(seq $N); do m=$((n - 1)); eval \"echo \\\"$1\\\"\"; done; }\n"
    "calls() { echo \"void f(void) {} main() { for (int i = 1; i < $1; i++) f(); }\" >p.c; }\n"
    "DEEP=\"void f(int n) { if (n > 2) f(n - 1); } main() { f($N); }\"\n"
    "Q='{id: q, kind: max-frames}'\n";

static const struct {
    const char *commands; // succeed with $N at `most`
    int most;
    const char *refusal;
} LIMITS[] = {
    {"ask '' \"$(each '{id: q%g, kind: calls}')\"", 200, "at most 200 questions"},
    {"ask \"params: {$(each 'p%g: {default: 1}')}\" \"$Q\"", 32, "at most 32 parameters"},
    {"ask \"params: {p: {default: $(fill x)}}\" \"$Q\"", 1000, "at most 1000 bytes"},
    {"ask '' \"{id: $(fill q), kind: calls}\"", 64, "up to 64 letters"},
    {"ask '' \"{id: q, kind: calls, points: $N}\"", 10000, "at most 10000"},
    {"ask '' \"{id: q, kind: placement, of: [$(each v%g)]}\" \"int $(each v%g); main() {}\"", 200,
     "at most 200 items"},
    {"ask '' '{id: q, kind: output}' \"main() { printf(\\\"%0${N}d\\\", 1); }\"", 256 << 10,
     "256 KiB"},
    {"ask '' \"{id: q, kind: snapshot, at: peak, of: [n]}\" \"$DEEP\"", 10000, "10000"},
    {"ask '' '{id: q, kind: snapshot, at: peak}' \"$DEEP\"", 200, "from 1 to 200 frames"},
    {"ask '' '{id: q, kind: links, at: peak}' \"$DEEP\"", 40, "at most 40"},
    {"ask '' \"{id: q, kind: overflow, stack-size: $N}\" 'main() { char a[4000]; main(); }'",
     16 << 20, "16 MiB"},
    {"ask '' '{id: q, kind: output, credit: lines}' \\\n"
     "  \"main() { for (int i = 0; i < $N; i++) puts(\\\"a\\\"); }\"",
     200, "at most 200 lines"},
    {"ask '' \"{id: q, kind: short, prompt: Why, answer: $(fill x)}\"", 200, "at most 200 bytes"},
    {"echo 'g(n) { return ___a___; }' >b.c\n"
     "ask '' \"{id: q, kind: fill, program: b.c, blanks: {a: n}, call: [$(each 'g(%g)')]}\"",
     10, "at most 10 calls"},
    {"echo 'main() { printf(\"%0*d\", ___a___, 1); }' >b.c\n"
     "ask '' \"{id: q, kind: fill, program: b.c, blanks: {a: $N}}\"",
     4000, "can't show 'output'"},
    {"lines nop >p.s; echo hlt >>p.s\n"
     "echo \"{program: p.s, questions: [{id: q, kind: registers, at: [$(each 'line %g')]}]}\" "
     ">exercise.yaml\n"
     "stackgrade key .",
     26, "at most 26 moments"},
    {"printf 'hlt\\n.bss\\n.zero %d\\n' $N >p.s; stackgrade run p.s", 4 << 20,
     "at most 4194304 bytes"},
    {"echo \"mov rax, $(fill '(')1$(fill ')')\" >p.s; stackgrade run p.s", 64, "nest 64 deep"},
    {"printf '.macro m %s\\n.endm\\nhlt\\n' $(each p%g) >p.s; stackgrade run p.s", 32,
     "at most 32 parameters"},
    {"{ echo 'class C0 {}'; lines 'class C$n: C$m {}'; } >p.swift; stackgrade run p.swift", 200,
     "more than 200 deep"},
    {"echo \"enum E { case $(each c%g) }; print(E.c1)\" >p.swift; stackgrade run p.swift", 255,
     "more than 255 cases"},
    {"echo \"var a: Any = 0; for _ in 1..<$N { a = [a] }; print(a)\" >p.swift; stackgrade run "
     "p.swift",
     200, "more than 200 deep"},
    {"lines 'precedencegroup G$n {}' >p.swift; stackgrade run p.swift", 200,
     "more than 200 operators"},
    {"{ echo \"struct K { var $(seq -s, -f 'a%g = 0' 128) }\"\n"
     "  echo \"struct S { var $(each 'k%g = K()') }; var s: S? = nil\"; } >p.swift; stackgrade run "
     "p.swift",
     64, "larger than 65536 bytes"},
    {"mkdir -p in; for n in $(seq $N); do echo \"depth: $n\" >in/$n.txt; done\n"
     "stackgrade check foo in 2>&1 | grep 'limit of' >&2; test $? = 1",
     64, "limit of 64 sheets"},
    {"{ printf '.macro m0\\n.endm\\n'; lines '.macro m$n\nm$m\n.endm'; echo m$((N - 1)); echo hlt; "
     "} >p.s\n"
     "stackgrade run p.s",
     64, "may nest 64 deep"},
    {"ask '' \"{id: q, kind: find, call: 'f(?)', example: x, want: {returns: 120}}\" \\\n"
     "  'f(char *s) { return *s; }'\n"
     "echo \"q: \\\"$(fill x)\\\"\" | stackgrade check . - | tr -s ' \\n' ' ' | grep 'at most "
     "1000' >&2; test $? = 1",
     1000, "at most 1000 bytes"},
    {"ask '' '{id: q, kind: snapshot, at: peak}' 'void f(int n) {} main() { f(1); }'\n"
     "{ echo q:; lines 'f: n=$n'; } | stackgrade check . - | grep 'can have 1000' >&2; test $? = 1",
     1000, "1000 frames"},
    {"mkdir -p a b; (cd a; N=100; ask '' \"$(each '{id: q%g, kind: calls}')\")\n"
     "(cd b; N=$((N - 100)); ask '' \"$(each '{id: q%g, kind: calls}')\")\n"
     "echo 'parts: [{id: a, exercise: a}, {id: b, exercise: b}]' >assignment.yaml; stackgrade key "
     ".",
     200, "200 questions"},
    {"mkdir -p in out$N; stackgrade key foo >in/a.txt\n"
     "yes '# nothing' | head -c $N >out$N/decisions.yaml; stackgrade grade foo in --variants "
     "default -o out$N",
     16 << 20, "16 MiB"},
    // Four other elements lie between the root and the text.
    {"mkdir -p word; N=$((N - 4)); rm -f a.docx\n"
     "echo \"<w:document xmlns:w='w'><w:body>$(lines '<w:sdt>')<w:p><w:r><w:t>depth: "
     "4</w:t></w:r></w:p>\n"
     "  $(lines '</w:sdt>')</w:body></w:document>\" >word/document.xml; zip -qr a.docx word\n"
     "stackgrade check foo a.docx >out; cat out; grep -q 'Score: [1-9]' out",
     256, "cannot be read"},
    {"{ echo 'main() {}'; fill ' '; } | head -c $N >big.c; stackgrade run big.c", 4 << 20, "4 MiB"},
    {"echo 'main() {}' >p.c; truncate -s $N in; stackgrade run p.c --stdin in", 64 << 20, "64 MiB"},
    {"mkdir -p in; stackgrade key foo >in/a.txt; (cd in; seq 2 $N | xargs touch)\n"
     "stackgrade check foo in",
     1000, "limit of 1000 files"},
    {"stackgrade key foo >0.zip\n"
     "for n in $(seq $N); do rm -f $n.zip; zip -q $n.zip $((n - 1)).zip; done\n"
     "stackgrade check foo $N.zip",
     4, "limit of 4 archives"},
    {"{ seq -f 'Title %g,' $N; printf 'id,name\\nsample-01,Sample\\n'; } >class.csv\n"
     "stackgrade show foo --roster class.csv -o out$N && ls out$N/sample-01.*",
     20, "class.csv"},
    {"{ printf 'id,note\\nsample-01,'; fill x; } | head -c $N >class.csv\n"
     "stackgrade show foo --roster class.csv -o out$N",
     32 << 20, "32 MiB"},
    {"stackgrade key foo >a.txt; python3 -c \"import zipfile\n"
     "with zipfile.ZipFile('in.zip', 'w') as z:\n"
     "  z.write('a.txt')\n"
     "  for n in range(1, $N): z.writestr(f'__MACOSX/{n}', '')\"\n"
     "stackgrade grade foo in.zip --variants default -o out$N",
     200000, "200000"},
    {"ask '' \"{id: q, kind: calls, points: 1.$(fill 1)}\"", 2, "two decimals"},
    {"ask '' \"{id: q, kind: choice, prompt: Which, options: [$(each o%g)], answer: a}\"", 26,
     "from 2 to 26 options"},
    {"ask '' \"{id: q, kind: open, prompt: Why, lines: $N}\"", 40, "from 1 to 40"},
    {"N=$((N - 4))\n"
     "ask \"convention: {frame: [arguments, return-address, saved-fp, $(lines reserved,) "
     "locals]}\" "
     "\"$Q\"",
     16, "at most 16 fields"},
    {"ask \"params: {n: {choose: [$N]}}\nrequire: {}\" \"$Q\" \"main() { for (int i = 6; i < $N; "
     "i++) {} }\"\n"
     "stackgrade key . --student sample-01",
     200000, "over 200000 steps"},
    {"ask 'params: {n: {range: [1, 30]}}' '{id: q, kind: returns}' 'main() { return ${n}; }'\n"
     "stackgrade key . --paper --versions $N -o key.html",
     26, "from 1 to 26"},
    // Each value up to N takes a run's million steps, and soon: a long loop pays for what it skips.
    {"ask '' \"{id: q, kind: find, call: 'f(?)', range: [1, 30], want: {returns: 1}}\" \\\n"
     "  \"f(n) { while (n <= $N / 1000000 + $N % 1000000) if (!n) { $(N=200; lines 'n++;') }\n"
     "  return 1; }\"",
     20000000, "its 20000000 steps"},
    {"ask '' \"{id: q, kind: find, call: 'f(?)', example: 1, want: {returns: 1}}\" \\\n"
     "  'f(n) { for (int i = 6; i < n; i++) {} return 1; }'\n"
     "echo q: $N | answer",
     1000000, "Wrong"},
    {"ask '' \"{id: q, kind: find, call: 'f(?)', example: 1, want: {returns: 1}}\" \\\n"
     "  'f(n) { printf(\"%*s\", n, \"\"); return 1; }'\n"
     "echo q: $N | answer",
     1 << 20, "Wrong"},
    {"ask '' \"{id: q, kind: find, call: 'f(?)', want: {returns-to: g}, undefined: continue}\" \\\n"
     "  'void g(void) {} void f(char *s) { char copy[8]; strcpy(copy, s); }' >key.txt\n"
     "echo \"$(grep '^q:' key.txt) + '\\\\0' * $((N - 24))\" | answer",
     4096, "at most 4096"},
    {"echo 'void f(void) {}' >m.c\n"
     "ask '' \"{id: q, kind: write, function: void f(void), model: m.c, cases: ['f()']}\"\n"
     "echo \"void f(void) { for (int i = 7; i < $N; i++) {} }\" | answer a.c",
     2000000, "(limit)"},
    {"ask '' \"{id: q, kind: open, prompt: Why, answer: $(fill x)}\" >key.txt\n"
     "echo 'q: No' | stackgrade check . - --feedback full --format json | lacks 'x[.][.][.]'",
     16 << 10, "x..."},
    {"ask '' '{id: q, kind: snapshot, at: peak}' 'void f(int n) {} main() { f(1); }'\n"
     "{ echo q:; seq -f 'v%g=1,' $N | xargs -n 100 echo f:; } | stackgrade check . - |\n"
     "  lacks '10000 values'",
     10000, "10000 values"},
    {"ask '' '{id: q, kind: snapshot, at: peak}' 'void f(int n) {} main() { f(1); }'\n"
     "printf 'q:\\nf: n=%0*d\\n' $((N - 5)) 1 | stackgrade check . - | lacks '8192 bytes'",
     8192, "8192 bytes"},
    {"ask '' \"$Q\"\n"
     "echo \"main() { for (int i = 5; i < $N; i++) putchar(' '); puts(\\\"q: 1\\\"); }\" | answer "
     "a.c",
     4 << 20, "the limit is 4 MB"},
    // The C library needs a little of the 8 MB of stack.
    {"ask '' \"$Q\"\n"
     "echo \"main() { volatile char a[$N << 20]; a[0] = 0; puts(\\\"q: 1\\\"); }\" | answer a.c",
     7, "stack"},
    {"echo \"int a = $(fill '(')1$(fill ')'); main() {}\" >p.c; stackgrade run p.c", 500,
     "more than 500 levels"},
    {"echo \"main() $(fill '{')$(fill '}')\" >p.c; stackgrade run p.c", 500,
     "more than 500 levels"},
    {"echo \"$(lines 'struct {') $(lines '} a;') main() {}\" >p.c; stackgrade run p.c", 500,
     "more than 500 levels"},
    {"echo hlt >0.s\n"
     "for n in $(seq $N); do echo \".include \\\"$((n - 1)).s\\\"\" >$n.s; done\n"
     "stackgrade run $N.s",
     64, "may nest 64 deep"},
    {"printf 'define(f, $1)\\nmov x0, %s1%s\\nret\\n' \"$(fill '(' | sed 's/(/f(/g')\" \"$(fill "
     "')')\" >p.s\n"
     "stackgrade run p.s >/dev/null; test $? -lt 125",
     64, "may nest 64 deep"},
    // A use of the macro costs its words, and 5 for itself and the ends of its lines.
    {"{ echo .macro m; echo .err $(N=1018; lines a); echo .endm\n"
     "  echo .macro last; echo .err $(N=$((N - 1023 * 1024 - 6)); lines a); echo .endm\n"
     "  N=1023; lines m; echo last; } >p.s; stackgrade run p.s 2>&1 | lacks 'make 1048576 words'",
     1 << 20, "1048576 words"},
    // The macro's text counts each time that it is used, with a byte for the end of the line.
    {"{ echo \"define(m, $(N=65535; fill x))\"; echo \"define(n, $(N=$((N - 63 * 65536 - 1)); fill "
     "x))\"\n"
     "  N=63; lines m; echo n; } >p.s; stackgrade run p.s 2>&1 | lacks 'make 4194304 bytes'",
     4 << 20, "4194304 bytes"},
    {"rm -f in.zip; stackgrade key foo >a.txt; python3 -c \"import zipfile\n"
     "with zipfile.ZipFile('in.zip', 'w') as z:\n"
     "  z.write('a.txt')\n"
     "  for n in range(1, $N): z.writestr(f'{n}', '')\"\n"
     "stackgrade check foo in.zip",
     1000, "limit of 1000 files"},
    {"held moodle-xml '{id: a, kind: output}' \"main() { for (int i = 0; i < $N; i++) "
     "puts(\\\"a\\\"); }\"",
     48, "fairly"},
    {"held moodle-xml '{id: a, kind: output}' \"main() { puts(\\\"$(fill x)\\\"); }\"", 100,
     "fairly"},
    {"held qti '{id: a, kind: output}' \"main() { puts(\\\"$(fill x)\\\"); }\"", 100, "fairly"},
    {"held moodle-xml '{id: a, kind: snapshot, at: peak}' \"main() { int $(each 'v%g = 1'); }\"",
     12, "fairly"},
    {"held moodle-xml '{id: a, kind: returns, of: f}' \\\n"
     "  \"double f() { return 1.0 / (1 << $N); } main() { f(); }\"",
     4, "fairly"},
    {"held qti \"{id: a, kind: find, call: 'f(?)', range: [1, 300], want: {returns: 1}}\" \\\n"
     "  \"f(n) { return n <= $N; } main() {}\"",
     199, "fairly"},
    {"ask \"params: {n: {range: [1, $N]}}\" '{id: q, kind: returns}' 'main() { return ${n}; }' "
     ">key.txt\n"
     "stackgrade export . --to moodle-xml --variants each -o bank.xml\n"
     "grep -c '<questiontext' bank.xml | tee -a /dev/stderr | grep -qx $N",
     100, "\n100\n"},
    {"ask \"params: {n: {range: [1, $N]}}\" '{id: q, kind: returns}' 'main() { return ${n}; }' "
     ">key.txt\n"
     "stackgrade export . --to prairielearn --variants each -o out$N\n"
     "grep -o 'return [0-9]*;' out$N/server.py | sort -u | wc -l | tee -a /dev/stderr | grep -qx "
     "$N",
     100, "\n100\n"},
    {"echo \"main() { for (int i = 1; i <= $N; i++) printf(\\\"<%d>%c\\\", i, 10); }\" >p.c\n"
     "stackgrade trace p.c --summary | grep -o '<[0-9]*>' | tail -n 1 | tee -a /dev/stderr | grep "
     "-q $N",
     200, "<200>"},
    {"{ seq -f 'Title %g,' $N; printf 'student,trace,depth,calls,where\\nsample-01,,4,,\\n'; } "
     ">answers.csv\n"
     "stackgrade grade foo answers.csv --variants default -o out$N &&\n"
     "  grep '^sample-01,2,' out$N/grades.csv",
     20, "answers.csv"},
    // It spins for 1.8 and then 2.2 seconds of CPU time.
    {"ask '' \"$Q\"\n"
     "echo \"long clock(void); main() { while (clock() < $N * 400000 - 200000) {}\n"
     "  puts(\\\"q: 1\\\"); }\" | answer a.c",
     5, "(the time limit is 2 seconds)"},
    // A busy grader counts less sleep than there was, so only the first of 1.8 and 101.8 s is near.
    {"ask '' \"$Q\"\n"
     "echo \"main() { usleep(1800000 + $N * 100000000); puts(\\\"q: 1\\\"); }\" | answer a.c",
     0, "(the time limit is 2 seconds)"},
    // The program and the C library need a little of the 256 MB, and of a file's 32 MB.
    {"ask '' \"$Q\"\n"
     "echo \"void *malloc(unsigned long); main() { *(char *)malloc($N << 20) = 0;\n"
     "  puts(\\\"q: 1\\\"); }\" | answer a.c",
     255, "ran out of memory (the limit is 256 MB)"},
    {"ask '' \"$Q\"\n"
     "echo \"char a[$N << 20] = {1}; main() { puts(\\\"q: 1\\\"); }\" | answer a.c",
     31, "too large (the limit is 32 MB)"},
    {"ask '' \"$Q\"\n"
     "printf 'asm(\".print \\\\\"%0*d\\\\\"\"); main() { puts(\"q: 1\"); }' $((N - 1)) 0 | answer "
     "a.c",
     64 << 10, "too much output (the limit is 64 KB)"},
    {"echo 'void f(int n) {}' >m.c\n"
     "ask '' \"{id: q, kind: write, function: void f(int n), model: m.c, cases: ['f(0)']}\"\n"
     "echo \"void f(int n) { for (int i = 7; i < $N; i++) {} }\" >m.c; stackgrade key .",
     200000, "set 'max-steps'"},
    // The loop's steps are even. Outside it are three instructions, and 10 steps of the test's own.
    {"printf 'f: ret\\n' >m.s\n"
     "ask 'isa: riscv64' \"{id: q, kind: write, function: void f(void), model: m.s, cases: "
     "['f()']}\"\n"
     "printf 'f: li t0, %d\\nagain: addi t0, t0, -2\\nbgtz t0, again\\nret\\n' $((N - 14)) | "
     "answer a.s",
     10000000, "(limit)"},
    // The call, its result and the array are values too.
    {"echo \"int *f(void) { return calloc($N - 3, 4); }\" >m.c\n"
     "ask '' \"{id: q, kind: write, function: int *f(void), model: m.c, cases: ['free(f())']}\"\n"
     "stackgrade lint . | lacks 'the limit on how much memory'",
     10000, "how much memory"},
    // So are these seven arrays and six pointers. Only the last row has a value left to compare.
    {"rows() { echo \"int **f(void) { int n[] = {9000, $1, 1}, **r = malloc(48);\n"
     "  for (int i = 0; i < 6; i++) r[i] = calloc(n[i], 4); return r; }\"; }\n"
     "rows '1, 1, 1, 1' >m.c\n"
     "ask '' \"{id: q, kind: write, function: int **f(void), model: m.c,\n"
     "  cases: ['int **r = f(); for (int i = 0; i < 6; i++) free(r[i]); free(r)']}\"\n"
     "rows \"9000, 9000, 9000, $N - 36001 - 15\" | answer a.c",
     40000, "too much in memory to compare"},
    {"echo 'main() { for (int i = 6; i < ___a___; i++) {} return 1; }' >b.c\n"
     "ask '' '{id: q, kind: fill, program: b.c, blanks: {a: 0}, call: main(), want: [returns]}'\n"
     "echo q: $N | answer",
     1000000, "Wrong"},
    {"ask \"params: {a: {default: $(N=1000; fill x)},\n"
     "  b: {default: '$(N=32; lines '\\${a}' | tr -d '\\n')$(N=$((N - 32000)); fill y)'}}\" \"$Q\"",
     32000, "at most 32000 bytes"},
    {"fill x >in.txt; ask 'stdin: in.txt' \"$Q\"", 4 << 20, "4 MiB"},
    {"ask \"limits: {steps: $N}\" \"$Q\"", 600000000, "from 1 to 600000000"},
    {"ask '' '{id: q, kind: snapshot, at: peak}' \"main() { int b = 1, a[$N] = {1}; }\"\n"
     "stackgrade show . | lacks 'Leave out a in main'",
     32, "Leave out a in main"},
    {"stackgrade key foo >a.txt; { echo %PDF-; fill x; } | head -c $((N - $(wc -c <a.txt))) "
     ">b.pdf\n"
     "rm -f in.zip; zip -q1 in.zip b.pdf a.txt; stackgrade check foo in.zip",
     16 << 20, "limit of 16 MiB"},
    {"{ printf 'student,trace,depth,calls,where,note\\nsample-01,,4,,,'; fill x; } | head -c $N "
     ">big.csv\n"
     "stackgrade grade foo big.csv --variants default -o out$N",
     32 << 20, "32 MiB"},
    // A row is a map with three keys and three values, and five values come before the rows.
    {"mkdir -p in out$N; stackgrade key foo >in/a.txt\n"
     "{ echo 'format: 1'; echo marks:; seq -f '- {student: s%g, question: depth, score: 1}' $N; } "
     "\\\n"
     "  >out$N/decisions.yaml\n"
     "stackgrade grade foo in --variants default -o out$N 2>&1 | lacks 'limit of 200000 values'",
     28570, "200000 values"},
    // A call and its return are a step each.
    {"calls $((N / 2 + N % 2)); stackgrade trace p.c | lacks 'steps not shown'", 120,
     "steps not shown"},
    {"calls $((N / 2 + N % 2)); stackgrade trace p.c --format json | grep -c '\"step\"' |\n"
     "  tee -a /dev/stderr | grep -qx $((N + N % 2))",
     50000, "5000"},
    {"calls $((N / 2 + N % 2)); stackgrade trace p.c --view strip | lacks '[0-9] steps'", 40,
     " steps"},
    {"calls $N; stackgrade trace p.c --view tree | lacks 'more call'", 60, "more call"},
    {"calls $N; stackgrade trace p.c --view tree --format svg | lacks 'more call'", 32,
     "more call"},
    {"echo \"$DEEP\" >p.c; stackgrade trace p.c --view tree | lacks 'more call'", 30, "more call"},
    {"echo \"$DEEP\" >p.c; stackgrade trace p.c --view tree --format svg | lacks 'more call'", 16,
     "more call"},
    {"echo \"$DEEP\" >p.c; stackgrade trace p.c --view strip --steps 99 | lacks ' more'", 10,
     " more"},
    {"echo \"int f(int n) { return n $(lines '+ n'); }\" >m.c\n"
     "ask '' \"{id: q, kind: write, function: int f(int n), model: m.c, cases: ['f(1)']}\" "
     ">key.txt\n"
     "stackgrade lint . | grep -o 'of [0-9]* mutants' | tee -a /dev/stderr | grep -q $N",
     120, "of 61 mutants"},
};

static ShellResult try_with(size_t index, int size) {
    return shell("N=%d; %s%s", size, HELPERS, LIMITS[index].commands);
}

START_TEST(each_limit_is_allowed_and_one_more_is_refused) {
    const ShellResult allowed = try_with(_i, LIMITS[_i].most);
    ck_assert_msg(allowed.status == 0, "%.500s%.500s", allowed.out, allowed.err);
    const ShellResult refused = try_with(_i, LIMITS[_i].most + 1);
    ck_assert_int_ne(refused.status, 0);
    ASSERT_CONTAINS(string_format(test_arena, "%s%s", refused.err, refused.out),
                    LIMITS[_i].refusal);
}

SUITE(limits) {
    tcase_add_loop_test(tests, each_limit_is_allowed_and_one_more_is_refused, 0, COUNT_OF(LIMITS));
}
