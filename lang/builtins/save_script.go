package builtins

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/transcript"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/worldgen/jsontree"
)

var saveScriptFunc = &bind.Func{
	Name: "save_script", Do: saveScript,
	Doc: "Saves what has been typed at the prompt, as a script that does the same.\n\n" +
		"\tsave_script(\"lab.star\")\n\n" +
		"It leaves out what failed, and prints each value that the prompt showed. " +
		"The packs and the world that the shell was started with are set up in its first lines.",
	Params: []bind.Param{
		bind.Arg("path", "the file"),
		bind.Keyword("overwrite", "False", "whether to replace a file that this shell did not write, or that has been edited since"),
	},
}

func saveScript(c *bind.Call) (starlark.Value, error) {
	var path string
	var overwrite bool
	if err := c.Unpack(&path, &overwrite); err != nil {
		return nil, err
	}
	s := sessionOf(c)
	if len(s.Evaluated()) == 0 {
		return nil, errors.New("nothing has been typed, since this is a script and no prompt")
	}
	host := s.workspace.Host()
	old, err := fs.ReadFile(host, path)
	if err == nil && !overwrite && string(old) != s.savedScripts[host.Resolve(path)] {
		return nil, fmt.Errorf("%s exists, and is not as this shell left it; choose another name, or pass overwrite=True", path)
	}
	script, unfinished := transcript.Script(s.Evaluated(), transcript.Options{
		Preamble:  s.preamble(),
		IsBuiltin: s.IsBuiltin,
		Beside:    func(file string) string { return pathFrom(host, filepath.Dir(path), file) },
	})
	command := s.commandFor(path, script)
	script = "# Run it with: " + console.Safe(command) + "\n\n" + script
	if err := s.target(path, overwrite).WriteBytes([]byte(script)); err != nil {
		return nil, offerOverwrite(err)
	}
	s.savedScripts[host.Resolve(path)] = script
	console.Remark(s.config.Stderr, fmt.Sprintf("Saved %s. Run it with: %s", console.Plural(strings.Count(script, "\n"), "line"), command))
	if unfinished > 0 {
		console.Remark(s.config.Stderr, "A statement that stopped part of the way is only a comment there, so what it changed is missing.")
	}
	return starlark.None, nil
}

// preamble returns the statements that stand for the flags which the session was started with.
func (s *Session) preamble() string {
	asText := func(path string) *jsontree.Node { return jsontree.NewString(filepath.ToSlash(path)) }
	var lines string
	if paths := s.config.Data.Packs; len(paths) > 0 {
		lines += withPaths(usePacks(paths), asText).Layout(printWidth) + "\n"
	}
	if s.worldFlags() != "" {
		lines += "world = " + withPaths(stepOf(s.config.World).call, asText).Layout(printWidth) + "\n"
	}
	return lines
}

func (s *Session) worldFlags() string {
	flags := request.NewCommand()
	s.config.World.AddTo(flags)
	return flags.String()
}

// choosesAWorld matches a call that goes by the flags, and not by the variable world, if it is given no world.
var choosesAWorld = regexp.MustCompile(`\b(stats|find)\(`)

// commandFor returns the command that runs a saved script, with the flags that its preamble cannot stand for.
func (s *Session) commandFor(path, script string) string {
	command := request.NewCommand("hzsh", "run", path)
	data := s.config.Data
	data.Packs = nil
	data.Kept = nil
	command.Data(data, s.config.World.Path)
	if choosesAWorld.MatchString(script) {
		s.config.World.AddTo(command)
	}
	if len(s.config.Args) > 0 {
		command.Arg("--")
		command.Arg(s.config.Args...)
	}
	return command.String()
}
