#!/bin/sh
# Shows the bug that report.md describes, and writes nothing into this folder.
# Exits with 1 while the bug is there, 0 when it is gone, and 125 when it cannot tell.
# To test another build, set its path in: {{ variables|join(", ") }}

: "${CPU_SECONDS:={{ limits.cpu }}}" "${WALL_SECONDS:={{ limits.wall }}}"
{% if sign == "memory" %}
: "${MEMORY_KIB:={{ limits.memory }}}"
{% endif %}

{% include "support.sh" %}

{% macro choose(program) %}
use {{ program.variable }} "{{ "${" ~ program.variable ~ "-}" }}" {{ program.name }} {{ program.candidates|join(" ") }}
{%- endmacro %}
{% macro perform(step) %}
{{ choose(step.program) }}
{% if "-fclangir" in step.arguments %}
echo 'void probe(void) {}' >"$work/probe.c"
run -x c -S -fclangir -Xclang -emit-cir probe.c -o probe.cir
grep -q -s 'cir\.func' "$work/probe.cir" ||
    unknown 'this clang has no ClangIR, and would ignore -fclangir; set CLANG to one that has.'
{% endif %}
run {{ step.arguments|words }}
{%- endmacro %}
{% macro prepare(steps) %}
{% for step in steps %}
{{ perform(step) }}
[ "$ending" = success ] || otherwise
{% endfor %}
{% endmacro %}
{% macro judge() %}
case $ending in
{% if repeats and not blames_driver and recorded[-6:] != ".cubin" %}
success)
    ! unchanged {{ recorded }} || present 'this run was lucky, but {{ recorded }} is the recorded wrong code.'
    gone 'the code has changed, and every value is right.'
    ;;
{% elif not repeats %}
success) unknown 'every value is right, but it never failed every time.' ;;
{% else %}
success) gone 'every value is right.' ;;
{% endif %}
{% if check == "vulkan" and kind in ["wrong-result", "bad-access"] %}
# A driver that refuses the module has not run it.
failure) said vkCreate || present 'the kernel does not give the expected values.' ;;
{% else %}
failure) present 'the kernel does not give the expected values.' ;;
{% endif %}
{% if kind == "hang" %}
hang) present 'the kernel does not end within the limits.' ;;
{% elif kind in ["crash", "bad-access"] %}
crash) present 'the driver crashes.' ;;
{% endif %}
{% if check == "vulkan" and not blames_driver %}
*) ;;
{% else %}
absent) ;;
*) otherwise ;;
{% endif %}
esac
{%- endmacro %}
# The reproducer itself.

take {{ source }}{{ " generate.py" if "TVM_PYTHON" in variables }}
{% if check == "native" %}
take test_kernel.py
{{ choose(steps[0].program) }}
run test_kernel.py
case $ending in
success) gone 'the test passes.' ;;
{% if kind == "wrong-result" %}
failure) ! said 'Arrays are not equal' || present 'the kernel does not give the expected values.' ;;
{% elif kind == "hang" %}
hang) present 'the kernel does not end within the limits.' ;;
{% elif kind == "crash" %}
crash) present 'the test crashes.' ;;
{% else %}
failure) said 'in test_kernel' && present 'TVM raises an error.' ;;
{% endif %}
esac
otherwise
{% elif check == "host" %}
take shim.h kernel.cpp main.cpp
{{ prepare(steps[:1]) -}}
cp -- "$work/{{ recorded }}" "$work/kernel.cu"

# The generated CUDA runs on the CPU, under both signs of char. CXX may hold flags.
name='the generated code' runs=0
{% for arguments in host_builds %}
# shellcheck disable=SC2086
attempt ${CXX:-c++} {{ arguments|words }}
if [ "$ending" = success ]; then
    attempt ./check
    [ "$ending" != absent ] || otherwise
    [ "$ending" = success ] || present 'the generated code goes wrong on the CPU.'
    runs=$((runs + 1))
