# make bench        speed and memory, as ratios within one run; each .mk file here adds a part

.PHONY: bench
bench: all
	@for part in $(BENCH_PARTS); do $(MAKE) -j1 --no-print-directory bench-$$part || exit; done

BENCH_PARTS := $(filter-out rules,$(basename $(notdir $(wildcard tests/bench/*.mk))))
include $(BENCH_PARTS:%=tests/bench/%.mk)
