#pragma once

#include <clpp/pipe.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY bool has_pipes(const device& dev) {
    return has_version<3, 0>(dev) ? dev.get_info<device_info::pipe_support>()
                                  : has_version<2, 0>(dev);
}

} // namespace clpp::detail
