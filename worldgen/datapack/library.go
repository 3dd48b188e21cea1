package datapack

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// Target returns what writes the stack's files, or ones that build on them, for a format.
func (s *Stack) Target(format upgrade.Format) upgrade.Target {
	return upgrade.Target{Format: format, Library: library{s}}
}

// library is a Stack as upgrade.Write sees it.
type library struct{ *Stack }

func (l library) Tree(registry, id string) *jsontree.Node {
	if file := l.File(registry, id); file != nil {
		tree, _ := file.Tree() // a file that does not parse is reported where it is read
		return tree
	}
	if registry == Densities {
		copied, _ := l.DensityCopy(id)
		return copied
	}
	return nil
}

func (l library) Defines(registry, id string) bool {
	return slices.ContainsFunc(l.Versions(registry, id), func(f *File) bool { return !f.Pack.Vanilla })
}

func (l library) AsWritten() upgrade.Stack { return upgradeView(l) }
