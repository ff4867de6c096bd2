# make locale LOCALE=ko   starts grader/locales/ko.po, or brings it up to date with the sources
# make lint-locales       lists what is missing, stale or has other arguments, and fails if any is

LOCALE_FILES := $(sort $(wildcard grader/locales/*.po))
SORTED_LOCALES := $(patsubst grader/locales/%.po,$(GENERATED)/%.sorted,$(LOCALE_FILES))

# msgfmt checks the file, leaves out what is fuzzy or not translated, and sorts the rest.
$(GENERATED)/%.sorted: grader/locales/%.po
	@mkdir -p $(@D)
	@msgfmt --check-format $< -o $(@:.sorted=.mo)
	@msgunfmt --force-po --no-wrap $(@:.sorted=.mo) -o $@

# A page holds the messages of its script a second time, as JSON.
$(GENERATED)/script.pot: grader/locales/extract.sh $(call find,grader/page/script,*.js)
	@mkdir -p $(@D)
	@$< grader/page/script > $@

$(GENERATED)/%.script: $(GENERATED)/%.sorted $(GENERATED)/script.pot
	@msgcomm --force-po --more-than=1 $^ | msgfmt -o - - | msgunfmt --force-po --no-wrap -o $@

$(GENERATED)/script_locales.tables: grader/locales/tables.awk $(SORTED_LOCALES:.sorted=.script)
	@mkdir -p $(@D)
	@LC_ALL=C awk -f $^ < /dev/null > $@

$(BUILD)/grader/page/script_locale.o: $(GENERATED)/script_locales.tables

$(GENERATED)/locales.tables: grader/locales/tables.awk $(SORTED_LOCALES)
	@mkdir -p $(@D)
	@LC_ALL=C awk -f $^ < /dev/null > $@

$(foreach folder,$(BUILD) $(dir $(GENERATED))page,$(folder)/grader/locales/locales.o): $(GENERATED)/locales.tables

.PHONY: locale lint-locales $(GENERATED)/stackgrade.pot
$(GENERATED)/stackgrade.pot:
	@mkdir -p $(@D)
	@grader/locales/extract.sh > $@

lint: lint-locales
lint-locales: $(GENERATED)/stackgrade.pot
	@grader/locales/check.sh $< exercises $(LOCALE_FILES)

locale: PO = grader/locales/$(LOCALE).po
locale: $(GENERATED)/stackgrade.pot
	@$(if $(LOCALE),,$(error name the locale, as in make locale LOCALE=ko))
	@test -f $(PO) || msginit --no-translator --locale=$(LOCALE).UTF-8 -i $(GENERATED)/stackgrade.pot -o $(PO)
	@msgmerge --quiet --previous $(PO) $(GENERATED)/stackgrade.pot | msgattrib --no-obsolete --no-location -o $(GENERATED)/merged.po
	@mv $(GENERATED)/merged.po $(PO)
	@msgfmt --statistics $(PO) -o /dev/null
