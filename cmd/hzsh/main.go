// Command hzsh runs Minecraft's worldgen features without the game.
//
// Each command is a struct in a file of its own, with a row in cli and a
// method Run(*app) error. It turns flags into a call and a result into output;
// the work is done in the packages under lang/ and runtime/.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"hzsh/lang/interp"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/vanilla"
)

// cli lists the commands, in the order of the help.
type cli struct {
	Run        runCmd        `cmd:"" help:"Run a script, or start the shell."`
	Test       testCmd       `cmd:"" help:"Run the test_* functions of *_test.star files."`
	Place      placeCmd      `cmd:"" help:"Place a feature, and list what it placed and where."`
	Explain    explainCmd    `cmd:"" help:"Find out why a feature places little or nothing."`
	Decorate   decorateCmd   `cmd:"" help:"Decorate an area with its biomes' features."`
	Check      checkCmd      `cmd:"" help:"Find the mistakes in a pack's worldgen."`
	List       listCmd       `cmd:"" help:"List the ids of biomes, features, blocks and the rest, with the pack that each comes from."`
	Uses       usesCmd       `cmd:"" help:"Show which biomes and features use a feature, a block or the like."`
	Stats      statsCmd      `cmd:"" help:"Measure how common features and blocks are, at what heights, and how slow."`
	Count      countCmd      `cmd:"" help:"Count the blocks that a save or a file holds, by height and biome."`
	Find       findCmd       `cmd:"" help:"Search chunks or seeds for one where something happens."`
	Why        whyCmd        `cmd:"" help:"Tell what made a block, in a generated world or a save."`
	Verify     verifyCmd     `cmd:"" help:"Say how much of a save hzsh reproduces from its seed."`
	Locate     locateCmd     `cmd:"" help:"Find the nearest place with a biome."`
	Map        mapCmd        `cmd:"" help:"Draw a map of biomes, heights, a density function, or where a feature placed."`
	Diff       diffCmd       `cmd:"" help:"Say which features differ between two versions of a pack."`
	Vectors    vectorsCmd    `cmd:"" help:"Write test vectors of a feature, for other implementations."`
	Compare    compareCmd    `cmd:"" help:"Compare two traces, to the first event that differs."`
	Upgrade    upgradeCmd    `cmd:"" help:"Convert a pack to 26.3, or to any other release from 1.20 on."`
	Vanilla    vanillaCmd    `cmd:"" help:"Say which game data is in use, or download it."`
	Doc        docCmd        `cmd:"" help:"Show the reference for a name."`
	Learn      learnCmd      `cmd:"" help:"Take a course in worldgen, or the tour. It needs no game data."`
	Demo       demoCmd       `cmd:"" help:"Write a demonstration pack, on which to try the commands without game data."`
	Completion completionCmd `cmd:"" help:"Print a completion script for bash, zsh or fish."`

	Version kong.VersionFlag `help:"Show the versions of hzsh and of the game it follows."`
}

// Validate refuses a line that ends where a flag's value should stand. Kong takes
// that for an empty value, once values may start with a dash.
func (*cli) Validate(line *kong.Context) error {
	last := line.Args[len(line.Args)-1]
	for _, flag := range line.Flags() {
		if !flag.IsBool() && (last == "--"+flag.Name || last == "-"+string(flag.Short)) {
			return fmt.Errorf("%s: got nothing, want %s", last, flag.FormatPlaceHolder())
		}
	}
	return nil
}

const description = `Run Minecraft Java Edition ` + vanilla.Version + ` worldgen features without the game.

With no command, hzsh starts a Starlark shell. "hzsh FILE.star" and "hzsh -c CODE" are short for "hzsh run".`

func main() {
	exit(execute(os.Args[1:]))
}

func execute(args []string) (code int) {
	a := newApp()
	defer func() {
		if r := recover(); r != nil {
			code = a.finish(failure{interp.InternalError(r)})
		}
	}()
	args, passed := cutScriptArgs(withPosLast(withCommand(args)))
	// Kong exits once it has printed the help or the version, which may have been lost.
	afterHelp := kong.Exit(func(int) { exit(a.finish(nil)) })
	command, err := newParser(kong.Writers(a.stdout, a.stderr), afterHelp).Parse(args)
	if err != nil {
		return a.finish(usageError(err))
	}
	if err := a.limitMemory(); err != nil {
		return a.finish(err)
	}
	if err := a.openCache(); err != nil {
		return a.finish(err)
	}
	flags := command.Selected().Target.Addr().Interface()
	if jobs, ok := flags.(interface{ limitCores() }); ok {
		jobs.limitCores()
	}
	run := func(a *app) error { return command.Run(a, passed) }
	if w, ok := flags.(watchable); ok && w.watching() {
		return a.finish(a.repeat(w, run))
	}
	return a.finish(run(a))
}

func newParser(options ...kong.Option) *kong.Kong {
	return kong.Must(new(cli), append(options,
		kong.Name("hzsh"),
		kong.Description(description),
		kong.Vars{"version": version(), "presets": strings.Join(synthetic.PresetNames(), ", ")},
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
	)...)
}

// withCommand spells out the short forms of the run command, "hzsh help" and "hzsh version".
func withCommand(args []string) []string {
	switch {
	case len(args) == 0:
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case args[0] == "version":
		return []string{"--version"}
	case slices.Contains([]string{"-h", "--help", "--version"}, args[0]):
		return args
	case !strings.HasPrefix(args[0], "-") && !strings.ContainsAny(args[0], `./\`):
		return args
	}
	return append([]string{"run"}, args...)
}

// usageError adds where to find help to a complaint about the command line.
func usageError(err error) error {
	command := "hzsh"
	if _, lost := errors.AsType[failure](err); lost {
		return err // the help could not be written
	}
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		command = parse.Context.Selected().FullPath()
	}
	if command == "hzsh run" && strings.HasPrefix(err.Error(), "unknown flag") {
		err = fmt.Errorf("%w\nflags for the script itself go after --", err)
	}
	if command == "hzsh why" && strings.HasPrefix(err.Error(), "unexpected argument") {
		err = fmt.Errorf("%w\ngive one position as X,Y,Z, and a save as --world PATH", err)
	}
	return fmt.Errorf("%w\nsee '%s --help'", err, command)
}

// release is set by the linker in a release build.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("hzsh %s, for Minecraft Java Edition %s", name, vanilla.Version)
}
