#!/usr/bin/env bash
# Writes the manual page from the program's own help: manual.sh PROGRAM FILE
set -euo pipefail
program=$1
export PASSLENS_LANGUAGE=en

# describe [COMMAND...]
describe() {
  local help command
  help=$("$program" "$@" --help)
  sed -E 's/\\/\\e/g; s/-/\\-/g; s|[^ ]*/passlens|passlens|' <<<"$help" | awk -F '  +' '
    NR == 1 { summary = $0 }
    /^Usage: / { print ".SS " substr($0, 8) "\n" summary }
    /^Subcommands:/ { exit }
    /^  [^ ]/ && !/\\-help / { print ".TP\n.B " $2; if (NF > 2) print "\\&" $3 }
    /^   / { print "\\&" $2 }'
    awk '/^Subcommands:/ { listed = 1; next } listed && NF { print $1 }' <<<"$help" | while read -r command; do
    describe "$@" "$command"
  done
}

{
  cat <<END
.TH PASSLENS 1 "" "$("$program" --version)"
.SH NAME
passlens \- a debugger for MindSpore's graph compiler
.SH COMMANDS
END
  describe
  cat <<'END'
.SH EXIT STATUS
0 if done; 1 if the answer is "different" or "found"; 2 for bad usage or input.
.SH ENVIRONMENT
.TP
.B PASSLENS_LANGUAGE
en or zh_CN, in place of the preference and the system's language.
.TP
.B XDG_CACHE_HOME
Archives are unpacked, and the index of a run is kept, under passlens in this directory.
END
} | gzip -9n >"$2"
