# make check-package   the .deb, the README's commands and `make install`, in clean roots; needs
#                      root, debootstrap and a network. RELEASE=bookworm picks the release.

.PHONY: check-package
check-package: deb
	@tests/package/clean_root.sh $(BUILD)/stackgrade_$(VERSION)_*.deb $(RELEASE)
