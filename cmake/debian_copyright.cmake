# CPack runs this on the staged files. It joins our licence and those of the works in NOTICE into
# the package's copyright file, taking each from the Debian package that the build used.
set(doc_dir ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share/doc/litness)

file(READ ${doc_dir}/LICENSE licence)
file(READ ${doc_dir}/NOTICE notice)
file(WRITE ${doc_dir}/copyright "${licence}\n${notice}")
foreach(package fonts-dejavu-core glslang-dev libcli11-dev libfmt-dev libglm-dev libhwy-dev
        libimgui-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev spirv-headers spirv-tools)
    file(READ /usr/share/doc/${package}/copyright text)
    file(APPEND ${doc_dir}/copyright "\n======== ${package} ========\n\n${text}")
endforeach()
file(REMOVE ${doc_dir}/LICENSE ${doc_dir}/NOTICE)
