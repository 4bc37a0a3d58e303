/// @file
/// An add-on for tools: the table of queries as data, and answers as text.
#pragma once

#include <clpp/format_info.hpp>
#include <clpp/query_row.hpp>
#include <clpp/query_table.hpp>
