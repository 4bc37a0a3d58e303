#pragma once

/// Makes a function a template without parameters. The standard templates that it uses are then
/// instantiated for those who call it, not for all who include it.
#define CLPP_DETAIL_LAZY template <class = void>
