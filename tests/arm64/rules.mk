# make arm64        compiles all of the program for arm64, without linking; needs
#                   gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.

.PHONY: arm64

# The libraries' headers are the host's, and are searched only after the target's own.
arm64:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/arm64 CC=aarch64-linux-gnu-gcc CFLAGS=-O0 \
	    CPPFLAGS='-idirafter /usr/include' $(patsubst %.c,$(BUILD)/arm64/%.o,$(MAIN) $(SOURCES))
