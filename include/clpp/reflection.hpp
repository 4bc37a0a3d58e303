/// @file
/// An add-on for tools: the table of queries as data, and answers as text.
#pragma once

#include <clpp/reflection/format.hpp>
#include <clpp/reflection/query_row.hpp>
#include <clpp/reflection/query_table.hpp>
