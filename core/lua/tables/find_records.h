// Finds the records of one script in the graph of its values, in time that is linear in the script's size.
//
// There are four shapes, taken in this order:
//
//   1. Each call that has a literal among its arguments. Tables in its arguments become nested fields.
//   2. Each entry of a collection, which is a table of tables that have a field in common. The outermost collection
//      wins, and collections inside its entries are nested fields.
//   3. The stores that are left, by object and function. Where the object is one of the records above, they are later
//      assignments to it.
//   4. Each branch of an `if` chain that compares one thing with constants (cases.h).
#pragma once

#include "lua/tables/script_graph.h"

namespace lupatch::tables {

/// The group of the record of fields that a whole script returns.
constexpr std::string_view kReturnedByScript = "return";

/// `positions` has each node's position among the script's values, or Use::kComputed.
ScriptRecords findRecords(const Flow& flow, std::span<const uint32_t> positions);

}  // namespace lupatch::tables
