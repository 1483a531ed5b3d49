# cmake -DNAME=… -DBASE=… -DFILES=… -DOUTPUT=… -P write_embedded.cmake writes the source file of lupatch_embed.
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
    file(READ ${BASE}/${file} bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${NAME}${index}[] = {\n${bytes}0};\n")
    string(APPEND entries
        "{\"${file}\", {reinterpret_cast<const char*>(${NAME}${index}), sizeof ${NAME}${index} - 1}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"embedded/${NAME}.h\"
${arrays}
const std::vector<lupatch::EmbeddedFile>& lupatch::embedded::${NAME}() {
    static const std::vector<EmbeddedFile> files = {${entries}};
    return files;
}
")
