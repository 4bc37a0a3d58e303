// The part of clpp::compiled for the other add-ons. A program that uses none does not link it.
#define CLPP_DETAIL_COMPILE_ADD_ONS
#include "../add_ons.hpp"
