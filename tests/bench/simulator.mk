# make bench-simulator   the simulator against Lua and gcc; needs lua5.4, hyperfine and time

.PHONY: bench-simulator
bench-simulator: $(BUILD)/stackgrade
	@tests/bench/simulator.sh $< $(BUILD)/bench/simulator