fi
{% endfor %}
[ "$runs" != 2 ] || gone 'every value is right, and no sanitizer objects.'
! unchanged {{ recorded }} || present 'TVM still makes the wrong code that {{ recorded }} records.'
unknown 'the code differs from {{ recorded }}, and does not build for the CPU. Run test_kernel.py on a GPU.'
{% elif check == "stage" %}
{{ prepare(steps[:-1]) -}}
{% if repeats %}
{{ perform(steps[-1]) }}
[ "$ending" != success ] || gone "$name succeeds{{ ', though only a build with assertions can tell' if needs_assertions }}."
{% else %}
# It does not fail every time.
tries=0 ending=success
while [ "$ending" = success ]; do
    [ "$tries" -lt 20 ] || unknown "$name succeeds 20 times, but it never failed every time."
    tries=$((tries + 1))
    {{ perform(steps[-1])|trim|indent(4) }}
done
{% endif %}
{% if sign == "phrase" %}
said {{ phrase|word }} || otherwise
present "$name gives the recorded message."
{% elif sign == "hang" %}
[ "$ending" = hang ] || otherwise
present "$name does not end within the limits."
{% elif sign == "memory" %}
[ "$ending" = crash ] || said memory || otherwise
present "$name runs out of memory."
{% elif sign == "crash" %}
[ "$ending" = crash ] || otherwise
present "$name crashes."
{% else %}
[ "$ending" = failure ] || otherwise
present "$name fails."
{% endif %}
{% elif check == "vulkan" %}
{{ prepare(steps) -}}
{{ choose(driver) }}
loader=${VULKAN_LOADER:-libvulkan.so.1}
if [ -f "$tool" ]; then
    case $tool in /*) ;; *) tool=$PWD/$tool ;; esac
    export VK_DRIVER_FILES="$tool" VK_ICD_FILENAMES="$tool"
    # A driver from a conda package comes with a loader of its own.
    prefix=${tool%/share/vulkan/icd.d/*}
    if [ -z "${VULKAN_LOADER-}" ] && [ -d "$prefix/conda-meta" ] && [ -f "$prefix/lib/$loader" ]; then
        loader=$prefix/lib/$loader
    fi
elif [ -n "${VULKAN_DRIVER-}" ]; then
    unknown "there is no file $tool; set VULKAN_DRIVER to the path of a driver's JSON manifest."
else
    echo "The recorded driver is not here, so the Vulkan loader chooses one."
fi
use VULKAN_LOADER "$loader" libvulkan.so.1
export VK_LOADER_LAYERS_DISABLE='~implicit~' MESA_SHADER_CACHE_DISABLE=true __GL_SHADER_DISK_CACHE=0
export LP_NUM_THREADS=1 XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$work}"
name='the driver'
build host || unknown 'host.c does not build; set CC to a C compiler.'
attempt ./host "$tool"
{% if not blames_driver and source[-4:] == ".spv" %}
# A driver that gets the input wrong can say nothing of the output.
[ "$ending" != success ] || attempt ./host "$tool" {{ source }}
{% endif %}
if [ "$ending" = success ]; then
    attempt ./host "$tool" {{ module }}
    {{ judge()|indent(4) }}
fi
{% if repeats and not blames_driver %}
! unchanged {{ recorded }} || present 'the compiler still makes the wrong code that {{ recorded }} records.'
{% endif %}
unknown 'no Vulkan 1.2 device can run the shader; set VULKAN_DRIVER or VULKAN_LOADER.'
{% else %}
{{ prepare(steps[:blamed + 1]) -}}
{% if check == "cuda" %}

use LIBCUDA "${LIBCUDA-}" libcuda.so.1
driver=$tool
if build host && attempt ./host "$driver" && [ "$ending" = success ]; then
    {% if steps[blamed + 1:] %}
    {{ prepare(steps[blamed + 1:])|trim|indent(4) }}
    {% endif %}
    name='the driver'
    attempt ./host "$driver" {{ module }}
    {{ judge()|indent(4) }}
fi
{% endif %}

{% if not repeats %}
unknown 'the failure does not always repeat, so only a run can show it; that needs an NVIDIA GPU (LIBCUDA) and a C compiler (CC).'
{% else %}
! unchanged {{ recorded }} || present 'the compiler still makes the wrong code that {{ recorded }} records.'
{% if recorded[-6:] != ".cubin" %}
diff -u -b "$here/{{ recorded }}" "$work/{{ recorded }}" | head -n 80
{% endif %}
{% if check == "cuda" %}
unknown 'the code differs from {{ recorded }}. Running it needs an NVIDIA GPU (LIBCUDA) and a C compiler (CC).'
{% else %}
unknown 'the code differs from {{ recorded }}. Read it against the rule in report.md.'
{% endif %}
{% endif %}
{% endif %}
