package main

import (
	"hzsh/runtime/console"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// gameFlags choose the game's data and the packs on top of it.
type gameFlags struct {
	Vanilla    string     `placeholder:"PATH" help:"The game's data: a jar, a folder, a version that was fetched, or none (default: $HZSH_VANILLA, the cache or the launcher's jar)."`
	Packs      []string   `name:"pack" sep:"none" placeholder:"PATH" help:"Load this pack: a folder, a zip, a mod's jar or its Gradle project. Repeat it for more packs; a later one overrides an earlier."`
	PackFormat uint16     `placeholder:"N" help:"Read the packs at this format, whatever they declare."`
	Loader     mod.Loader `placeholder:"NAME" help:"Read mods as neoforge, forge, fabric or quilt would (default: the loader that they are for)."`
	Overlays   []string   `name:"overlay" sep:"none" placeholder:"DIR" help:"Switch on a conditional overlay, whatever its conditions say."`
}

func (f *gameFlags) overlays() map[string]bool {
	on := map[string]bool{}
	for _, name := range f.Overlays {
		on[name] = true
	}
	return on
}

// options says what to load, with warnings going to stderr.
func (f *gameFlags) options(a *app) (datapack.Options, error) {
	game, err := vanilla.Find(hostfs.Disk, f.Vanilla)
	return datapack.Options{
		Vanilla:  game.Path,
		Packs:    f.Packs,
		Format:   upgrade.Format(f.PackFormat),
		Loader:   f.Loader,
		Overlays: f.overlays(),
		Warn:     console.Warner(a.stderr),
		Advice:   vanilla.Advice,
	}, err
}
