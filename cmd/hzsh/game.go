package main

import (
	"hzsh/runtime/console"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/upgrade"
)

// gameFlags choose the game's data and the packs on top of it.
type gameFlags struct {
	Vanilla    string   `placeholder:"PATH" help:"The game's data: a jar, a folder or none (default: $HZSH_VANILLA, the cache or the launcher's jar)."`
	Packs      []string `name:"pack" sep:"none" placeholder:"PATH" help:"Load this pack, a folder or a zip. Repeat it to stack packs, lowest first."`
	PackFormat uint16   `placeholder:"N" help:"Read the packs at this format, whatever they declare."`
}

// options says what to load, with warnings going to stderr.
func (f *gameFlags) options(a *app) (datapack.Options, error) {
	game, err := vanilla.Find(hostfs.Disk, f.Vanilla)
	return datapack.Options{
		Vanilla: game.Path,
		Packs:   f.Packs,
		Format:  upgrade.Format(f.PackFormat),
		Warn:    console.Warner(a.stderr),
		Advice:  vanilla.Advice,
	}, err
}
