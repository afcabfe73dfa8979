# Each target installs what it lacks first. docs/building.md has the details.

MAKEFLAGS += --no-print-directory
JOBS ?= $(shell nproc)
HOURS ?= 24
SEED ?= 1
SECONDS_EACH ?= 600

# The tests have a build of their own, so that build/ stays fast; and the linters a folder, so that both can run at once.
CHECKED := -DTACTUS_TESTS=ON -DTACTUS_WERROR=ON
NODE_TEST := node --test --test-reporter=spec

.PHONY: build run test bench soak fuzz check-threads lint clean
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
	$(NODE_TEST) --test-concurrency=2 tests/browser/*.test.mjs

bench: build
	@tools/setup.sh test
	cmake --build build --parallel $(JOBS) --target benchmarks
	node bench/run.mjs --json build/bench.json $(CASES)

# At the origin and 1 km from it, side by side.
soak:
	@tools/setup.sh test
	cmake -S . -B build-soak -DTACTUS_TESTS=ON -DTACTUS_APP=OFF
	cmake --build build-soak --parallel $(JOBS) --target world.endurance
	cd build-soak && printf '%s\n' 0,0 707.125,-707.125 | TACTUS_HOURS=$(HOURS) TACTUS_SEED=$(SEED) \
	    xargs -P 2 -I @ sh -c 'TACTUS_PLACE=@ tests/world.endurance >soak-@.log 2>&1; s=$$?; cat soak-@.log; exit $$s'

fuzz:
	@tools/setup.sh fuzz
	JOBS=$(JOBS) tools/fuzz.sh $(SECONDS_EACH) $(TARGETS)

check-threads: build
	@tools/setup.sh test
	JOBS=$(JOBS) tools/check-threads.sh

lint:
	@tools/setup.sh lint
	cmake -S . -B build-lint $(CHECKED)
	tools/lint.sh build-lint $(JOBS)

clean:
	rm -rf build build-test build-lint build-soak build-fuzz build-threads
