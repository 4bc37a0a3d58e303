#pragma once

#include <cstdlib>
#include <string>
#include <utility>

namespace test {

/// Sets an environment variable for a scope. An empty value unsets it.
class scoped_variable {
public:
    scoped_variable(std::string name, const std::string& value) : name_{std::move(name)} {
        if (const char* old = std::getenv(name_.c_str())) {
            old_ = old;
        }
        set(value);
    }
    scoped_variable(const scoped_variable&) = delete;
    scoped_variable& operator=(const scoped_variable&) = delete;
    ~scoped_variable() { set(old_); }

private:
    void set(const std::string& value) const {
#ifdef _WIN32
        _putenv_s(name_.c_str(), value.c_str());
#else
        value.empty() ? unsetenv(name_.c_str()) : setenv(name_.c_str(), value.c_str(), 1);
#endif
    }

    std::string name_;
    std::string old_;
};

} // namespace test
