package main

import (
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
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

// options says what to load, with warnings going to stderr.
func (f *gameFlags) options(a *app) workspace.Options {
	a.dependOn(f.Packs...)
	overlays := map[string]bool{}
	for _, name := range f.Overlays {
		overlays[name] = true
	}
	return workspace.Options{
		Vanilla:  f.Vanilla,
		Packs:    f.Packs,
		Format:   upgrade.Format(f.PackFormat),
		Loader:   f.Loader,
		Overlays: overlays,
		Warn:     console.Warner(a.stderr),
		Files:    a.files,
		Terrain:  a.terrain,
	}
}
