package pack

import (
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// Upgraded noise settings can name a density function that has no file: see upgrade.Copy. The game
// knows no such function, so a pack that takes those settings along must take it too.

// usersOfCopies are the registries whose files can name a copy of a density function.
var usersOfCopies = []string{datapack.Densities, datapack.NoiseSettings, datapack.Dimensions, datapack.WorldPresets}

// withDensityCopies returns the files, followed by one for each copy that they lead to and do not have.
func withDensityCopies(stack *datapack.Registry, files []file) []file {
	paths := map[string]bool{}
	for _, f := range files {
		paths[f.path()] = true
	}
	all := slices.Clone(files)
	has := func(path string) bool { return paths[path] }
	for _, f := range files {
		eachDensityCopy(stack, f, has, func(copied file) {
			paths[copied.path()] = true
			all = append(all, copied)
		})
	}
	return all
}

// eachDensityCopy calls add for each copy that a file leads to, unless the pack has its path, as it must afterwards.
func eachDensityCopy(stack *datapack.Registry, user file, has func(path string) bool, add func(file)) {
	if !slices.Contains(usersOfCopies, user.registry) {
		return
	}
	for n := range user.tree.All() {
		copied := file{registry: datapack.Densities, id: n.Text}
		if !n.Is(jsontree.String) || has(copied.path()) {
			continue
		}
		copied.tree, _ = stack.DensityCopy(copied.id)
		if copied.tree != nil {
			add(copied)
			eachDensityCopy(stack, copied, has, add)
		}
	}
}
