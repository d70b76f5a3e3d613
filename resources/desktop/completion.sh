# shellcheck shell=bash
# Completes the commands and options of passlens from its own help. Anything else completes as a file.
_passlens() {
  local word words=() help
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word =~ ^[a-z]+$ ]] || break
    words+=("$word")
  done
  help=$(PASSLENS_LANGUAGE=en "$1" "${words[@]}" --help 2>/dev/null)
  if [[ $2 == -* ]]; then
    help=$(grep -oE '^  (-.,)?--[a-z0-9-]+' <<<"$help" | grep -oE -- '--.*')
  elif ((${#words[@]} == COMP_CWORD - 1)); then
    help=$(awk '/^Subcommands:/ { listed = 1; next } listed { print $1 }' <<<"$help")
  else
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$help" -- "$2")
}
complete -o default -F _passlens passlens
