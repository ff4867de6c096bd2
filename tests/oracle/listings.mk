# make oracle-listings   registers, flags and stack bytes against gdb, step by step, on an x86-64 host

LISTINGS_COUNT ?= 20

.PHONY: oracle-listings
oracle: oracle-listings

$(BUILD)/oracle/listing-steps: $(BUILD)/tests/oracle/listings/steps.o $(BUILD)/libstackgrade.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

oracle-listings: $(BUILD)/oracle/listing-steps
	@tests/oracle/listings/compare.sh $< $(BUILD)/oracle/listings $(LISTINGS_COUNT)
