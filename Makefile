# make            build/stackgrade
# make check      the tests (SUITE=name runs one suite)
# make sanitize   the tests under ASan and UBSan
# make lint       clang-format, clang-tidy, shellcheck, the core's purity, and the layers' order
# make format     rewrite the sources in the project's format
# WERROR=yes makes a warning an error, as CI and `make sanitize` do.
# Each folder of reference/, grader/ or tests/ that has a rules.mk adds its own targets.

BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := yaml-0.1 libseccomp jansson icu-uc libarchive libxml-2.0 zlib libevent

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
            -Wwrite-strings -Wvla -Wformat=2
# Not by default, since a newer compiler's new warning must not stop a user's build.
FATAL_WARNINGS := $(if $(filter yes,$(WERROR)),-Werror)
# Sources that make writes. No flag reaches them, so the builds under build/ share them.
GENERATED := $(if $(filter build/%,$(BUILD)),build,$(BUILD))/generated
CORE_FLAGS := -std=c11 -I. -I$(GENERATED)
EDGE_FLAGS := $(CORE_FLAGS) -D_GNU_SOURCE $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
TEST_FLAGS := $(EDGE_FLAGS) -DSTACKGRADE_PROGRAM='"$(abspath $(BUILD))/stackgrade"' \
              -DSTACKGRADE_ROOT='"$(CURDIR)"'
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -lcsv -lm
# Loading ICU, libxml2 and libarchive would take longer than marking a sheet does, and `export`
# copies the program into its bundles. So it is linked statically, unless STATIC=no is given, the
# flags rule that out, or a static library is missing.
# ICU's 30 MB of data come last, so that the code and its constants lie together in a few huge pages.
STATIC_LIBRARIES = $(filter-out -licudata,$(shell pkg-config --static --libs $(PACKAGES))) \
                   -lcsv -lstdc++ -lm -lc -licudata
STATIC_ARCHIVES = $(foreach name,$(sort $(filter -l%,$(STATIC_LIBRARIES))), \
                      $(shell $(CC) -print-file-name=$(name:-l%=lib%.a)))
NOT_STATIC = $(strip $(filter no,$(STATIC)) $(filter -fsanitize=% -no-pie,$(CFLAGS) $(LDFLAGS)) \
             $(filter lib%,$(STATIC_ARCHIVES)))
# Only ICU's plug-ins and the HTTP clients of libxml2 and libevent call these,
# which a static glibc cannot serve.
UNREACHED := dlopen getaddrinfo gethostbyname getprotobynumber getservbyname
# Code and constants share a segment, since a huge page cannot span two.
STATIC_FLAGS := -static-pie -Wl,--gc-sections,-z,noseparate-code \
                $(foreach name,$(UNREACHED),-Wl,--wrap=$(name),--defsym=__wrap_$(name)=abort)
PROGRAM_LIBRARIES = $(if $(NOT_STATIC),$(LIBRARIES),$(STATIC_FLAGS) $(STATIC_LIBRARIES))
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

find = $(sort $(shell find $(wildcard $(1)) /dev/null -name node_modules -prune -o -name '$(2)' -print))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
flags = $(if $(filter reference/%,$(1)),$(CORE_FLAGS),$(if $(filter tests/%,$(1)),$(TEST_FLAGS),$(EDGE_FLAGS)))

MAIN := $(wildcard grader/cli/main.c)
SOURCES := $(filter-out $(MAIN) grader/page/wasm/%,$(call find,reference sandbox grader,*.c))
PURE_FOLDERS := $(addprefix grader/,answers base diagnoses exercises kinds locales marking pictures questions)
PURE_SOURCES := $(call find,reference $(PURE_FOLDERS),*.c)
TEST_SOURCES := $(call find,tests,*_test.c) $(call find,tests/support,*.c)
# Folders named programs/ hold input for the simulator, often odd or wrong on purpose.
TEST_CODE := $(sort $(shell find tests -name programs -prune -o -name node_modules -prune -o -name '*.[ch]' -print))
CODE := $(call find,reference sandbox grader,*.[ch]) $(TEST_CODE)
SCRIPTS := $(wildcard .ci/*) $(call find,grader tests,*.sh)

.PHONY: all check sanitize sanitize-build lint lint-format lint-tidy lint-shell lint-purity lint-layers lint-searches format clean
.DELETE_ON_ERROR:

all: $(if $(MAIN),$(BUILD)/stackgrade,$(BUILD)/libstackgrade.a)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  cc $<"
	@$(CC) $(call flags,$<) $(WARNINGS) $(FATAL_WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libstackgrade.a: $(call objects,$(SOURCES))
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/stackgrade: $(call objects,$(MAIN)) $(BUILD)/libstackgrade.a
	@echo "  link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBRARIES) -o $@

$(BUILD)/run-tests: $(call objects,$(TEST_SOURCES)) $(BUILD)/libstackgrade.a
	@echo "  link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(shell pkg-config --libs check) -o $@

# A program built in build/NAME looks for the bank in build/exercises.
check: all $(BUILD)/run-tests
	@$(if $(filter build/%,$(BUILD)),ln -sfn ../exercises build/exercises)
	$(if $(SUITE),CK_RUN_SUITE=$(SUITE)) $(BUILD)/run-tests

SANITIZED := WERROR=yes BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

sanitize-build:
	$(MAKE) all $(BUILD)/sanitize/run-tests $(SANITIZED)

# Arenas free so much that ASan's usual 256 MB of quarantine costs minutes in page faults.
sanitize: export ASAN_OPTIONS ?= quarantine_size_mb=16
sanitize:
	$(MAKE) check $(SANITIZED)

lint: lint-format lint-tidy lint-shell lint-purity lint-layers lint-searches

lint-format:
	@clang-format --dry-run --Werror $(CODE)

lint-tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(CODE)))

# The object stands for the headers that the source includes. The analyser has a budget for each
# function, without which it alone would take a third of CI's time.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@echo "  tidy $<"
	@clang-tidy --quiet $< -- $(call flags,$<) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang mode=shallow,max-nodes=20000
	@touch $@

lint-shell:
	@shellcheck $(SCRIPTS)

lint-purity: $(call objects,$(PURE_SOURCES))
	@tests/purity.sh $^

lint-searches:
	@tests/searches.sh $(filter-out tests/%,$(CODE))

lint-layers: $(call objects,$(MAIN) $(SOURCES))
	@tests/layers.sh $(BUILD) $(filter-out tests/%,$(CODE))

format:
	@clang-format -i $(CODE)

clean:
	rm -rf $(BUILD)

include $(wildcard reference/*/rules.mk grader/*/rules.mk tests/*/rules.mk)
-include $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(CODE)))
# Keeps the objects that only the linter asks for.
.SECONDARY: $(call objects,$(TEST_CODE:%.h=))
