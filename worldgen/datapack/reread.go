package datapack

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// Reread returns what a file that was written for one format would be in 26.3, if it lay on top
// of the stack. The notes are all that the upgrade and that format's game have to say of it.
func (s *Stack) Reread(written upgrade.Resource, format upgrade.Format) (*jsontree.Node, []upgrade.Note) {
	file := upgrade.File{Registry: written.Registry, ID: written.ID, Root: written.Root, Format: format, Layer: len(s.packs) - 1}
	tree, notes := upgrade.Apply(file, upgradeView{s})
	return tree, append(notes, upgrade.Judge(file, upgradeView{s})...)
}
