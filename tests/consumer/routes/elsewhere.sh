# The routes to another system, and to other machines.
# shellcheck shell=bash disable=SC2154

route_wine() {
    need wine x86_64-w64-mingw32-dlltool
    local component run=("$work/clpp/cmake/wine/run" "$PWD/wine-prefix")
    install_to "$PWD/prefix"
    for component in clpp lazy_loader; do
        build_app $component --toolchain "$work/clpp/cmake/wine/toolchain.cmake" \
            -Dclpp_DIR="$PWD/prefix/share/clpp/cmake" -DCOMPONENT=$component
        expect_sums "${run[@]}" $component/vec_add.exe
    done
    x86_64-w64-mingw32-objdump -p lazy_loader/vec_add.exe | grep -i "DLL Name: OpenCL" && return 1
    WINEPREFIX=$PWD/wine-prefix wineserver --wait
}
