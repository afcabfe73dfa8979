# Each target installs what it lacks first. docs/building.md has the details.

MAKEFLAGS += --no-print-directory
JOBS ?= $(shell nproc)

# The tests and the linters have a build of their own, so that build/ stays fast.
CHECKED := cmake -S . -B build-test -DTACTUS_TESTS=ON -DTACTUS_WERROR=ON -DTACTUS_SANITIZE=address,undefined

.PHONY: build run test lint clean
.NOTPARALLEL:

build:
	@tools/setup.sh build
	cmake -S . -B build
	cmake --build build --parallel $(JOBS)
	npm run build

run: build
	build/tactus serve $(ARGS)

test:
	@tools/setup.sh test
	$(CHECKED)
	cmake --build build-test --parallel $(JOBS)
	npm run build
	ctest --test-dir build-test --output-on-failure --no-tests=error --parallel $(JOBS)
	TACTUS_BIN="$$PWD/build-test/tactus" TACTUS_WEB="$$PWD/build/web" \
	    node --test --test-concurrency=1 --test-reporter=spec tests/*/*.test.mjs

lint:
	@tools/setup.sh lint
	$(CHECKED)
	tools/lint.sh build-test $(JOBS)

clean:
	rm -rf build build-test
