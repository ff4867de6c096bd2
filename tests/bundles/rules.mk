# make check-bundle   the Gradescope bundle in a clean root of another Debian release; needs root,
#                     debootstrap and a network. RELEASE=bullseye picks the release.

RELEASE ?= trixie

.PHONY: check-bundle
check-bundle: $(BUILD)/stackgrade
	@tests/bundles/gradescope.sh $< $(RELEASE)
