LEXICONS := $(sort $(wildcard grader/answers/words/*.lexicon))

$(GENERATED)/lexicon.tables: grader/answers/words/tables.awk $(LEXICONS)
	@mkdir -p $(@D)
	@LC_ALL=C awk -f $^ > $@

$(foreach folder,$(BUILD) $(dir $(GENERATED))page,$(folder)/grader/answers/words/lexicon.o): $(GENERATED)/lexicon.tables
