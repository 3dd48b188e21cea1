package datapack

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// Part is Tree for a member of another registry that the file writes out, where the
// upgrade does not look: a structure's start pool, say. The part is from Original.
func (f *File) Part(registry string, part *jsontree.Node) *jsontree.Node {
	file := f.forUpgrade(part)
	file.Registry = registry
	root, _ := upgrade.Apply(file, upgradeView{f.stack})
	return root
}
