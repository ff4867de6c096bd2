# make oracle       the long comparisons with real tools; each .mk file here adds one

.PHONY: oracle
oracle:

include $(filter-out %/rules.mk,$(wildcard tests/oracle/*.mk))
