package pack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// beneath returns what a pack that is to be written at a path may depend on: only packs that
// the game will still find afterwards. That rules out the pack that is at the path now, which
// it reports having taken out, and the copies of packs that came with a world file.
func beneath(ws *workspace.Workspace, path string) (without *workspace.Workspace, replacesLoaded bool, err error) {
	if options := ws.Options(); len(options.Kept) > 0 {
		options.Kept = nil
		ws = workspace.New(options)
	}
	loaded, err := ws.Registry()
	if err != nil {
		return nil, false, err
	}
	options := ws.Options()
	options.Packs, replacesLoaded = pathsWithout(ws.Host(), options.Packs, loaded.Packs(), ws.Host().Resolve(path))
	if replacesLoaded {
		ws = workspace.New(options)
	}
	return ws, replacesLoaded, nil
}

// pathsWithout takes the pack at target out of the paths that packs were loaded from,
// and reports whether it was among them. If it is in a folder of several packs, that
// folder is replaced by the paths of the others.
func pathsWithout(host hostfs.FS, paths []string, packs []*datapack.Pack, target string) (others []string, found bool) {
	isTarget := func(pack *datapack.Pack) bool {
		return host.Resolve(pack.Name) == target || host.Resolve(pack.Describe(".")) == target
	}
	for _, path := range paths {
		var inside []*datapack.Pack
		for _, pack := range packs {
			if within(pack.Name, path) {
				inside = append(inside, pack)
			}
		}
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

// checkListed refuses a biome that lists a placed feature which will no longer exist.
// That happens when the biome was copied from another pack, which lists a feature
// that only an earlier version of this pack defined.
func (b *Builder) checkListed(files []file, stack, loaded *datapack.Registry) error {
	for _, f := range files {
		if f.registry != datapack.Biomes {
			continue
		}
		for _, step := range f.tree.Get("features").Items {
			for _, entry := range step.Items {
				id := nameOf(entry)
				exists := stack.Has(datapack.PlacedFeatures, id) || b.find(datapack.PlacedFeatures, id) != nil
				was := loaded.File(datapack.PlacedFeatures, id)
				wasPacks := was != nil && !was.Pack.Vanilla
				if !exists && (strings.HasPrefix(id, b.namespace+":") || wasPacks) {
					return fmt.Errorf("the game would refuse the pack: %s lists %s, which would not exist", f.id, id)
				}
			}
		}
	}
	return nil
}
