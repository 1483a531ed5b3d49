#include "support/run_lua.h"

#include <lua.hpp>

#include <memory>

#include "base/error.h"
#include "lua/chunk.h"
#include "lua/lexer.h"

namespace lupatch::test {

std::vector<double> numbersEmittedBy(ByteView payload, const std::string& prelude) {
    Bytes image = toBytes(payload);
    if (lua::isBytecode(payload)) {
        lua::Chunk chunk = lua::readChunk(payload);
        chunk.header[8] = sizeof(size_t);
        chunk.header[11] = 0;
        image = lua::writeChunk(chunk);
    }
    std::vector<double> numbers;
    const std::unique_ptr<lua_State, decltype(&lua_close)> owner(luaL_newstate(), lua_close);
    lua_State* state = owner.get();
    luaL_openlibs(state);
    const auto emit = [](lua_State* called) {
        auto* out = static_cast<std::vector<double>*>(lua_touserdata(called, lua_upvalueindex(1)));
        for (int i = 1; i <= lua_gettop(called); ++i) {
            if (lua_type(called, i) == LUA_TNUMBER) out->push_back(lua_tonumber(called, i));
        }
        return 0;
    };
    lua_pushlightuserdata(state, &numbers);
    lua_pushcclosure(state, emit, 1);
    lua_setglobal(state, "emit");
    if (luaL_dostring(state, prelude.c_str()) != 0) fail("{}", lua_tostring(state, -1));
    if (luaL_loadbuffer(state, asText(image).data(), image.size(), "=test") != 0 || lua_pcall(state, 0, 0, 0) != 0) {
        fail("{}", lua_tostring(state, -1));
    }
    return numbers;
}

Bytes stockBytecodeOf(std::string_view source) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    source.remove_prefix(lua::preambleSize(source));
    if (luaL_loadbuffer(state.get(), source.data(), source.size(), "=") != 0) fail("{}", lua_tostring(state.get(), -1));
    Bytes image;
    const auto collect = [](lua_State* /*state*/, const void* bytes, size_t size, void* out) {
        append(*static_cast<Bytes*>(out), {static_cast<const uint8_t*>(bytes), size});
        return 0;
    };
    lua_dump(state.get(), collect, &image);
    return image;
}

}  // namespace lupatch::test
