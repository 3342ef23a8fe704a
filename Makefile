# Each target first installs what it needs (scripts/setup.sh). See docs/development.md.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR ?= $(if $(shell command -v ninja),Ninja,Unix Makefiles)
MAKEFLAGS += --no-print-directory

C_FILES = $(shell find $(wildcard include src runtime grammar tests examples bench) \
            \( -name node_modules -o -name cases \) -prune -o -name '*.[ch]' -print)

# $(call build,DIRECTORY,TARGETS,CMAKE_OPTIONS)
define build
@cmake -S . -B $1 --log-level=WARNING $3 >/dev/null
@cmake --build $1 --parallel $(JOBS) --target $2
endef

.PHONY: all example test lint format bench conformance clean

all:
	@scripts/setup.sh build
	$(call build,build,all)

example: all
	@printf '\n== examples/sleep-await.js\n\n'
	@cat examples/sleep-await.js
	@printf '\n== build/unwait examples/sleep-await.js -o build/sleep-await.js\n\n'
	@build/unwait examples/sleep-await.js -o build/sleep-await.js
	@cat build/sleep-await.js
	@printf '\n== build/unwait run build/sleep-await.js\n\n'
	@build/unwait run build/sleep-await.js

# Under Criterion a leak exits 0 unless the sanitizer aborts.
test:
	@scripts/setup.sh test
	$(call build,build,all unit-tests)
	$(call build,build/sanitize,unit-tests,-DUNWAIT_SANITIZE=ON)
	build/unit-tests
	ASAN_OPTIONS=abort_on_error=1 build/sanitize/unit-tests
	node --test --test-reporter=spec --test-concurrency=$(JOBS) tests/*.test.mjs

lint:
	@scripts/setup.sh lint
	$(call build,build,all)
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)
	node_modules/.bin/eslint --max-warnings 0 .
	node_modules/.bin/tsc -p .
	node_modules/.bin/tsc -p src/helpers
	node_modules/.bin/tsc -p runtime
	@echo clang-tidy; printf '%s\n' $(filter %.c,$(C_FILES)) | \
	  xargs -P $(JOBS) -n 4 clang-tidy -p build --quiet --extra-arg=-fno-caret-diagnostics

format:
	@clang-format -i $(C_FILES)

bench:
	@scripts/setup.sh bench
	$(call build,build,all)
	node bench/run.mjs $(ARGS)

conformance:
	@test -n "$(TEST262)" || { echo 'usage: make conformance TEST262=<checkout>' >&2; exit 2; }
	@scripts/setup.sh conformance
	$(call build,build,all)
	node tests/conformance/run.mjs "$(TEST262)" $(ARGS)

clean:
	rm -rf build
