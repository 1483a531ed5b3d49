#include "lua/standard_library.h"

#include <lua.hpp>

#include <memory>

namespace lupatch::lua {
namespace {

using StandardNames = std::set<std::pair<std::string, std::string>>;

/// Takes the table off the top of the stack.
void addKeysOfTable(lua_State* state, const std::string& owner, StandardNames& names) {
    lua_pushnil(state);
    while (lua_next(state, -2) != 0) {
        const std::string key = lua_tostring(state, -2);
        names.emplace(owner, key);
        if (owner.empty() && key != "_G" && lua_istable(state, -1)) {
            addKeysOfTable(state, key, names);
        } else {
            lua_pop(state, 1);
        }
    }
    lua_pop(state, 1);
}

StandardNames listStandardNames() {
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    if (!state) throw std::bad_alloc();
    luaL_openlibs(state.get());
    StandardNames names;
    lua_pushvalue(state.get(), LUA_GLOBALSINDEX);
    addKeysOfTable(state.get(), "", names);
    luaL_getmetatable(state.get(), LUA_FILEHANDLE);
    addKeysOfTable(state.get(), LUA_FILEHANDLE, names);
    return names;
}

}  // namespace

const std::set<std::pair<std::string, std::string>>& standardNames() {
    static const StandardNames kNames = listStandardNames();
    return kNames;
}

}  // namespace lupatch::lua
