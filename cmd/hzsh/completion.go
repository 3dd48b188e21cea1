package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type completionCmd struct {
	Shell string   `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	Words []string `name:"word" hidden:"" sep:"none" help:"For the script: a word of the command line, up to the cursor."`
}

func (*completionCmd) Help() string {
	return `Add one of these lines to your shell's start-up file:

    source <(hzsh completion bash)
    source <(hzsh completion zsh)
    hzsh completion fish | source`
}

// The scripts ask hzsh itself for candidates, so they never go stale. With
// none, each falls back on file names.
var completionScripts = map[string]string{
	"bash": `_hzsh() {
	local word flags=() IFS=$'\n'
	for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do flags+=("--word=:$word"); done
	COMPREPLY=($("$1" completion bash "${flags[@]}"))
}
complete -o default -F _hzsh hzsh
`,
	"zsh": `_hzsh() {
	local -a typed=("${(@)words[2,CURRENT]}")
	local -a found=(${(f)"$(${words[1]} completion zsh "${(@)typed/#/--word=:}")"})
	if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _hzsh hzsh
`,
	"fish": `function __hzsh
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l found ($words[1] completion fish --word=:$words[2..] "--word=:$current")
	string join \n -- $found
	set -q found[1]; or __fish_complete_path "$current"
end
complete -c hzsh -f -a '(__hzsh)'
`,
}

func (c *completionCmd) Run(a *app, command *kong.Context) error {
	if len(c.Words) == 0 {
		fmt.Fprint(a.stdout, completionScripts[c.Shell])
		return nil
	}
	// Each word comes after a colon, so that an empty one survives.
	words := make([]string, len(c.Words))
	for i, word := range c.Words {
		words[i] = strings.TrimPrefix(word, ":")
	}
	before, current := words[:len(words)-1], words[len(words)-1]
	for _, candidate := range candidates(command.Model.Node, before, current) {
		if strings.HasPrefix(candidate, current) {
			fmt.Fprintln(a.stdout, candidate)
		}
	}
	return nil
}

// A command that knowsFirstWords has a first argument that takes any text, but usually one of these.
type knowsFirstWords interface{ firstWords() []string }

// candidates lists what may follow the words before the current one.
func candidates(node *kong.Node, before []string, current string) []string {
	if len(before) > 0 || strings.HasPrefix(current, "-") {
		before = withCommand(before)
	}
	for _, word := range before {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	var flags, others []string
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		if !flag.IsBool() && len(before) > 0 && before[len(before)-1] == "--"+flag.Name {
			return choices(flag.Value)
		}
		flags = append(flags, "--"+flag.Name)
	}
	if strings.HasPrefix(current, "-") {
		return flags
	}
	for _, child := range node.Children {
		if !child.Hidden {
			others = append(others, child.Name)
		}
	}
	if command, ok := node.Target.Addr().Interface().(knowsFirstWords); ok && before[len(before)-1] == node.Name {
		others = append(others, command.firstWords()...)
	}
	for _, argument := range node.Positional {
		others = append(others, choices(argument)...)
	}
	return others
}

func choices(value *kong.Value) []string {
	if value.Enum == "" {
		return nil
	}
	return value.EnumSlice()
}
