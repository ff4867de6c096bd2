# make oracle-swift   the records in tests/reference/swift/programs against Swift 6.0 on x86-64 Linux:
#                     swiftc from PATH, or from the SWIFT_ROOT that swift/make-root.sh made.
#                     SWIFT_REWRITE=yes rewrites them; SWIFT_PROGRAMS picks some of the programs.

SWIFT_PROGRAMS ?= $(call find,tests/reference/swift/programs,*.swift)

.PHONY: oracle-swift
oracle: oracle-swift

oracle-swift:
	@$(if $(SWIFT_ROOT),tests/oracle/swift/in-root.sh '$(SWIFT_ROOT)') tests/oracle/swift/compare.sh \
	    $(if $(filter yes,$(SWIFT_REWRITE)),--rewrite) $(SWIFT_PROGRAMS)
