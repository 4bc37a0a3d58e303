// clpp::compiled: the bodies of <clpp/algorithms.hpp>.
#include <clpp/impl/algorithms.ipp>
#include <clpp/impl/function.ipp>
#include <clpp/impl/map_calls.ipp>
#include <clpp/impl/sort_calls.ipp>
#include <clpp/impl/sum_calls.ipp>
#include <clpp/impl/tape.ipp>
