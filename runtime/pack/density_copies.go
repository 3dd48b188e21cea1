package pack

import (
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// Upgraded noise settings can name a density function that has no file: see upgrade.Copy. The stack
// knows it only while those settings are its topmost, so a pack that takes them along must take it too.

// usersOfCopies are the registries whose files can name a copy of a density function.
var usersOfCopies = []string{datapack.Densities, datapack.NoiseSettings, datapack.Dimensions, datapack.WorldPresets}

// withDensityCopies returns the files, followed by one for each copy that they lead to and do not have.
func withDensityCopies(stack *datapack.Registry, files []file) []file {
	files = slices.Clone(files)
	has := map[fileKey]bool{}
	for _, f := range files {
		has[fileKey{f.registry, f.id}] = true
	}
	for i := 0; i < len(files); i++ {
		if !slices.Contains(usersOfCopies, files[i].registry) {
			continue
		}
		for n := range files[i].tree.All() {
			key := fileKey{datapack.Densities, n.Text}
			if !n.Is(jsontree.String) || has[key] {
				continue
			}
			if copied, _ := stack.DensityCopy(key.id); copied != nil {
				has[key] = true
				files = append(files, file{registry: key.registry, id: key.id, tree: copied})
			}
		}
	}
	return files
}
