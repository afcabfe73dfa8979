/* Counts what a program allocates, by any means: operator new and Jolt's allocator both end in malloc or its kin.
 * It defines those, so only a program's main file includes it. The counts are right only while one thread runs.
 *
 *     size_t before = heap.allocations;
 *     tac_world_tick(world);
 *     assert_int_equal(heap.allocations, before);
 */
#ifndef TESTS_SUPPORT_HEAP_H
#define TESTS_SUPPORT_HEAP_H

#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>

/* Volatile, because the compiler takes it that malloc changes nothing that a program can see. */
static volatile struct {
    size_t allocations;    /* so far */
    size_t bytes;          /* that are in use */
    void (*watcher)(void); /* is called at each allocation, if it is set */
} heap;

static void heap_note(size_t bytes)
{
    heap.allocations++;
    heap.bytes += bytes;
    if (heap.watcher)
        heap.watcher();
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HEAP_IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HEAP_IS_SANITIZED
#endif
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
 */
#ifdef HEAP_IS_SANITIZED

/* A sanitizer has its own malloc, and tells us. */
int __sanitizer_install_malloc_and_free_hooks(void (*given)(const volatile void *, size_t),
                                              void (*freed)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *block);
int __sanitizer_get_ownership(const volatile void *block);

static void heap_given(const volatile void *block, size_t size)
{
    (void)block;
    heap_note(size);
}

static void heap_freed(const volatile void *block)
{
    heap.bytes -= __sanitizer_get_ownership(block) ? __sanitizer_get_allocated_size(block) : 0;
}

__attribute__((constructor)) static void heap_install(void)
{
    __sanitizer_install_malloc_and_free_hooks(heap_given, heap_freed);
}

#else

/* glibc's own, which it also exports by these names. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static void *heap_given(void *block)
{
    heap_note(malloc_usable_size(block));
    return block;
}

#pragma GCC visibility push(default)

void *malloc(size_t size)
{
    return heap_given(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return heap_given(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    size_t had = malloc_usable_size(block);
    void *moved = __libc_realloc(block, size);
    heap.bytes -= moved || size == 0 ? had : 0;
    return heap_given(moved);
}

void *memalign(size_t alignment, size_t size)
{
    return heap_given(__libc_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

void free(void *block)
{
    heap.bytes -= malloc_usable_size(block);
    __libc_free(block);
}

#pragma GCC visibility pop

#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
 */

#endif
