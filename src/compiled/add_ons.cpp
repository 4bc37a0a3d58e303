// clpp::compiled: the bodies of the add-ons. A program that uses none does not link this file.
#include <clpp/impl/acquisition.ipp>
#include <clpp/impl/command_buffer.ipp>
#include <clpp/impl/coroutine.ipp>
#include <clpp/impl/extension.ipp>
#include <clpp/impl/external_handle.ipp>
#include <clpp/impl/external_memory.ipp>
#include <clpp/impl/format_info.ipp>
#include <clpp/impl/generated.ipp>
#include <clpp/impl/pool.ipp>
#include <clpp/impl/recorder.ipp>
#include <clpp/impl/semaphore.ipp>
#include <clpp/impl/staging.ipp>
#include <clpp/impl/trace.ipp>
#include <clpp/impl/trace_log.ipp>
#include <clpp/impl/usm_allocation.ipp>
