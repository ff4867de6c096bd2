# make oracle-segments   the regions of globals, static locals and literals against nm and readelf

.PHONY: oracle-segments
oracle: oracle-segments

$(BUILD)/oracle/regions: $(BUILD)/tests/oracle/segments/regions.o $(BUILD)/libstackgrade.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

oracle-segments: $(BUILD)/oracle/regions
	@tests/oracle/segments/compare.sh $< $(BUILD)/oracle/segments
