package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/repl"
	"hzsh/runtime/console"
	"hzsh/worldgen/hostfs"
)

type runCmd struct {
	File string   `arg:"" optional:"" help:"The script; - reads standard input. Without one, a terminal gets the shell."`
	Args []string `arg:"" optional:"" name:"arg" sep:"none" help:"The script's args. Put -- before any that start with a dash."`
	Code *string  `short:"c" placeholder:"CODE" help:"Run this code in place of a file."`
	sessionFlags
	watchFlag
}

// scriptArgs are the words after "--".
type scriptArgs []string

// cutScriptArgs takes them off a run command's line. Kong would refuse them if
// a flag stood between them and the script's other arguments.
func cutScriptArgs(args []string) ([]string, scriptArgs) {
	if i := slices.Index(args, "--"); i >= 0 && args[0] == "run" {
		return args[:i], args[i+1:]
	}
	return args, nil
}

// Validate catches "hzsh --flag COMMAND", which reads as a script of that name.
func (c *runCmd) Validate(line *kong.Context) error {
	isCommand := slices.ContainsFunc(line.Model.Children, func(command *kong.Node) bool { return command.Name == c.File })
	if info, err := os.Stat(c.File); isCommand && c.Code == nil && (err != nil || info.IsDir()) {
		return fmt.Errorf("flags follow the command: write hzsh %s --flag", c.File)
	}
	if c.Watch && c.Code == nil && (c.File == "" || c.File == "-") {
		return errors.New("--watch needs a script's file, or -c; in the shell, reload() reads the packs again")
	}
	return nil
}

func (c *runCmd) Run(a *app, passed scriptArgs) error {
	config, err := c.config(a)
	if err != nil {
		return err
	}
	config.Args = slices.Concat(c.Args, passed)
	if c.Code != nil && c.File != "" {
		config.Args = slices.Insert(config.Args, 0, c.File)
	}
	if c.Code == nil && c.File == "" && console.Detect(os.Stdin).Terminal {
		a.releaseInterrupts()
		return repl.Run(a.ctx, repl.Options{Config: config, Banner: version(), History: historyPath()})
	}
	if c.Code == nil {
		a.dependOn(c.File)
	}
	script, err := c.script()
	if err != nil {
		return err
	}
	session := builtins.NewSession(config)
	_, err = session.Run(a.ctx, script)
	a.dependOn(session.Inputs()...)
	return err
}

func (c *runCmd) script() (interp.Script, error) {
	if c.Code != nil {
		return interp.Script{Name: "<code>", Source: *c.Code}, nil
	}
	return readScript(c.File)
}

// readScript reads a file, or standard input for "" and "-".
func readScript(path string) (interp.Script, error) {
	if path != "" && path != "-" {
		return interp.ReadScript(hostfs.Disk, path)
	}
	source, err := interp.ReadText(os.Stdin)
	if err != nil {
		err = interp.CannotRead("standard input", err)
	}
	return interp.Script{Name: "<stdin>", Source: source}, err
}

// historyPath returns the shell's history file, or "" for none.
func historyPath() string {
	if path, set := os.LookupEnv("HZSH_HISTORY"); set {
		return path
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "hzsh", "history")
}
