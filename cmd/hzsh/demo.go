package main

import (
	"errors"
	"fmt"
	"io"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/pack"
	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
)

type demoCmd struct {
	Path string `arg:"" optional:"" default:"demo" help:"The folder or .zip to write."`
	noGameFlag
}

// demoCommands are what to try first on the demonstration pack, without their --pack.
var demoCommands = [][]string{
	{"list", "placed_features"},
	{"place", "demo:pines"},
	{"stats", "demo:diamond"},
	{"decorate", "--biome", "demo:woods"},
	{"decorate", "--world", "generated", "--dimension", "demo:isles", "--out", "isles.png"},
}

func (c *demoCmd) Run(a *app) error {
	// The standard library builds the pack, so that scripts can have the same one without any file.
	source := fmt.Sprintf(`load("@std/terrain.star", "demo_terrain"); demo_terrain().write(%q)`, c.Path)
	config := builtins.Config{Stdout: io.Discard, Data: workspace.Options{Vanilla: "none", Files: a.files}}
	if _, err := builtins.NewSession(config).Run(a.ctx, interp.Script{Name: "<demo>", Source: source}); err != nil {
		if errors.Is(err, pack.ErrNotOurs) {
			return fmt.Errorf("%s holds other files, or has been edited; name another folder, as in 'hzsh demo my_demo'", c.Path)
		}
		return errors.Unwrap(err) // the user wrote no script, so its place would not help
	}
	fmt.Fprintf(a.stdout, "Wrote the demonstration pack to %s. It has four biomes, their features, and a dimension. Try:\n\n", console.Safe(c.Path))
	for _, words := range demoCommands {
		command := request.NewCommand("hzsh")
		command.Arg(words...)
		command.Text("pack", c.Path)
		fmt.Fprintln(a.stdout, "    "+console.Safe(command.String()))
	}
	fmt.Fprintf(a.stdout, "\nIn a script or the shell, packs.use(%q) loads it.\n", c.Path)
	return nil
}
