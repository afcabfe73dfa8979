# Each target installs what it lacks first. docs/building.md has the details.

MAKEFLAGS += --no-print-directory
JOBS ?= $(shell nproc)

# The tests have a build of their own, so that build/ stays fast; and the linters a folder, so that both can run at once.
CHECKED := -DTACTUS_TESTS=ON -DTACTUS_WERROR=ON
NODE_TEST := node --test --test-reporter=spec

.PHONY: build run test bench lint clean
.NOTPARALLEL:

build:
	@tools/setup.sh build
	cmake -S . -B build
	cmake --build build --parallel $(JOBS)
	npm run build

run: build
	build/tactus serve $(ARGS)

# The client's tests drive the plain program: under sanitizers it would take the time that software rendering needs.
test: build
	@tools/setup.sh test
	cmake -S . -B build-test $(CHECKED) -DTACTUS_SANITIZE=address,undefined
	cmake --build build-test --parallel $(JOBS)
	ctest --test-dir build-test --output-on-failure --no-tests=error --parallel $(JOBS)
	TACTUS_BIN="$$PWD/build-test/tactus" TACTUS_PLAIN_BIN="$$PWD/build/tactus" TACTUS_WEB="$$PWD/build/web" \
	    $(NODE_TEST) --test-concurrency=$(JOBS) tests/server/*.test.mjs tests/cli/*.test.mjs tests/tools/*.test.mjs
	$(NODE_TEST) --test-concurrency=$(JOBS) tests/client/*.test.mjs
	$(NODE_TEST) --test-concurrency=1 tests/browser/*.test.mjs

bench: build
	@tools/setup.sh test
	cmake --build build --parallel $(JOBS) --target benchmarks
	node bench/run.mjs --json build/bench.json $(CASES)

lint:
	@tools/setup.sh lint
	cmake -S . -B build-lint $(CHECKED)
	tools/lint.sh build-lint $(JOBS)

clean:
	rm -rf build build-test build-lint
