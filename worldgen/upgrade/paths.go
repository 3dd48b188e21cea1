package upgrade

import (
	"slices"

	"hzsh/worldgen/resource"
)

// A move is a folder under data/<namespace>/ that changed its name.
type move struct {
	since    Format
	old, new string
}

var moves = []move{
	{v1_21, "structures", "structure"},
	{v1_21, "tags/blocks", "tags/block"},
	{v1_21, "tags/fluids", "tags/fluid"},
	{v26_3, "worldgen/configured_feature", "worldgen/feature"},
	{v26_3, "tags/worldgen/configured_feature", "tags/worldgen/feature"},
	{v26_3, "worldgen/configured_carver", "worldgen/carver"},
	{v26_3, "tags/worldgen/configured_carver", "tags/worldgen/carver"},
}

// Folders lists the folders under data/<namespace>/ that hold a registry's
// files in a pack that declares the formats lowest to highest. The registry is
// named by 26.3's folder. If a file is in two of them, the first counts.
func Folders(registry string, lowest, highest Format) []string {
	for _, m := range moves {
		switch {
		case m.new != registry || lowest >= m.since:
		case highest < m.since:
			return []string{m.old}
		default:
			return []string{m.new, m.old}
		}
	}
	return []string{registry}
}

// Folder returns the one folder in which the game of a format looks for a registry's files.
func Folder(registry string, format Format) string { return Folders(registry, format, format)[0] }

// ID returns the id that file has in 26.3. It does not look at file.Root.
func ID(file File) string {
	name := shorten(file.ID)
	switch file.Registry {
	case structureTagRegistry:
		if successor := renamedStructureTags[name]; successor != "" && file.lowest() < v26_3 {
			return resource.Qualify(successor)
		}
	case blockTagRegistry:
		if change := tagChanges[name]; change.renamed != "" && file.lowest() < change.since {
			return resource.Qualify(change.renamed)
		}
	case featureRegistry:
		if s, ok := splitFrom(name); ok && !s.keepsID(file) {
			return resource.Qualify(s.new)
		}
		if file.Format < v26_1 && isTaken(name) {
			return resource.Qualify(asidePrefix + name)
		}
		fallthrough
	case placedRegistry:
		if file.Format < v1_21_5 && slices.Contains(leafLitter, name) {
			return resource.Qualify(name + leafLitterSuffix)
		}
	}
	return file.ID
}

// asidePrefix moves an older pack's own minecraft:cactus out of the way of the
// plant that vanilla has since given that id.
const asidePrefix = "old/"

// isTaken reports whether vanilla took the feature id name for a single plant in 26.1.
func isTaken(name string) bool {
	return slices.ContainsFunc(splits, func(s split) bool { return s.since == v26_1 && s.new == name && s.old != name })
}

func (u *upgrader) noteNewID() {
	if name := shorten(u.file.ID); ID(u.file) == resource.Qualify(asidePrefix+name) {
		u.note(Manual, u.root, "change the commands that name it",
			"vanilla has had its own %s since 26.1, so this feature is now %s", u.file.ID, ID(u.file))
	}
}

// Overrides is for a file that redefines a vanilla feature in a way that changes vanilla's
// placed features too. It returns the format from which it does, and 0 for any other file.
// Whoever writes the file for that format or a later one must write those as well.
func Overrides(file File) Format {
	if s, ok := splitFrom(shorten(file.ID)); ok && file.Registry == featureRegistry && file.Format < s.since {
		return s.since
	}
	return 0
}
