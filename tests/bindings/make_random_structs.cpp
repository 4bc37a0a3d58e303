// Writes seeded random structs for layout_test.cpp: random.cl, with kernels that find each field's
// offset and store to it, and random_structs.inc, with the same fields for the host.
#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr int kernel_count = 6;
constexpr int structs_in_a_kernel = 25;

/// A number or a vector somewhere in a struct.
struct leaf {
    std::string path;
    std::string type;
    bool is_stored; ///< Of the members of a union, only the first is.
};

struct record {
    std::string text;
    std::vector<leaf> leaves;
};

class struct_maker {
public:
    explicit struct_maker(unsigned seed) : random_{seed} {}

    /// Later structs may have this one as a field.
    record next(const std::string& name) {
        record made = body(0);
        made.text = "typedef " + made.text + " " + name + ";\n";
        if (one_in(6)) {
            made.text =
                "#pragma pack(push, " + power_of_two(4) + ")\n" + made.text + "#pragma pack(pop)\n";
        }
        if (made.leaves.size() <= 6) {
            small_.push_back({name, made.leaves});
        }
        return made;
    }

private:
    // The standard's distributions differ between libraries, and its engines do not.
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t chances) { return below(chances) == 0; }
    std::string power_of_two(std::size_t choices) { return std::to_string(1U << below(choices)); }

    std::string attributes() {
        const std::string packed = one_in(6) ? " __attribute__((packed))" : "";
        return one_in(7) ? packed + " __attribute__((aligned(" + power_of_two(7) + ")))" : packed;
    }

    record body(int depth) {
        const bool is_union = one_in(5);
        record made{is_union ? "union" : "struct", {}};
        made.text += attributes() + " {\n";
        for (std::size_t i = 0, count = 1 + below(depth == 0 ? 6 : 3); i < count; ++i) {
            const record added = field(depth, is_union);
            made.text += added.text;
            for (leaf one : added.leaves) {
                one.is_stored &= !is_union || i == 0;
                made.leaves.push_back(one);
            }
        }
        made.text += "}";
        return made;
    }

    /// Without half and double, which not every device has.
    record number() {
        constexpr std::array scalars{"char", "uchar", "short", "ushort", "int",
                                     "uint", "long",  "ulong", "float"};
        constexpr std::array lanes{"", "", "", "", "", "", "2", "3", "3", "4", "8", "16"};
        std::string type = scalars.at(below(scalars.size()));
        type += lanes.at(below(lanes.size()));
        return {type, {{"", type, true}}};
    }

    record field(int depth, bool is_in_union) {
        if (depth < 2 && one_in(10)) {
            record anonymous = body(depth + 1);
            anonymous.text += ";\n";
            // In a union, an anonymous struct of vectors has another name on the host.
            const auto is_vector = [](const leaf& one) { return one.type.back() <= '9'; };
            if (!is_in_union || std::ranges::none_of(anonymous.leaves, is_vector)) {
                return anonymous;
            }
        }
        record made = depth < 2 && one_in(10)        ? body(depth + 1)
                      : !small_.empty() && one_in(5) ? small_[below(small_.size())]
                                                     : number();
        std::string path = "f" + std::to_string(++fields_);
        made.text += " " + path;
        for (int rank = 0; rank < 2 && one_in(5); ++rank) {
            const std::size_t last = below(3);
            made.text += "[" + std::to_string(last + 1) + "]";
            path += "[" + std::to_string(last) + "]";
        }
        made.text += attributes() + ";\n";
        for (leaf& one : made.leaves) {
            one.path = one.path.empty() ? path : path + "." + one.path;
        }
        return made;
    }

    std::mt19937 random_;
    std::vector<record> small_;
    int fields_ = 0;
};

} // namespace

/// Takes the folder to write to, and the seed.
int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);
    std::ofstream device{folder / "random.cl"};
    std::ofstream host{folder / "random_structs.inc"};
    struct_maker maker{static_cast<unsigned>(std::stoul(argv[2]))};
    for (int k = 0; k < kernel_count; ++k) {
        const std::string name = "measure_" + std::to_string(k);
        std::string head = "kernel void " + name + "(global uint* out";
        std::string body;
        std::string lists;
        for (int s = 0; s < structs_in_a_kernel; ++s) {
            const std::string type = "s" + std::to_string((k * structs_in_a_kernel) + s);
            const std::string pointer = "p" + std::to_string(s);
            const record made = maker.next(type);
            device << made.text;
            head.append(", global ").append(type).append("* ").append(pointer);
            lists.append(",\n    fields_of<random_cl::").append(type).append(">{{");
            int value = 0;
            for (const leaf& one : made.leaves) {
                const std::string lvalue = pointer + "[1]." + one.path;
                const std::string stored = std::to_string(one.is_stored ? 1 + (value++ % 100) : 0);
                body.append("*out++ = (global char*)&").append(lvalue);
                body.append(" - (global char*)").append(pointer).append(";\n");
                if (one.is_stored) {
                    body.append(lvalue)
                        .append(" = (")
                        .append(one.type)
                        .append(")")
                        .append(stored)
                        .append(";\n");
                }
                lists.append("\n        FIELD(").append(type).append(", ").append(one.path);
                lists.append(", ").append(stored).append("),");
            }
            lists += "}}";
        }
        head.append(") {\n").append(body).append("}\n");
        device << head;
        host << "compare(k." << name << ", R\"(" << head << ")\"" << lists << ");\n";
    }
    return device.flush() && host.flush() ? 0 : 1;
}
