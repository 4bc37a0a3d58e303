// clpp::compiled: the bodies that <clpp.hpp> leaves out under CLPP_COMPILED.
#include <clpp/impl/error.ipp>
#include <clpp/impl/quirks.ipp>
#include <clpp/impl/text.ipp>
