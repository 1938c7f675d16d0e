# Needs clang, lld, wasi-libc and wit-bindgen. In a map of your own: tussle wit > rules.wit
WIT = ../../wit/rules.wit
CFLAGS = --target=wasm32-wasi -std=c11 -O2 -isystem build
WARNINGS = -Wall -Wextra -Werror
# Short names: `effects_message` in place of `tussle_rules_effects_message`.
INTERFACES = types symbols setup event verdict entities items texts effects
NAMES = $(foreach name,$(INTERFACES),--rename tussle:rules/$(name)@1.1.0=$(name))

# The module uses only the allocator and string functions of libc, so it imports nothing of WASI.
rules/dolphin.wasm: rules/dolphin.c build/dolphin.o
	clang $(CFLAGS) $(WARNINGS) -mexec-model=reactor -Wl,--strip-debug $^ \
		build/dolphin_component_type.o -o $@

build/dolphin.o: $(WIT) rules/dolphin.wit
	mkdir -p build
	cat $^ > build/dolphin.wit
	wit-bindgen c build/dolphin.wit --world dolphin --out-dir build $(NAMES)
	clang $(CFLAGS) -c build/dolphin.c -o $@

.PHONY: lint
lint: build/dolphin.o
	clang-format --dry-run --Werror rules/dolphin.c
	clang-tidy --quiet --checks='bugprone-*,-bugprone-easily-swappable-parameters' \
		--warnings-as-errors='*' rules/dolphin.c -- $(CFLAGS)
