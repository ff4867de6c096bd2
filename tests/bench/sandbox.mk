# make bench-sandbox   the cost of starting a sandboxed program, and of a whole check; needs bwrap

.PHONY: bench-sandbox

$(BUILD)/bench-sandbox: $(BUILD)/tests/bench/sandbox.o $(BUILD)/libstackgrade.a
	@echo "  link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs libseccomp) -o $@

bench-sandbox: $(BUILD)/bench-sandbox $(BUILD)/stackgrade
	@mkdir -p $(BUILD)/bench/sandbox
	@$< $(abspath $(BUILD))/stackgrade $(CURDIR)/exercises/foo $(BUILD)/bench/sandbox
