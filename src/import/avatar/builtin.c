/* The built-in avatar, whose file is part of the library. */
#include "import/avatar/avatar.h"

__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        "tac_builtin_begin:\n"
        ".incbin \"" BUILTIN_AVATAR "\"\n"
        "tac_builtin_end:\n"
        ".popsection\n");

extern const char tac_builtin_begin[] __attribute__((visibility("hidden")));
extern const char tac_builtin_end[] __attribute__((visibility("hidden")));

#define BUILTIN_NAME "the built-in avatar"

byte_span avatar_builtin_bytes(void)
{
    return (byte_span){tac_builtin_begin, (uintptr_t)tac_builtin_end - (uintptr_t)tac_builtin_begin};
}

const tac_avatar *avatar_builtin(tac_error *error)
{
    static _Atomic(tac_avatar *) shared;
    tac_avatar *first = atomic_load(&shared);
    if (first)
        return first;
    tac_avatar *made = avatar_read(avatar_builtin_bytes(), &(document){.options.name = BUILTIN_NAME, .error = error});
    if (!made || atomic_compare_exchange_strong(&shared, &first, made))
        return made;
    tac_avatar_release(made);
    return first;
}

tac_avatar *tac_avatar_load_builtin(const tac_load_options *options, tac_error *error)
{
    document in;
    if (!document_open(&in, options, BUILTIN_NAME, error))
        return NULL;
    return in.options.store ? avatar_read(avatar_builtin_bytes(), &in) : tac_avatar_retain(avatar_builtin(error));
}
