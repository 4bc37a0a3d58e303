// The standard library is not on trial.
#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
// NOLINTBEGIN(bugprone-macro-parentheses)
// From windows.h and its neighbours.
#define min(a, b) broken
#define max(a, b) broken
#define near 0
#define far 0
#define small 0
#define interface 0
#define IN 0
#define OUT 0
#define ERROR 0
#define DELETE 0
#endif
// From X11 and glibc.
#define None 0
#define Bool 0
#define Status 0
#define Success 0
#define Always 0
#define Complex 0
#define True 0
#define False 0
#define major(device) broken
#define minor(device) broken
// NOLINTEND(bugprone-macro-parentheses)

#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include "round_trip.hpp"

bool after_macros(const clpp::queue& q, const clpp::buffer<int>& one) {
    return round_trip(q, one, 1);
}
