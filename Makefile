# Each target first installs what it needs (scripts/setup.sh). See docs/development.md.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR ?= $(if $(shell command -v ninja),Ninja,Unix Makefiles)
MAKEFLAGS += --no-print-directory

# $(call ours,PATTERN): the files of that name, but for dependencies and case programs.
ours = $(shell find include cmake src runtime grammar tests examples bench \
         \( -name node_modules -o -name cases \) -prune -o -name '$1' -print)
C_FILES = $(call ours,*.[ch])
TS_CONFIGS = tsconfig.json $(call ours,tsconfig.json)

NODE_TEST = node --test --test-concurrency=$(JOBS)
SANITIZED_SUITES = lowering/cases lowering/source_maps command/command command/directories \
  command/faults command/watch command/guide runtime/host runtime/fetch runtime/http \
  runtime/cases inspecting/inspect

# $(call build,DIRECTORY,TARGETS,CMAKE_OPTIONS)
define build
@cmake -S . -B $1 --log-level=WARNING $3 >/dev/null
@cmake --build $1 --parallel $(JOBS) --target $2
endef

.PHONY: all wasm package playground example test format bench conformance fuzz clean
.PHONY: lint lint-setup lint-layout lint-js lint-types lint-c

all:
	@scripts/setup.sh build
	$(call build,build,all)

# Adds build/unwait.wasm and its kin to the npm package.
wasm: export EM_BINARYEN_ROOT = $(CURDIR)/.deps/binaryen
wasm:
	@scripts/setup.sh wasm
	$(call build,build/wasm,all,--toolchain $(CURDIR)/cmake/toolchains/wasm.cmake)

# All that the npm package holds.
package: all wasm
	node scripts/notices.mjs >build/NOTICES

# A static site. Open build/playground/index.html.
playground: all wasm
	packages=$$(node src/playground/build.mjs build/playground) && \
	  node scripts/notices.mjs $$packages >build/playground/NOTICES

example: all
	@printf '\n== examples/sleep-await.js\n\n'
	@cat examples/sleep-await.js
	@printf '\n== build/unwait examples/sleep-await.js --target es5 -o build/sleep-await.js\n\n'
	@build/unwait examples/sleep-await.js --target es5 -o build/sleep-await.js
	@sed '/^function _uw_/,$$d' build/sleep-await.js
	@echo '// ... then the helpers that it uses: see build/sleep-await.js'
	@printf '\n== build/unwait run build/sleep-await.js\n\n'
	@build/unwait run build/sleep-await.js

# Under Criterion a leak exits 0 unless the sanitizer aborts.
test: wasm
	@scripts/setup.sh test
	$(call build,build,all unit-tests)
	$(call build,build/sanitize,unwait unit-tests,-DUNWAIT_SANITIZE=ON)
	build/unit-tests
	ASAN_OPTIONS=abort_on_error=1 build/sanitize/unit-tests
	ASAN_OPTIONS=abort_on_error=1 UNWAIT=build/sanitize/unwait \
	  $(NODE_TEST) --test-reporter=dot $(SANITIZED_SUITES:%=tests/%.test.mjs)
	$(NODE_TEST) --test-reporter=spec tests/*/*.test.mjs

# `make -k lint` goes on after the first tool that complains.
lint: lint-layout lint-js lint-types lint-c

lint-setup:
	@scripts/setup.sh lint

lint-layout: lint-setup
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)

lint-js: lint-setup
	node_modules/.bin/eslint --max-warnings 0 .

lint-types: lint-setup
	@status=0; for config in $(TS_CONFIGS); do \
	  echo tsc -p $$config; node_modules/.bin/tsc -p $$config || status=1; done; exit $$status

# clang-tidy needs the generated headers.
lint-c: lint-setup
	$(call build,build,all)
	@echo clang-tidy; printf '%s\n' $(filter %.c,$(C_FILES)) | \
	  xargs -P $(JOBS) -n 4 clang-tidy -p build --quiet

format:
	@clang-format -i $(C_FILES)

bench: wasm
	@scripts/setup.sh bench
	$(call build,build,all)
	node bench/run.mjs $(ARGS)

conformance:
	@test -n "$(TEST262)" || { echo 'usage: make conformance TEST262=<checkout>' >&2; exit 2; }
	@scripts/setup.sh conformance
	$(call build,build,all)
	node tests/conformance/run.mjs "$(TEST262)" $(ARGS)

SECONDS ?= 1800
FUZZERS ?= $(patsubst %_fuzzer.c,%,$(notdir $(wildcard tests/fuzz/libfuzzer/*_fuzzer.c)))
fuzz:
	@scripts/setup.sh fuzz
	$(call build,build/fuzz,$(FUZZERS:=_fuzzer),-DCMAKE_C_COMPILER=clang -DUNWAIT_SANITIZE=ON \
	  -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_C_FLAGS_FUZZ='-O2 -fsanitize=fuzzer-no-link')
	tests/fuzz/libfuzzer/run.sh $(SECONDS) $(FUZZERS)

clean:
	rm -rf build
