package author

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// A pack that is written can build only on what the game will still find beneath
// it: not on the pack that it replaces, and not on the copies in a world file.

// buildFor builds the pack that is to be written at a path.
func (p *Pack) buildFor(ws *workspace.Workspace, path string) (*build, error) {
	if options := ws.Options(); len(options.Kept) > 0 {
		options.Kept = nil
		ws = workspace.New(options)
	}
	loaded, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	options := ws.Options()
	others, replacesLoaded := without(ws.Host(), options.Packs, loaded.Packs(), ws.Host().Resolve(path))
	if replacesLoaded {
		options.Packs = others
		ws = workspace.New(options)
	}
	b, err := p.build(ws)
	if err == nil {
		err = p.checkListed(b, loaded)
	}
	if err != nil && replacesLoaded {
		err = fmt.Errorf("cannot write %s: the new pack builds on the one that it would replace, and without that, %w", path, err)
	}
	return b, err
}

// without takes the pack at target out of some paths, and reports whether it was
// loaded. A folder of several packs gives way to the paths of the others.
func without(host hostfs.FS, paths []string, packs []*datapack.Pack, target string) (others []string, found bool) {
	isTarget := func(pack *datapack.Pack) bool {
		return host.Resolve(pack.Name) == target || host.Resolve(pack.Describe(".")) == target
	}
	for _, path := range paths {
		inside := slices.DeleteFunc(slices.Clone(packs), func(pack *datapack.Pack) bool { return !within(pack.Name, path) })
		if !slices.ContainsFunc(inside, isTarget) {
			others = append(others, path)
			continue
		}
		found = true
		for _, pack := range slices.DeleteFunc(inside, isTarget) {
			others = append(others, pack.Name)
		}
	}
	return others, found
}

// within reports whether a pack's name is the path that it was loaded by, or lies under it.
func within(name, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(filepath.Clean(name)+separator, filepath.Clean(path)+separator)
}

// checkListed finds a feature that a biome has inherited from another pack's
// version of it, and that only an earlier version of this pack defined.
func (p *Pack) checkListed(b *build, loaded *datapack.Registry) error {
	for _, f := range b.files {
		if f.registry != datapack.Biomes {
			continue
		}
		for _, step := range f.tree.Get("features").Items {
			for _, entry := range step.Items {
				id := nameOf(entry)
				exists := b.stack.Has(datapack.PlacedFeatures, id) || p.find(datapack.PlacedFeatures, id) != nil
				if !exists && (strings.HasPrefix(id, p.namespace+":") || loaded.Has(datapack.PlacedFeatures, id)) {
					return fmt.Errorf("the game would refuse the pack: %s lists %s, which would not exist", f.id, id)
				}
			}
		}
	}
	return nil
}
