#!/usr/bin/env bash
# Fails if one of the given objects has writable globals, or uses files, processes or an outside
# library. The core must also run as WebAssembly, and many times in one process.
set -euo pipefail

forbidden='^(__)?(f?open|f?close|f?read|f?write|v?f?printf|f?puts|f?putc|putchar|_?exit|fork|getenv'
forbidden+='|system|time|s?rand|strtok|setlocale|std(in|out|err))(64|_chk)?$'
forbidden+='|^(yaml|json|seccomp|archive|csv|sandbox|u|ucnv|unorm2)_|^xml'

problems=$(
    objdump -t "$@" |
        awk '/file format/ { file = $1 } / O \.t?(data|bss)/ && !/\.data\.rel\.ro/ { print file, "writable", $NF }'
    nm -uA "$@" | awk -v forbidden="$forbidden" '$NF ~ forbidden { print $1, "uses", $NF }'
)
if [ -n "$problems" ]; then
    echo "$problems" >&2
    exit 1
fi
