// The engine's state, as bytes.
#include "physics/jolt/engine.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>

using namespace tactus;

namespace
{

constexpr JPH::EStateRecorderState without_constraints =
    JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies | JPH::EStateRecorderState::Contacts;

// Appends to a string, or reads from bytes. Jolt's own recorder goes through a string stream for every number.
struct Recorder final : JPH::StateRecorder {
    void WriteBytes(const void *data, size_t size) override
    {
        try {
            written->append(static_cast<const char *>(data), size);
        } catch (const std::bad_alloc &) {
            failed = true;
        }
    }

    void ReadBytes(void *data, size_t size) override
    {
        failed = failed || size > unread.size();
        if (failed) {
            std::memset(data, 0, size);
            return;
        }
        unread.remove_prefix(unread.copy(static_cast<char *>(data), size));
    }

    bool IsEOF() const override
    {
        return failed;
    }

    bool IsFailed() const override
    {
        return failed;
    }

    std::string *written = nullptr;
    std::string_view unread;
    bool failed = false;
};

} // namespace

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *physics_state_format(void)
{
    return "jolt " VERSION_TEXT(JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH) " layout 1";
}

// Jolt files a constraint's state under its place in a list that depends on the order of removals. Ours go by id.
const void *physics_save(physics *engine, size_t *size)
{
    Recorder recorder;
    recorder.written = &engine->saved;
    engine->saved.clear();
    recorder.Write(engine->bodies_made);
    engine->system.SaveState(recorder, without_constraints);
    for (const Link &link : engine->links)
        if (link.jolt != nullptr)
            link.jolt->SaveState(recorder);
    *size = engine->saved.size();
    return recorder.IsFailed() ? nullptr : engine->saved.data();
}

bool physics_restore(physics *engine, const void *state, size_t size)
{
    Recorder recorder;
    recorder.unread = {static_cast<const char *>(state), size};
    recorder.Read(engine->bodies_made);
    if (recorder.IsFailed() || !engine->system.RestoreState(recorder))
        return false;
    for (const Link &link : engine->links)
        if (link.jolt != nullptr)
            link.jolt->RestoreState(recorder);
    return !recorder.IsFailed() && recorder.unread.empty();
}
