#pragma once

#include <clpp/command_buffer.hpp>
#include <clpp/detail/command_buffer/command_list.ipp>

namespace clpp {

CLPP_DETAIL_BODY bool command_buffer::is_native() const noexcept {
    return recording_ && recording_->is_native();
}

CLPP_DETAIL_BODY void command_buffer::take(recorder& commands) {
    commands.recording_->finish();
    recording_ = std::move(commands.recording_);
}

CLPP_DETAIL_BODY void command_buffer::replay(const detail::submission& to) const {
    if (!recording_) {
        detail::fail_empty(CL_INVALID_VALUE, "clpp::queue::replay", "command buffer");
    }
    recording_->replay(to);
}

} // namespace clpp
