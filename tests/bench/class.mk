# make bench-class   a class of sheets and one of programs, against gcc; needs hyperfine and time

.PHONY: bench-class
bench-class: $(BUILD)/stackgrade
	@tests/bench/class.sh $< $(BUILD)/bench/class
